"""C4: erases pupils and classes, on request or with time, and exports them to their owner."""

from collections.abc import AsyncIterator, Mapping
from datetime import datetime, timedelta

from msgspec import Raw

from domain.actors import PlayerId
from domain.refusals import Refusal
from infra.stores.classes import ClassStore, Pupil, SchoolClass
from services.classes.answers import Answers
from services.classes.directory import NO_SUCH_CLASS, NO_SUCH_PUPIL, OWNER_ONLY, Directory
from services.classes.records import Records
from services.runtime.json_chunks import Chunks, json_array, json_items, json_object

MONTHS_KEPT = 13
EXPIRED_PER_SWEEP = 100
RETRIES_RECOGNIZED_FOR = timedelta(days=1)
GAMES_EXPORTED = 10_000  # for each pupil
ANSWERS_PER_CHUNK = 200


class Retention:
    def __init__(
        self, store: ClassStore, directory: Directory, records: Records, answers: Answers
    ) -> None:
        self._store = store
        self._directory = directory
        self._records = records
        self._answers = answers

    async def erase_pupil(self, teacher: PlayerId, pupil_id: str) -> SchoolClass | Refusal:
        pupil = await self._directory.taught_pupil(pupil_id, teacher)
        if pupil is None:
            return NO_SUCH_PUPIL
        for listener in self._directory.listeners:
            await listener.before_pupil_erased(pupil.class_id, pupil.id)
        await self._erase_pupil(pupil)
        await self._directory.announce_change(pupil.class_id)
        return await self._directory.get(pupil.class_id) or NO_SUCH_CLASS

    async def delete_class(self, owner: PlayerId, class_id: str) -> Refusal | None:
        found = await self._directory.taught(class_id, owner)
        if found is None or found.owner != owner:
            return OWNER_ONLY if found else NO_SUCH_CLASS
        await self._erase_class(class_id)
        return None

    async def erase(self, player: PlayerId) -> None:
        for taught in await self._directory.taught_by(player):
            if taught.owner == player:
                await self._erase_class(taught.id)
            else:
                async with self._store.editing(taught.id) as edit:
                    await edit.remove_colleague(player)
                await self._directory.announce_change(taught.id)

    async def expire(self, now: datetime) -> None:
        await self._store.forget_commands(now - RETRIES_RECOGNIZED_FOR)
        for class_id in await self._store.unused_for(MONTHS_KEPT, now, EXPIRED_PER_SWEEP):
            await self._erase_class(class_id)

    async def personal_data(self, player: PlayerId) -> Mapping[str, object]:
        """A colleague's export says which classes they teach, and nothing of the pupils."""
        taught = await self._directory.taught_by(player)
        return {
            "classes": json_array(self._classes([it for it in taught if it.owner == player])),
            "colleague_in_classes": [each.id for each in taught if each.owner != player],
        }

    async def _erase_class(self, class_id: str) -> None:
        """A pupil at a time, so that no statement runs for long. The class goes last."""
        for listener in self._directory.listeners:
            await listener.before_class_erased(class_id)
        for pupil in await self._directory.pupils_of(class_id):
            await self._erase_pupil(pupil)
        async with self._store.editing(class_id) as edit:
            await edit.erase()
        await self._directory.announce_change(class_id)

    async def _erase_pupil(self, pupil: Pupil) -> None:
        async with self._store.editing(pupil.class_id) as edit:
            await edit.erase_pupil(pupil.id)

    async def _classes(self, owned: list[SchoolClass]) -> AsyncIterator[Chunks]:
        for each in owned:
            yield json_object(
                {
                    "id": each.id,
                    "name": each.name,
                    "time_zone": each.time_zone,
                    "created_at": each.created_at,
                    "colleagues": each.colleagues,
                    "pupils": json_array(self._pupils(each.id)),
                }
            )

    async def _pupils(self, class_id: str) -> AsyncIterator[Chunks]:
        for pupil in await self._directory.pupils_of(class_id):
            yield json_object(
                {
                    "id": pupil.id,
                    "name": pupil.name,
                    "picture": pupil.picture,
                    "level": pupil.level,
                    "answers": json_array(self._answers_of(pupil)),
                }
            )

    async def _answers_of(self, pupil: Pupil) -> AsyncIterator[Raw]:
        async for attempts in self._records.of([pupil.id], GAMES_EXPORTED):
            for start in range(0, len(attempts), ANSWERS_PER_CHUNK):
                answers = await self._answers.in_words(attempts[start : start + ANSWERS_PER_CHUNK])
                yield json_items(
                    [
                        {
                            "game_id": each.game_id,
                            "at": each.at,
                            "prompt": each.question.prompt,
                            "skill": each.question.skill,
                            "given": each.given,
                            "outcome": each.outcome,
                            "is_overruled": each.is_overruled,
                        }
                        for each in answers
                    ]
                )
