"""Which lessons a class has had, and which a device has joined. The rest is in the log."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from infra.postgres.database import Database
from infra.stores.players import PlayerIsGone


class ListedLesson(NamedTuple):
    id: str
    number: int


_NEWEST = """
    SELECT id, number FROM class_lessons
    WHERE class_id = $1 AND ($2::integer IS NULL OR number < $2)
    ORDER BY number DESC LIMIT $3
"""
_RESERVE = """
    INSERT INTO class_lessons (class_id, number)
    SELECT id, $2 FROM taught_classes WHERE id = $1 FOR KEY SHARE
    ON CONFLICT (class_id, number) DO UPDATE SET number = $2 RETURNING id
"""
_OPENED_WITH = """
    SELECT id FROM class_lessons JOIN stream_commands ON stream_id = id AND previous_version = 0
    WHERE class_id = $1 AND command_key = $2
"""
_NOTE_DEVICE = """
    INSERT INTO lesson_devices (player_id, lesson_id, joined_at)
    SELECT id, $2, $3 FROM players WHERE id = $1 FOR KEY SHARE
    ON CONFLICT (player_id, lesson_id) DO UPDATE SET joined_at = $3 RETURNING true
"""
_JOINED_BY = """
    SELECT lesson_id, joined_at FROM lesson_devices WHERE player_id = $1
    ORDER BY joined_at DESC LIMIT $2
"""


class LessonStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def newest(
        self, class_id: str, most: int, before: int | None = None
    ) -> list[ListedLesson]:
        rows = await self._database.fetch(_NEWEST, class_id, before, most)
        return [ListedLesson(*row) for row in rows]

    async def last_of(self, class_id: str) -> ListedLesson | None:
        return next(iter(await self.newest(class_id, 1)), None)

    async def numbers(self, lesson_ids: Sequence[str]) -> dict[str, int]:
        statement = "SELECT id, number FROM class_lessons WHERE id = ANY($1::uuid[])"
        return {row[0]: row[1] for row in await self._database.fetch(statement, lesson_ids)}

    async def reserve(self, class_id: str, number: int) -> str | None:
        """The same id for all who ask. None if the class has been erased."""
        lesson_id: str | None = await self._database.fetch_value(_RESERVE, class_id, number)
        return lesson_id

    async def opened_with(self, class_id: str, command_key: bytes) -> str | None:
        found: str | None = await self._database.fetch_value(_OPENED_WITH, class_id, command_key)
        return found

    async def note_device(self, player: str, lesson_id: str, at: datetime) -> None:
        if not await self._database.fetch_value(_NOTE_DEVICE, player, lesson_id, at):
            raise PlayerIsGone

    async def joined_by(self, player: str, most: int | None = None) -> dict[str, datetime]:
        """When it last picked pupils in each lesson, newest first."""
        return {row[0]: row[1] for row in await self._database.fetch(_JOINED_BY, player, most)}

    async def forget_devices(self, joined_before: datetime) -> None:
        await self._database.fetch("DELETE FROM lesson_devices WHERE joined_at < $1", joined_before)
