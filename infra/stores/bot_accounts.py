"""The bot players that people own."""

from datetime import datetime

from msgspec import Struct

from infra.postgres.database import Database
from infra.stores.players import lock_player


class BotAccount(Struct, frozen=True):
    player_id: str
    label: str
    created_at: datetime


_ADD = """
    WITH bot AS (
        INSERT INTO players (name, is_bot)
        SELECT $2, true WHERE (SELECT count(*) FROM bot_accounts WHERE owner_id = $1) < $6
        RETURNING id, created_at
    ), token AS (
        INSERT INTO tokens (hash, player_id, expires_at) SELECT $4, id, $5 FROM bot
    ), owned AS (
        INSERT INTO bot_accounts (player_id, owner_id, label) SELECT id, $1, $3 FROM bot
    )
    SELECT id, $3, created_at FROM bot
"""
_OWNED = """
    SELECT player_id, label, created_at FROM bot_accounts JOIN players ON id = player_id
    WHERE owner_id = $1 ORDER BY created_at, player_id
"""


class BotAccountStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def add(
        self, owner: str, name: str, label: str, token_hash: bytes, expires_at: datetime, most: int
    ) -> BotAccount | None:
        """None if the owner has `most` already."""
        async with self._database.transaction() as transaction:
            # Two at once must not both find the last place free.
            await lock_player(transaction, owner)
            rows = await transaction.fetch(_ADD, owner, name, label, token_hash, expires_at, most)
        return BotAccount(*rows[0]) if rows else None

    async def owned_by(self, owner: str) -> list[BotAccount]:
        return [BotAccount(*row) for row in await self._database.fetch(_OWNED, owner)]
