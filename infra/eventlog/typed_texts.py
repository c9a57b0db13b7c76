"""What players typed. The append writes it, with the command that it belongs to."""

from collections.abc import AsyncIterator, Sequence
from datetime import datetime
from typing import NamedTuple

from msgspec import Struct

from infra.postgres.database import Database

BATCH = 5000

_READ = """
    SELECT game_id, previous_version, text
    FROM unnest($1::uuid[], $2::integer[]) AS wanted (game_id, previous_version)
    JOIN typed_texts USING (game_id, previous_version)
"""
_OF_PLAYER = f"""
    SELECT at, game_id, previous_version, text FROM typed_texts WHERE player_id = $1 AND {{}}
    ORDER BY at, game_id, previous_version LIMIT {BATCH}
"""
_OF_PLAYER_AFTER = _OF_PLAYER.format("(at, game_id, previous_version) > ($2, $3, $4)")
# Nothing is written for a player who has just been erased, or a command that a failover has lost.
_REPLACE = """
    INSERT INTO typed_texts (game_id, previous_version, player_id, text, at)
    SELECT game_id, previous_version, players.id, $4, $5 FROM commands, players
    WHERE game_id = $1 AND previous_version = $2 AND players.id = $3
    ON CONFLICT (game_id, previous_version) DO UPDATE SET text = $4, at = $5
"""
_REMOVE = "DELETE FROM typed_texts WHERE game_id = $1 AND previous_version = $2"
_ERASE = """
    DELETE FROM typed_texts
    WHERE ctid = ANY(ARRAY(SELECT ctid FROM typed_texts WHERE player_id = $1 LIMIT $2))
    RETURNING true
"""
# A game that has not ended still shows its nicknames. Its last command has a due time.
_EXPIRE = """
    DELETE FROM typed_texts WHERE ctid = ANY(ARRAY(
        SELECT ctid FROM typed_texts AS old
        WHERE at < $1 AND (
            SELECT due_at FROM commands WHERE game_id = old.game_id
            ORDER BY previous_version DESC LIMIT 1
        ) IS NULL
        LIMIT $2
    ))
    RETURNING true
"""


class TypedText(Struct, frozen=True):
    game_id: str
    at: datetime
    text: str


class CommandRef(NamedTuple):
    game_id: str
    previous_version: int


class TypedTexts:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def of(self, commands: Sequence[CommandRef]) -> list[str | None]:
        """None for a text that is no longer kept."""
        rows = await self._database.fetch(_READ, *zip(*commands, strict=True))
        texts = {CommandRef(game_id, version): text for game_id, version, text in rows}
        return [texts.get(command) for command in commands]

    async def replace(self, command: CommandRef, player: str, text: str, at: datetime) -> None:
        await self._database.fetch(_REPLACE, *command, player, text, at)

    async def remove(self, command: CommandRef) -> None:
        await self._database.fetch(_REMOVE, *command)

    async def of_player(self, player: str) -> AsyncIterator[list[TypedText]]:
        """Oldest first, a batch at a time."""
        rows = await self._database.fetch(_OF_PLAYER.format("true"), player)
        while rows:
            yield [TypedText(row["game_id"], row["at"], row["text"]) for row in rows]
            at, game_id, version, _ = rows[-1]
            rows = await self._database.fetch(_OF_PLAYER_AFTER, player, at, game_id, version)

    async def erase(self, player: str) -> None:
        """In batches, so that no statement runs for long."""
        while await self._database.fetch(_ERASE, player, BATCH):
            pass

    async def expire(self, typed_before: datetime) -> None:
        """In batches, so that no statement runs for long."""
        while await self._database.fetch(_EXPIRE, typed_before, BATCH):
            pass
