"""A teacher's sheet: how it is sent, and what is said of it."""

from collections.abc import Iterable
from typing import Annotated, Self

import strawberry

from api.schema.common.descriptions import argument, described, publish_enum, resolver
from services.accounts.names import Language
from services.packs.authoring import DEFAULT_NAME, Problems, Upload
from services.packs.sheets import Layout, Remark

publish_enum(
    Layout,
    "What the columns hold, in a sheet that does not name them.",
    {
        Layout.ANSWER_FIRST: "The question, the right answer, then any wrong choices.",
        Layout.ANSWER_LAST: "The question, the choices, then which of them is right.",
    },
    name="SheetLayout",
)


@strawberry.input(description="A teacher's sheet of cards.")
class PackInput:
    file: str = described("A .csv, .xlsx, .ods or .xls file of up to 2 MB, in base64.")
    name: str = described("Up to 80 characters.", default=DEFAULT_NAME)
    language: str | None = described(
        "`fr` or `en`: whose worlds and cards fill what the sheet leaves. Null follows the sheet.",
        default=None,
    )
    only_my_cards: bool = described(
        "Deals the sheet's cards across all decks, and uses no other.", default=False
    )
    layout: Layout | None = described("Used only if no row names the columns.", default=None)

    def to_upload(self) -> Upload:
        return Upload(self.file, self.name, self.language, self.only_my_cards, self.layout)


@strawberry.type(description="Something in a sheet that must be mended, or that deserves a look.")
class SheetProblem:
    remark: strawberry.Private[Remark]
    row: int | None = described(
        "As the spreadsheet numbers it, or a draft's card, from 1. Null if it is about the whole."
    )
    code: str = described("Its kind, for programs. New kinds may appear.")

    @resolver
    def message(
        self, language: Annotated[Language, argument("The reader's.")] = Language.EN
    ) -> str:
        """For people: the cause, and how to mend it."""
        return self.remark.words.fr if language is Language.FR else self.remark.words.en

    @classmethod
    def all_of(cls, remarks: Iterable[Remark]) -> list[Self]:
        return [cls(remark=remark, row=remark.row, code=remark.code) for remark in remarks]


@strawberry.type(description="Why a sheet or a draft was refused. Nothing was stored.")
class SheetProblems:
    problems: list[SheetProblem] = described("In the order of their rows.")
    warnings: list[SheetProblem] = described("What would be left out, which may explain a problem.")

    @classmethod
    def of(cls, found: Problems) -> Self:
        return cls(
            problems=SheetProblem.all_of(found.problems),
            warnings=SheetProblem.all_of(found.warnings),
        )
