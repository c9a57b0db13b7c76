"""Warnings, mutes and bans. Each change is written together with its entry in the record."""

from collections.abc import Sequence
from datetime import datetime
from enum import StrEnum
from typing import NamedTuple

from msgspec import Struct

from infra.postgres.database import Database
from infra.stores.moderation_record import Action, own_players, record
from infra.stores.players import lock_player, set_banned
from infra.stores.reports import close_reports_about


class SanctionKind(StrEnum):
    WARNING = "WARNING"
    MUTE = "MUTE"
    BAN = "BAN"


class Sanction(Struct, frozen=True):
    kind: SanctionKind
    id: str
    reason: str
    at: datetime
    until: datetime | None
    is_in_force: bool
    is_seen: bool


class Imposed(NamedTuple):
    banned: list[str]  # the player and their bots, for a ban
    reporters: list[str]  # whose reports it has closed


_ADD = """
    INSERT INTO sanctions (player_id, kind, reason, until, ended_at)
    VALUES ($1, $2, $3, $4, CASE WHEN $2 = 'WARNING' THEN now() END)
"""
_END = """
    UPDATE sanctions SET ended_at = now()
    WHERE player_id = ANY($1::uuid[]) AND kind = $2 AND ended_at IS NULL RETURNING true
"""
# Release 1 bans and unbans without this table, and a bot is banned with its owner. So `banned_at`
# decides whether a ban is in force, and stands in for one that has no row.
_OF_PLAYERS = """
    SELECT players.id, theirs.* FROM players, LATERAL (
        SELECT kind, id, reason, at, until,
            ended_at IS NULL AND (kind <> 'BAN' OR coalesce(banned_at <= at, false)) AS is_in_force,
            is_seen
        FROM sanctions WHERE player_id = players.id
        UNION ALL
        SELECT 'BAN', players.id, '', banned_at, NULL, true, false
        WHERE banned_at IS NOT NULL AND NOT EXISTS (
            SELECT FROM sanctions
            WHERE player_id = players.id AND kind = 'BAN' AND ended_at IS NULL AND banned_at <= at
        )
        ORDER BY is_in_force DESC, at DESC LIMIT $2
    ) AS theirs
    WHERE players.id = ANY($1::uuid[]) ORDER BY at DESC
"""
_MUTE = """
    SELECT until FROM sanctions
    WHERE kind = 'MUTE' AND ended_at IS NULL AND coalesce(until > now(), true) AND player_id IN (
        SELECT $1::uuid UNION ALL SELECT owner_id FROM bot_accounts WHERE player_id = $1
    )
    ORDER BY until DESC LIMIT 1
"""
_DUE = "SELECT DISTINCT player_id FROM sanctions WHERE ended_at IS NULL AND until <= now() LIMIT $1"
_LAPSE = """
    UPDATE sanctions SET ended_at = until
    WHERE player_id = $1 AND ended_at IS NULL AND until <= now() RETURNING kind, at
"""
# A bot stays banned if it has a ban of its own, or if its owner has.
_READMIT = f"""
    UPDATE players SET banned_at = NULL
    WHERE id IN {own_players("$1")} AND banned_at <= $2
        AND NOT EXISTS (
            SELECT FROM sanctions WHERE player_id = players.id AND kind = 'BAN' AND ended_at IS NULL
        )
        AND NOT EXISTS (
            SELECT FROM bot_accounts JOIN players AS owner ON owner.id = owner_id
            WHERE player_id = $1 AND owner.banned_at IS NOT NULL
        )
"""
_SEEN = "UPDATE sanctions SET is_seen = true WHERE player_id = $1 AND id = ANY($2::uuid[])"


class SanctionStore:
    """Its changes raise PlayerIsGone if there is no such player."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def impose(self, player: str, kind: SanctionKind, action: Action) -> Imposed:
        """It replaces one of its kind that is in force."""
        async with self._database.transaction() as transaction:
            await lock_player(transaction, player)
            await transaction.execute(_END, [player], kind)
            await transaction.execute(_ADD, player, kind, action.reason, action.until)
            is_ban = kind is SanctionKind.BAN
            banned = await set_banned(transaction, player, banned=True) if is_ban else []
            await record(transaction, action)
            return Imposed(banned, await close_reports_about(transaction, player))

    async def lift(self, player: str, kind: SanctionKind, action: Action) -> None:
        """With nothing to lift, nothing is recorded."""
        async with self._database.transaction() as transaction:
            await lock_player(transaction, player)
            is_ban = kind is SanctionKind.BAN
            freed = await set_banned(transaction, player, banned=False) if is_ban else []
            if await transaction.fetch(_END, [player, *freed], kind) or freed:
                await record(transaction, action)

    async def due(self, most: int) -> list[str]:
        """The players who have a sanction whose time is up."""
        return [player for (player,) in await self._database.fetch(_DUE, most)]

    async def lapse(self, player: str) -> None:
        async with self._database.transaction() as transaction:
            await lock_player(transaction, player)
            for kind, at in await transaction.fetch(_LAPSE, player):
                if kind == SanctionKind.BAN:
                    await transaction.execute(_READMIT, player, at)

    async def of(self, players: Sequence[str], most: int | None) -> dict[str, list[Sanction]]:
        """Newest first. Those in force are never left out."""
        found: dict[str, list[Sanction]] = {player: [] for player in players}
        for player, kind, *rest in await self._database.fetch(_OF_PLAYERS, players, most):
            found[player].append(Sanction(SanctionKind(kind), *rest))
        return found

    async def mutes(self, player: str) -> list[datetime | None]:
        """The end of the longest that is on them, or on their owner. Empty if there is none."""
        return [until for (until,) in await self._database.fetch(_MUTE, player)]

    async def mark_seen(self, player: str, ids: Sequence[str]) -> None:
        await self._database.fetch(_SEEN, player, ids)

    async def sweep(self, ended_before: datetime) -> None:
        await self._database.fetch("DELETE FROM sanctions WHERE ended_at < $1", ended_before)
