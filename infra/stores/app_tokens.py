"""The tokens that players have made for apps. `TokenStore` looks them up."""

from collections.abc import Sequence
from datetime import datetime

from msgspec import Struct

from infra.postgres.database import Database
from infra.stores.players import lock_player


class AppToken(Struct, frozen=True):
    id: str
    name: str
    scopes: list[str]
    created_at: datetime


_ADD = """
    INSERT INTO app_tokens (player_id, hash, name, scopes, expires_at)
    SELECT $1, $2, $3, $4, $5 WHERE (SELECT count(*) FROM app_tokens WHERE player_id = $1) < $6
    RETURNING id, name, scopes, created_at
"""
_OWNED = "SELECT id, name, scopes, created_at FROM app_tokens WHERE player_id = $1 ORDER BY 4, 1"
_REMOVE = "DELETE FROM app_tokens WHERE player_id = $1 AND id = $2 RETURNING hash"


class AppTokenStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def add(
        self,
        player: str,
        token_hash: bytes,
        name: str,
        scopes: Sequence[str],
        *,
        expires_at: datetime,
        most: int,
    ) -> AppToken | None:
        """None if they have `most` already."""
        async with self._database.transaction() as transaction:
            await lock_player(transaction, player)
            rows = await transaction.fetch(_ADD, player, token_hash, name, scopes, expires_at, most)
        return AppToken(*rows[0]) if rows else None

    async def owned_by(self, player: str) -> list[AppToken]:
        return [AppToken(*row) for row in await self._database.fetch(_OWNED, player)]

    async def remove(self, player: str, token_id: str) -> bytes | None:
        """Its hash, if they had it."""
        token_hash: bytes | None = await self._database.fetch_value(_REMOVE, player, token_id)
        return token_hash
