"""Who moderates this server."""

from collections.abc import Sequence

from infra.postgres.database import Database
from infra.stores.moderation_record import Action, ActionKind, record

_ACTIVE = """
    SELECT player_id FROM moderators JOIN players ON id = player_id
    WHERE player_id = ANY($1::uuid[]) AND banned_at IS NULL
"""
_LOGINS = "SELECT login FROM moderators JOIN credentials USING (player_id) ORDER BY login"
_GRANT = "INSERT INTO moderators (player_id) VALUES ($1) ON CONFLICT DO NOTHING RETURNING true"
_REVOKE = "DELETE FROM moderators WHERE player_id = $1 RETURNING true"


class ModeratorStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def is_moderator(self, player: str) -> bool:
        return bool(
            await self._database.fetch("SELECT FROM moderators WHERE player_id = $1", player)
        )

    async def active_among(self, players: Sequence[str]) -> set[str]:
        """The moderators who are not banned."""
        return {player for (player,) in await self._database.fetch(_ACTIVE, players)}

    async def logins(self) -> list[str]:
        return [login for (login,) in await self._database.fetch(_LOGINS)]

    async def set_role(self, player: str, *, moderates: bool) -> bool:
        """False if it was so already."""
        kind = ActionKind.GRANT if moderates else ActionKind.REVOKE
        async with self._database.transaction() as transaction:
            if not await transaction.fetchval(_GRANT if moderates else _REVOKE, player):
                return False
            await record(transaction, Action(kind, player=player))
        return True
