"""Players: their names, bans and erasure."""

from collections.abc import Sequence
from datetime import datetime

from msgspec import Struct

from infra.postgres.database import Connection, Database

MAX_PAST_NAMES = 50


class PlayerIsGone(Exception):
    """They were erased while their request was under way."""


class Profile(Struct, frozen=True):
    id: str
    name: str
    is_bot: bool
    is_erased: bool = False


class AccountDetails(Struct, frozen=True):
    """What only the player and the operator may see."""

    name: str
    login: str | None
    created_at: datetime
    banned_at: datetime | None


_ADD_GUEST = """
    WITH guest AS (INSERT INTO players (name) VALUES ($1) RETURNING id)
    INSERT INTO tokens (hash, player_id, expires_at) SELECT $2, id, $3 FROM guest
    RETURNING player_id
"""
_PARTICULARS = """
    SELECT name, login, created_at, banned_at
    FROM players LEFT JOIN credentials ON player_id = id WHERE id = $1
"""
# A ban covers the player's bots too. The server's own bots have no account, and cannot be banned.
_BAN = """
    WITH banned AS (
        UPDATE players SET banned_at = CASE WHEN $2 THEN coalesce(banned_at, now()) END
        WHERE ($2 OR banned_at IS NOT NULL) AND (
            id = $1 AND NOT is_bot
            OR id IN (SELECT player_id FROM bot_accounts WHERE $1 IN (player_id, owner_id))
        )
        RETURNING id
    ), unqueued AS (DELETE FROM tickets WHERE player_id IN (SELECT id FROM banned))
    SELECT id FROM banned
"""
_RENAME = f"""
    WITH kept AS (
        INSERT INTO past_names (player_id, name) SELECT id, name FROM players WHERE id = $1
        ON CONFLICT (player_id, name) DO UPDATE SET until = now()
    ), oldest AS (
        DELETE FROM past_names WHERE player_id = $1 AND name IN (
            SELECT name FROM past_names
            WHERE player_id = $1 AND name <> (SELECT name FROM players WHERE id = $1)
            ORDER BY until DESC OFFSET {MAX_PAST_NAMES - 1}
        )
    )
    UPDATE players SET name = $2 WHERE id = $1
"""
_LAPSED_GUESTS = """
    SELECT DISTINCT player_id FROM tokens AS expired
    WHERE expires_at < $1 AND player_id > $2
        AND NOT EXISTS (SELECT FROM credentials WHERE player_id = expired.player_id)
        AND NOT EXISTS (SELECT FROM tokens WHERE player_id = expired.player_id AND expires_at >= $1)
    ORDER BY player_id LIMIT $3
"""
_BEFORE_ALL = "00000000-0000-0000-0000-000000000000"
_OWNS_SOMETHING = """
    SELECT EXISTS (SELECT FROM materials WHERE owner_id = $1)
        OR EXISTS (SELECT FROM bot_accounts WHERE owner_id = $1)
"""


async def lock_player(transaction: Connection, player: str) -> None:
    """Changes to what a player has then take turns, with each other and with erasure."""
    if not await transaction.fetch("SELECT FROM players WHERE id = $1 FOR NO KEY UPDATE", player):
        raise PlayerIsGone


async def set_banned(transaction: Connection, player: str, *, banned: bool) -> list[str]:
    """Those who are now banned, or who no longer are."""
    return [id_ for (id_,) in await transaction.fetch(_BAN, player, banned)]


class PlayerStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def add_guest(self, name: str, token_hash: bytes, expires_at: datetime) -> Profile:
        player_id = await self._database.fetch_value(_ADD_GUEST, name, token_hash, expires_at)
        return Profile(player_id, name, is_bot=False)

    async def profiles(self, player_ids: Sequence[str]) -> dict[str, Profile]:
        rows = await self._database.fetch(
            "SELECT id, name, is_bot FROM players WHERE id = ANY($1::uuid[])", player_ids
        )
        return {row["id"]: Profile(*row) for row in rows}

    async def account_details(self, player: str) -> AccountDetails | None:
        rows = await self._database.fetch(_PARTICULARS, player)
        return AccountDetails(*rows[0]) if rows else None

    async def rename(self, player: str, name: str) -> None:
        async with self._database.transaction() as transaction:
            await lock_player(transaction, player)
            await transaction.execute(_RENAME, player, name)

    async def set_banned(self, player: str, *, banned: bool) -> list[str]:
        """As release 1 does, without a sanction or an entry in the record."""
        async with self._database.connection() as connection:
            return await set_banned(connection, player, banned=banned)

    async def lapsed_guests(self, now: datetime, after: str | None, most: int) -> list[str]:
        """Those who can never sign in again, as all their tokens have expired. By id."""
        rows = await self._database.fetch(_LAPSED_GUESTS, now, after or _BEFORE_ALL, most)
        return [player for (player,) in rows]

    async def erase(self, player: str) -> bool:
        """False, with nothing done, while they own a material or a bot."""
        async with self._database.transaction() as transaction:
            await lock_player(transaction, player)
            if await transaction.fetchval(_OWNS_SOMETHING, player):
                return False
            await transaction.execute("DELETE FROM players WHERE id = $1", player)
            await transaction.execute("DELETE FROM typed_texts WHERE player_id = $1", player)
        return True
