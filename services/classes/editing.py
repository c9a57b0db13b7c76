"""Makes classes, and changes them and their pupils. Any teacher of a class may."""

import hashlib
from collections.abc import Awaitable, Callable, Sequence

from msgspec import json
from msgspec.structs import replace

from domain.actors import PlayerId
from domain.refusals import Refusal, RefusalCode
from infra.postgres.clock import DatabaseClock
from infra.stores.classes import ClassEdit, ClassStore, Pupil, SchoolClass
from projections.commits import Receipt
from services.accounts.logins import Logins
from services.classes import checks
from services.classes.assessment import LEVELS
from services.classes.directory import NO_SUCH_CLASS, NO_SUCH_PUPIL, Directory
from services.classes.pictures import PICTURES, free_pictures
from services.runtime.ids import is_id
from services.streams.receipts import ID_REUSED, check_command_id

MAX_CLASSES = 30

Change = Callable[[ClassEdit, SchoolClass], Awaitable[Refusal | None]]
PupilChange = Callable[[Pupil, Sequence[Pupil]], list[Pupil] | Refusal]  # given the others


class Editing:
    def __init__(
        self, store: ClassStore, directory: Directory, logins: Logins, clock: DatabaseClock
    ) -> None:
        self._store = store
        self._directory = directory
        self._logins = logins
        self._clock = clock

    async def create(
        self,
        owner: PlayerId,
        name: str,
        pupils: Sequence[str],
        time_zone: str,
        command_id: str | None = None,
    ) -> SchoolClass | Refusal:
        if await self._logins.login_of(owner) is None:
            return Refusal.not_allowed(
                "LOGIN_NEEDED", "Only a player with a login can own a class. Register first."
            )
        title, names = checks.class_name(name), checks.pupil_names(pupils)
        if isinstance(title, Refusal):
            return title
        if isinstance(names, Refusal):
            return names
        if refusal := check_command_id(command_id) or checks.check_time_zone(time_zone):
            return refusal
        receipt = _receipt(owner, command_id, [title, names, time_zone])
        async with self._store.owning(owner) as owned:
            if receipt and (earlier := await owned.earlier(receipt.key)):
                class_id, request_hash = earlier
                if request_hash not in (None, receipt.request_hash):
                    return ID_REUSED
            elif await owned.count() >= MAX_CLASSES:
                return Refusal(
                    RefusalCode.LIMIT_REACHED,
                    "TOO_MANY_CLASSES",
                    f"You own {MAX_CLASSES} classes. Delete one.",
                    limit=MAX_CLASSES,
                )
            else:
                edit = await owned.add(title, time_zone, self._clock.now())
                await _add(edit, names, [], receipt)
                class_id = edit.class_id
        return await self._directory.taught(class_id, owner) or NO_SUCH_CLASS

    async def describe(
        self, teacher: PlayerId, class_id: str, name: str | None, time_zone: str | None
    ) -> SchoolClass | Refusal:
        """What is None stays as it is."""

        async def change(edit: ClassEdit, before: SchoolClass) -> Refusal | None:
            title = before.name if name is None else checks.class_name(name)
            zone = before.time_zone if time_zone is None else time_zone
            if isinstance(title, Refusal):
                return title
            if refusal := checks.check_time_zone(zone):
                return refusal
            await edit.describe(title, zone)
            return None

        return await self.change(teacher, class_id, change)

    async def add_pupils(
        self, teacher: PlayerId, class_id: str, given: Sequence[str], command_id: str | None
    ) -> SchoolClass | Refusal:
        alone = checks.TOO_MANY_PUPILS if given[checks.MAX_PUPILS :] else checks.kept_names(given)
        if isinstance(alone, Refusal):
            return alone
        if refusal := check_command_id(command_id):
            return refusal
        receipt = _receipt(teacher, command_id, [class_id, alone])

        async def change(edit: ClassEdit, _: SchoolClass) -> Refusal | None:
            if receipt and (earlier := await edit.earlier(receipt.key)):
                is_retry = earlier in ((class_id, None), (class_id, receipt.request_hash))
                return None if is_retry else ID_REUSED
            present = await edit.pupils()
            names = checks.pupil_names(given, [pupil.name for pupil in present])
            if isinstance(names, Refusal):
                return names
            await _add(edit, names, present, receipt)
            return None

        return await self.change(teacher, class_id, change)

    async def rename_pupil(
        self, teacher: PlayerId, pupil_id: str, name: str
    ) -> SchoolClass | Refusal:
        def change(pupil: Pupil, others: Sequence[Pupil]) -> list[Pupil] | Refusal:
            names = checks.pupil_names([name], [other.name for other in others])
            return names if isinstance(names, Refusal) else [replace(pupil, name=names[0])]

        return await self._change_pupil(teacher, pupil_id, change)

    async def set_level(
        self, teacher: PlayerId, pupil_id: str, level: int | None
    ) -> SchoolClass | Refusal:
        if level is not None and level not in LEVELS:
            return Refusal.invalid(
                "OUT_OF_RANGE", f"Set level from {LEVELS[0]} to {LEVELS[-1]}, or to null."
            )
        return await self._change_pupil(
            teacher, pupil_id, lambda pupil, _: [replace(pupil, level=level)]
        )

    async def set_picture(
        self, teacher: PlayerId, pupil_id: str, picture: str
    ) -> SchoolClass | Refusal:
        """A pupil who had it gets this one's in exchange, since a full class has none to spare."""
        if picture not in PICTURES:
            return Refusal.invalid("NOT_A_PUPIL_PICTURE", "Pick a picture from pupilPictures.")

        def change(pupil: Pupil, others: Sequence[Pupil]) -> list[Pupil]:
            holders = [replace(it, picture=pupil.picture) for it in others if it.picture == picture]
            return [replace(pupil, picture=picture), *holders]

        return await self._change_pupil(teacher, pupil_id, change)

    async def change(self, teacher: str, class_id: str, change: Change) -> SchoolClass | Refusal:
        """Under the class's lock, so that two teachers cannot both take one name or place."""
        if not is_id(class_id):
            return NO_SUCH_CLASS
        async with self._store.editing(class_id) as edit:
            before = await edit.read()
            if before is None or teacher not in before.teachers:
                return NO_SUCH_CLASS
            if refusal := await change(edit, before):
                return refusal
            after = await edit.read()
        await self._directory.announce_change(class_id)
        return after or NO_SUCH_CLASS

    async def _change_pupil(
        self, teacher: PlayerId, pupil_id: str, decide: PupilChange
    ) -> SchoolClass | Refusal:
        async def change(edit: ClassEdit, _: SchoolClass) -> Refusal | None:
            others = {pupil.id: pupil for pupil in await edit.pupils()}
            pupil = others.pop(pupil_id, None)
            changed = decide(pupil, list(others.values())) if pupil else NO_SUCH_PUPIL
            if isinstance(changed, Refusal):
                return changed
            for each in changed:
                await edit.save(each)
            return None

        found = await self._directory.taught_pupil(pupil_id, teacher)
        return await self.change(teacher, found.class_id, change) if found else NO_SUCH_PUPIL


async def _add(
    edit: ClassEdit, names: Sequence[str], present: Sequence[Pupil], receipt: Receipt | None
) -> None:
    pictures = free_pictures({pupil.picture for pupil in present})
    await edit.add_pupils(names, pictures[: len(names)])
    if receipt:
        await edit.note_command(receipt.key, receipt.request_hash)


def _receipt(player: PlayerId, command_id: str | None, request: object) -> Receipt | None:
    """The request must hold only what is kept of the names."""
    if command_id is None:
        return None
    key = hashlib.sha256(f"{player}:{command_id}".encode()).digest()
    return Receipt(key, hashlib.sha256(key + json.encode(request)).digest())
