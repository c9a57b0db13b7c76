"""Invite codes: one for each game."""

from collections.abc import Sequence

from infra.postgres.database import Database

_RESERVE = """
    WITH reserved AS (
        INSERT INTO invites (game_id, code) VALUES ($1, $2) ON CONFLICT DO NOTHING RETURNING code
    )
    SELECT EXISTS (SELECT FROM reserved) OR EXISTS (SELECT FROM invites WHERE game_id = $1)
"""


class InviteStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def reserve(self, game_id: str, code: str) -> bool:
        """Whether the game now has a code: this one, or one that it had already."""
        has_code: bool = await self._database.fetch_value(_RESERVE, game_id, code)
        return has_code

    async def game_of(self, code: str) -> str | None:
        game_id: str | None = await self._database.fetch_value(
            "SELECT game_id FROM invites WHERE code = $1", code
        )
        return game_id

    async def codes(self, game_ids: Sequence[str]) -> dict[str, str]:
        rows = await self._database.fetch(
            "SELECT game_id, code FROM invites WHERE game_id = ANY($1::uuid[])", game_ids
        )
        return {row["game_id"]: row["code"] for row in rows}
