"""Reads the tables of ratings."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from msgspec import Struct, json

from infra.postgres.database import Database, Row
from projections.ratings.skill import Skill
from projections.ratings.standings import ALL_TIME
from projections.ratings.withholding import Withheld


class Leaderboard(NamedTuple):
    pool: str
    season: str = ALL_TIME


class SortKey(NamedTuple):
    """Orders a leaderboard, from the greatest."""

    rating: int
    player: str


class Standing(Struct, frozen=True):
    rank: int
    player: str
    skill: Skill


class Change(Struct, frozen=True):
    game_id: str
    player: str
    pool: str
    at: datetime
    before: int
    after: int


TOP = SortKey(2**31 - 1, "ffffffff-ffff-ffff-ffff-ffffffffffff")

_RANKED = """
    WITH page AS ({page}), ranks AS (
        SELECT rating, 1 + sum(players) OVER (ORDER BY rating DESC) - players AS rank
        FROM {{schema}}.spread
        WHERE pool = $1 AND season = $2 AND rating >= (SELECT min(rating) FROM page)
    )
    SELECT rank, player_id, skill FROM page JOIN ranks USING (rating)
    ORDER BY rating DESC, player_id DESC
"""
# Bans and erasures are not in the log, so they hide a row here and leave a gap in the ranks.
_ON_BOARD = """
    SELECT * FROM {schema}.standings
    WHERE pool = $1 AND season = $2 AND (SELECT banned_at IS NULL FROM players WHERE id = player_id)
"""
_PAGE = _RANKED.format(
    page=f"{_ON_BOARD} AND (rating, player_id) < ($3, $4)"
    " ORDER BY rating DESC, player_id DESC LIMIT $5"
)
_OF_PLAYER = _RANKED.format(page=f"{_ON_BOARD} AND player_id = $3")
_CHANGES = "SELECT game_id, player_id, pool, at, rating_before, rating_after FROM {schema}.changes"
_HISTORY = f"""
    {_CHANGES} WHERE player_id = $1 AND pool = coalesce($2, pool) ORDER BY position DESC LIMIT $3
"""
# Steps from one season to the next through the index, instead of reading every row.
_SEASONS = f"""
    WITH RECURSIVE seasons (season) AS (
        VALUES ('{ALL_TIME}')
        UNION ALL
        SELECT (
            SELECT max(season) FROM {{schema}}.spread WHERE pool = $1 AND season < seasons.season
        )
        FROM seasons WHERE season IS NOT NULL
    )
    SELECT season FROM seasons WHERE season <> '{ALL_TIME}'
"""


class RatingTables:
    def __init__(self, database: Database, schema: str) -> None:
        self._database = database
        self._schema = schema

    async def page(self, board: Leaderboard, below: SortKey, limit: int) -> list[Standing]:
        return list(map(_standing, await self._fetch(_PAGE, *board, *below, limit)))

    async def standing(self, board: Leaderboard, player: str) -> Standing | None:
        rows = await self._fetch(_OF_PLAYER, *board, player)
        return _standing(rows[0]) if rows else None

    async def changes_in(self, game_ids: Sequence[str]) -> list[Change]:
        rows = await self._fetch(f"{_CHANGES} WHERE game_id = ANY($1::uuid[])", game_ids)
        return [Change(*row) for row in rows]

    async def withheld_among(self, game_ids: Sequence[str]) -> dict[str, Withheld]:
        statement = "SELECT game_id, cause FROM withheld_ratings WHERE game_id = ANY($1::uuid[])"
        return {game: Withheld(cause) for game, cause in await self._fetch(statement, game_ids)}

    async def history(self, player: str, pool: str | None, limit: int | None) -> list[Change]:
        """Newest first."""
        return [Change(*row) for row in await self._fetch(_HISTORY, player, pool, limit)]

    async def seasons(self, pool: str) -> list[str]:
        """Newest first."""
        return [season for (season,) in await self._fetch(_SEASONS, pool)]

    async def _fetch(self, statement: str, *arguments: object) -> list[Row]:
        return await self._database.fetch(statement.format(schema=self._schema), *arguments)


def _standing(row: Row) -> Standing:
    return Standing(row["rank"], row["player_id"], json.decode(row["skill"], type=Skill))
