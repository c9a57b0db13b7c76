"""Who moderates this server."""

from infra.postgres.database import Database


class ModeratorStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def is_moderator(self, player: str) -> bool:
        return bool(
            await self._database.fetch("SELECT FROM moderators WHERE player_id = $1", player)
        )
