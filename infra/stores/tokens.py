"""Tokens, known only by their hashes."""

import time
from collections.abc import Collection
from datetime import datetime

from infra.postgres.database import Database
from infra.stores.players import lock_player
from infra.stores.token_cache import StoredToken, TokenCache

MAX_TOKENS_PER_PLAYER = 50

_ALL = """(
    SELECT hash, player_id, expires_at, NULL::text[] AS scopes FROM tokens
    UNION ALL SELECT hash, player_id, expires_at, scopes FROM app_tokens
) AS all_tokens"""
_GRANT = f"""
    SELECT player_id, expires_at, banned_at IS NOT NULL, is_bot, scopes
    FROM {_ALL} JOIN players ON id = player_id WHERE hash = $1
"""
_ADD = f"""
    WITH oldest AS (
        DELETE FROM tokens WHERE hash IN (
            SELECT hash FROM tokens WHERE player_id = $2
            ORDER BY expires_at DESC OFFSET {MAX_TOKENS_PER_PLAYER - 1}
        )
    )
    INSERT INTO tokens (hash, player_id, expires_at) SELECT $1, id, $3 FROM players WHERE id = $2
"""
_REVOKED = f"""
    SELECT given FROM unnest($1::bytea[]) AS given
    WHERE NOT EXISTS (
        SELECT FROM {_ALL} JOIN players ON id = player_id
        WHERE hash = given AND expires_at > $2 AND banned_at IS NULL
    )
"""
# An expired token stays until the sweep, which finds lapsed guests by it.
_REVOKE = "UPDATE tokens SET expires_at = 'epoch' WHERE "
_SWEEP = """
    DELETE FROM tokens AS expired
    WHERE expires_at < $1 AND EXISTS (SELECT FROM credentials WHERE player_id = expired.player_id)
"""


class TokenStore:
    def __init__(self, database: Database) -> None:
        self._database = database
        self.cache = TokenCache()

    async def grant(self, token_hash: bytes) -> StoredToken | None:
        rows = await self._database.fetch(_GRANT, token_hash)
        return StoredToken(*rows[0]) if rows else None

    async def recent_grant(self, token_hash: bytes, now: datetime) -> StoredToken | None:
        """May be up to a second out of date, if another process has revoked the token."""
        # One that seems expired is read again, as an outage or a clock's jump prolongs tokens.
        if (cached := self.cache.get(token_hash)) and cached.expires_at > now:
            return cached
        asked_at = time.monotonic()
        found = await self.grant(token_hash)
        if found and not found.is_banned:
            self.cache.put(token_hash, found, asked_at)
        return found

    async def check_cached(self, now: datetime) -> None:
        """One statement for all, however many commands use them."""
        if cached := self.cache.in_use():
            asked_at = time.monotonic()
            for token_hash in await self.revoked_among(cached, now):
                self.cache.forget(token_hash)
            self.cache.confirm(cached, asked_at)

    async def add(self, token_hash: bytes, player: str, expires_at: datetime) -> None:
        await self._database.fetch(_ADD, token_hash, player, expires_at)

    async def renew(
        self, old_hash: bytes, new_hash: bytes, player: str, now: datetime, expires_at: datetime
    ) -> bool:
        """False if the old one no longer holds. Under the lock, `revoke_all` ends both or comes
        first.
        """
        async with self._database.transaction() as transaction:
            await lock_player(transaction, player)
            if await transaction.fetch(_REVOKED, [old_hash], now):
                return False
            await transaction.execute(_ADD, new_hash, player, expires_at)
        return True

    async def expiries(self, player: str) -> list[datetime]:
        rows = await self._database.fetch(
            "SELECT expires_at FROM tokens WHERE player_id = $1 AND expires_at > now() ORDER BY 1",
            player,
        )
        return [expires_at for (expires_at,) in rows]

    async def revoke(self, token_hash: bytes) -> None:
        await self._database.fetch(_REVOKE + "hash = $1", token_hash)
        self.cache.forget(token_hash)

    async def revoke_all(self, player: str) -> None:
        async with self._database.transaction() as transaction:
            await lock_player(transaction, player)
            await transaction.execute(_REVOKE + "player_id = $1", player)
            await transaction.execute("DELETE FROM app_tokens WHERE player_id = $1", player)
        self.cache.forget_player(player)

    async def revoked_among(self, token_hashes: Collection[bytes], now: datetime) -> list[bytes]:
        return [given for (given,) in await self._database.fetch(_REVOKED, token_hashes, now)]

    async def sweep(self, now: datetime) -> None:
        await self._database.fetch(_SWEEP, now)
