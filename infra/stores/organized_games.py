"""The games whose organizer has yet to hear of their end."""

from collections.abc import Sequence
from datetime import timedelta

from infra.postgres.database import Database

_LEASE = """
    UPDATE organized_games SET leased_until = now() + $2 WHERE game_id IN (
        SELECT game_id FROM organized_games
        WHERE game_id = ANY($1::uuid[]) AND leased_until <= now() FOR UPDATE SKIP LOCKED
    )
    RETURNING game_id
"""
_DROP_UNOPENED = """
    DELETE FROM organized_games WHERE added_at < now() - $1::interval
    AND NOT EXISTS (SELECT FROM commands WHERE commands.game_id = organized_games.game_id)
"""


class OrganizedGameStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def add(self, game_id: str) -> None:
        await self._database.fetch(
            "INSERT INTO organized_games (game_id) VALUES ($1)"
            " ON CONFLICT (game_id) DO UPDATE SET added_at = now()",
            game_id,
        )

    async def all(self) -> list[str]:
        return [id_ for (id_,) in await self._database.fetch("SELECT game_id FROM organized_games")]

    async def lease(self, game_ids: Sequence[str], duration: timedelta) -> list[str]:
        """Those that no other replica is working on."""
        return [id_ for (id_,) in await self._database.fetch(_LEASE, game_ids, duration)]

    async def remove(self, game_ids: Sequence[str]) -> None:
        await self._database.fetch(
            "DELETE FROM organized_games WHERE game_id = ANY($1::uuid[])", game_ids
        )

    async def drop_unopened(self, older_than: timedelta) -> None:
        await self._database.fetch(_DROP_UNOPENED, older_than)
