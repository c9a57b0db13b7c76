"""Reading a school's list, so that the teacher can check it before anything is kept."""

from typing import Annotated

import strawberry

from api.context import Info
from api.schema.classes.mutations import FULL_NAMES
from api.schema.common.descriptions import argument, described, resolver
from api.schema.common.guards import signed_in
from api.schema.common.refusals import Refusal
from domain import refusals
from services.classes import checks
from services.classes.lists.importing import MAX_NAMES
from services.classes.names import repeated
from services.runtime.errors import Refused, require_between
from services.runtime.rate_limits import SHEETS


@strawberry.input(description="A list of pupils. Give either `text` or `file`.")
class PupilListInput:
    text: str | None = described("As it was pasted.", default=None)
    file: str | None = described(
        "A .csv, .xlsx, .ods or .xls file of up to 2 MB, in base64.", default=None
    )
    last_name_first: bool | None = described(
        "The order of the names, where the list does not show it. Null guesses.", default=None
    )


@strawberry.type(description="A pupil in a list. Send them on as `lastName, firstName`.")
class ListedPupil:
    first_name: str = described("Perhaps of several words.")
    last_name: str = described("Empty if the list has none.")


@strawberry.type(description="What a list was understood to say. Nothing of it is stored.")
class PupilList:
    pupils: list[ListedPupil] = described("In the list's order.")
    ignored_rows: list[str] = described("Those that seem to name no pupil, such as a title.")
    ignored_sheets: list[str] = described("The names of a workbook's other sheets.")
    last_name_first: bool | None = described(
        "The order that was assumed, for the teacher to check. Null if the list shows its order."
    )


@strawberry.type(description="The name that a pupil would be given.")
class PupilName:
    name: str = described("What would be kept.")
    is_taken: bool = described("Whether another pupil would have it too, which is refused.")


PupilListResult = Annotated[
    PupilList | Refusal,
    strawberry.union("PupilListResult", description="The answer to `readPupilList`."),
]


@strawberry.type
class ListQueries:
    @resolver
    async def pupil_names(
        self,
        info: Info,
        pupils: Annotated[list[str], argument(FULL_NAMES)],
        class_id: Annotated[
            strawberry.ID | None, argument("The class that they would join.")
        ] = None,
    ) -> list[PupilName]:
        """What `createClass` or `addPupils` would keep of each name."""
        require_between("the number of pupils", len(pupils), 0, MAX_NAMES)
        directory, existing = info.context.services.classes.directory, []
        if class_id and await directory.taught(class_id, await info.context.viewer()):
            existing = [pupil.name for pupil in await directory.pupils_of(class_id)]
        names = checks.kept_names(pupils, existing)
        if isinstance(names, refusals.Refusal):
            raise Refused(names)
        return [
            PupilName(name=name, is_taken=is_taken)
            for name, is_taken in zip(names, repeated(names, existing), strict=True)
        ]


@strawberry.type
class ListMutations:
    @resolver
    async def read_pupil_list(
        self, info: Info, input: Annotated[PupilListInput, argument("The list.")]
    ) -> PupilListResult:
        """Finds the names in a school's list, and stores nothing. It counts as a sheet's upload."""
        read = info.context.services.classes.lists.read
        result = await signed_in(
            info, SHEETS, lambda _: read(input.text, input.file, input.last_name_first)
        )
        if isinstance(result, refusals.Refusal):
            return Refusal.of(result)
        found, other_sheets = result
        return PupilList(
            pupils=[ListedPupil(first_name=first, last_name=last) for first, last in found.names],
            ignored_rows=found.ignored,
            ignored_sheets=other_sheets,
            last_name_first=found.last_name_first,
        )
