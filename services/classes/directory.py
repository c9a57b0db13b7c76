"""Looks up classes and pupils, and tells lessons when they change."""

from collections.abc import Collection, Sequence
from datetime import datetime
from typing import Protocol

from domain.refusals import Refusal, RefusalCode
from infra.stores.classes import ClassStore, Pupil, SchoolClass
from services.runtime.ids import is_id

NO_SUCH_CLASS = Refusal(
    RefusalCode.NOT_FOUND, "NO_SUCH_CLASS", "You teach no such class. List yours with myClasses."
)
NO_SUCH_PUPIL = Refusal(
    RefusalCode.NOT_FOUND, "NO_SUCH_PUPIL", "There is no such pupil in the class. Read it again."
)
OWNER_ONLY = Refusal.not_allowed("OWNER_ONLY", "Only the class's owner may do this. Ask them.")


class ClassListener(Protocol):
    """Any call may come twice. If one that comes before an erasure fails, nothing is erased."""

    async def before_class_erased(self, class_id: str) -> None: ...

    async def before_pupil_erased(self, class_id: str, pupil_id: str) -> None: ...

    async def after_class_changed(self, class_id: str) -> None:
        """Its name, its teachers, or any of its pupils."""


class Directory:
    def __init__(self, store: ClassStore) -> None:
        self._store = store
        self.listeners: list[ClassListener] = []

    async def get(self, class_id: str) -> SchoolClass | None:
        return await self._store.get(class_id) if is_id(class_id) else None

    async def taught(self, class_id: str, player: str | None) -> SchoolClass | None:
        """None unless the player teaches it."""
        found = await self.get(class_id) if player else None
        return found if found and player in found.teachers else None

    async def taught_by(self, player: str) -> list[SchoolClass]:
        """Newest first."""
        return await self._store.taught_by(player)

    async def pupils_of(self, class_id: str) -> list[Pupil]:
        """In the order of the teacher's list."""
        return await self._store.pupils_of(class_id)

    async def rosters(self, ids: Collection[str]) -> dict[str, tuple[SchoolClass, list[Pupil]]]:
        """Several classes with their pupils, without those that have been erased."""
        return await self._store.rosters(ids)

    async def pupils(self, ids: Sequence[str]) -> list[Pupil | None]:
        """For a DataLoader. None for one who has been erased."""
        found = await self._store.pupils({each for each in ids if is_id(each)})
        return [found.get(each) for each in ids]

    async def taught_pupil(self, pupil_id: str, player: str) -> Pupil | None:
        """None unless the player teaches them."""
        (pupil,) = await self.pupils([pupil_id])
        return pupil if pupil and await self.taught(pupil.class_id, player) else None

    async def logins(self, school_class: SchoolClass) -> dict[str, str]:
        """Its teachers', by player."""
        return await self._store.logins(school_class.teachers)

    async def note_lesson(self, class_id: str, at: datetime) -> None:
        """C4: the class is kept for 13 months from then."""
        await self._store.note_use(class_id, at)

    async def announce_change(self, class_id: str) -> None:
        for listener in self.listeners:
            await listener.after_class_changed(class_id)
