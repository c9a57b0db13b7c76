"""Making and changing a class."""

from collections.abc import Awaitable, Callable
from typing import Annotated

import strawberry

from api.context import Info
from api.schema.accounts.account import DoneResult, done_unless
from api.schema.classes.school_class import Class
from api.schema.common.descriptions import argument, described, resolver
from api.schema.common.guards import signed_in
from api.schema.common.refusals import Refusal
from domain import refusals
from domain.actors import PlayerId
from infra.stores.classes import SchoolClass
from services.runtime.rate_limits import ACCOUNT_CHANGES

FULL_NAMES = (
    "Each as `Léa`, `Léa Dupont`, `DUPONT Léa` or `Dupont, Marie Lou`. Only the first name is kept,"
    " with as much of the last as tells two pupils apart."
)
COMMAND_ID = (
    "Up to 128 characters of the client's choosing. Sent again with it within a day, the command"
    " is applied once."
)
ClassId = Annotated[strawberry.ID, argument("A class that the viewer teaches.")]
OwnedClassId = Annotated[strawberry.ID, argument("A class that the viewer owns.")]
PupilId = Annotated[strawberry.ID, argument("A pupil whom the viewer teaches.")]
ClassResult = Annotated[
    Class | Refusal, strawberry.union("ClassResult", description="The class, as it now is.")
]


@strawberry.input(description="A new class.")
class CreateClassInput:
    name: str = described("Up to 60 characters.")
    pupils: list[str] = described(f"Up to 60. {FULL_NAMES}")
    time_zone: str = described("In which its days begin, such as `Europe/Paris`.", default="UTC")
    command_id: strawberry.ID | None = described(COMMAND_ID, default=None)


@strawberry.input(description="More pupils for a class.")
class AddPupilsInput:
    class_id: strawberry.ID = described("A class that the viewer teaches.")
    pupils: list[str] = described(FULL_NAMES)
    command_id: strawberry.ID | None = described(COMMAND_ID, default=None)


async def _changed(
    info: Info, run: Callable[[PlayerId], Awaitable[SchoolClass | refusals.Refusal]]
) -> ClassResult:
    result = await signed_in(info, ACCOUNT_CHANGES, run)
    return Class.of(result) if isinstance(result, SchoolClass) else Refusal.of(result)


@strawberry.type
class ClassMutations:
    @resolver
    async def create_class(
        self, info: Info, input: Annotated[CreateClassInput, argument("The class.")]
    ) -> ClassResult:
        """For a viewer who has a login. Each pupil gets a picture."""
        create = info.context.services.classes.editing.create
        return await _changed(
            info, lambda me: create(me, input.name, input.pupils, input.time_zone, input.command_id)
        )

    @resolver
    async def update_class(
        self,
        info: Info,
        class_id: ClassId,
        name: Annotated[str | None, argument("Up to 60 characters.")] = None,
        time_zone: Annotated[str | None, argument("Such as `Europe/Paris`.")] = None,
    ) -> ClassResult:
        """Changes what is given, and leaves the rest."""
        describe = info.context.services.classes.editing.describe
        return await _changed(info, lambda me: describe(me, class_id, name, time_zone))

    @resolver
    async def delete_class(self, info: Info, class_id: OwnedClassId) -> DoneResult:
        """Ends its lesson, and erases its pupils' names and answers. Its games still replay."""
        delete = info.context.services.classes.retention.delete_class
        return done_unless(await signed_in(info, ACCOUNT_CHANGES, lambda me: delete(me, class_id)))

    @resolver
    async def add_pupils(
        self, info: Info, input: Annotated[AddPupilsInput, argument("The pupils.")]
    ) -> ClassResult:
        """Adds all of them, or none."""
        add = info.context.services.classes.editing.add_pupils
        return await _changed(
            info, lambda me: add(me, input.class_id, input.pupils, input.command_id)
        )

    @resolver
    async def rename_pupil(
        self,
        info: Info,
        pupil_id: PupilId,
        name: Annotated[str, argument("Shortened as in `CreateClassInput.pupils`.")],
    ) -> ClassResult:
        """Their progress stays theirs."""
        rename = info.context.services.classes.editing.rename_pupil
        return await _changed(info, lambda me: rename(me, pupil_id, name))

    @resolver
    async def set_pupil_level(
        self,
        info: Info,
        pupil_id: PupilId,
        level: Annotated[int | None, argument("From 1 to 3. Null is any level.")] = None,
    ) -> ClassResult:
        """Sets the level of the cards that they draw, from their next table on."""
        set_level = info.context.services.classes.editing.set_level
        return await _changed(info, lambda me: set_level(me, pupil_id, level))

    @resolver
    async def set_pupil_picture(
        self,
        info: Info,
        pupil_id: PupilId,
        picture: Annotated[str, argument("One of `pupilPictures`.")],
    ) -> ClassResult:
        """If another pupil of the class has that picture, the two exchange theirs."""
        set_picture = info.context.services.classes.editing.set_picture
        return await _changed(info, lambda me: set_picture(me, pupil_id, picture))

    @resolver
    async def erase_pupil(self, info: Info, pupil_id: PupilId) -> ClassResult:
        """Erases their name and their answers. Their games still replay."""
        erase = info.context.services.classes.retention.erase_pupil
        return await _changed(info, lambda me: erase(me, pupil_id))

    @resolver
    async def add_colleague(
        self,
        info: Info,
        class_id: OwnedClassId,
        login: Annotated[str, argument("Theirs. An owner may try 20 logins an hour.")],
    ) -> ClassResult:
        """Lets them do all that the owner can, but delete the class and choose its colleagues."""
        add = info.context.services.classes.colleagues.add
        return await _changed(info, lambda me: add(me, info.context.address, class_id, login))

    @resolver
    async def remove_colleague(
        self,
        info: Info,
        class_id: ClassId,
        player_id: Annotated[strawberry.ID, argument("Any colleague for the owner, else oneself.")],
    ) -> DoneResult:
        """They no longer see the class, or its lessons."""
        remove = info.context.services.classes.colleagues.remove
        return done_unless(
            await signed_in(info, ACCOUNT_CHANGES, lambda me: remove(me, class_id, player_id))
        )
