"""What comes of reading a file: its cards or its problems, and what was left out."""

from collections.abc import Iterable
from typing import Self

from msgspec import Struct

from domain.mayage.pack import Card
from infra.stores.picture_files import PictureFile
from services.packs.sheets.limits import MAX_PROBLEMS
from services.packs.sheets.messages.files import TOO_MANY_PROBLEMS
from services.packs.sheets.remarks import Remark, in_order

OWN_KEY_PREFIX = "own-"


def number_of(key: str) -> int:
    return int(key.removeprefix(OWN_KEY_PREFIX))


class SheetCard(Struct, frozen=True):
    row: int
    world: str | None  # None on every card of a sheet that names no world, and on no other
    card: Card
    former_key: str | None = None  # which an editor says that it had


class Settings(Struct, frozen=True):
    language: str | None = None
    only_my_cards: bool = False
    name: str = ""


class Sheet(Struct, frozen=True):
    """Has cards or problems, never both and never neither."""

    cards: tuple[SheetCard, ...]
    problems: tuple[Remark, ...]
    warnings: tuple[Remark, ...] = ()
    settings: Settings = Settings()
    pictures: tuple[PictureFile, ...] = ()  # a workbook's, which its cards name by their digests
    named_pictures: frozenset[str] = frozenset()  # a draft's ids, even if it has problems

    @classmethod
    def refused(cls, problems: Iterable[Remark], warnings: Iterable[Remark] = ()) -> Self:
        listed = in_order(problems)
        if len(listed) > MAX_PROBLEMS:
            listed = (*listed[:MAX_PROBLEMS], TOO_MANY_PROBLEMS.at(None, most=MAX_PROBLEMS))
        return cls((), listed, in_order(warnings))


class Unreadable(Exception):
    """Ends the reading: nothing useful can be said of the rest of the file."""

    def __init__(self, *problems: Remark) -> None:
        super().__init__(*problems)
        self.problems = problems
