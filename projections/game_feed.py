"""Reads the starts and ends of games from the feed, as far as the list of games has folded it."""

from datetime import datetime
from typing import NamedTuple

from msgspec import Struct

from infra.postgres.database import Database

_HEAD = """
    SELECT position, at FROM feed JOIN commands USING (game_id, previous_version)
    WHERE position = coalesce($1, (SELECT position FROM checkpoints WHERE projection = 'game_list'))
"""
_READ = """
    SELECT feed.position, happening.is_end, at, game_id, kind, is_public, members, past_and_present,
        tournament
    FROM feed
    JOIN {schema}.games USING (game_id)
    JOIN commands USING (game_id, previous_version)
    CROSS JOIN LATERAL (
        SELECT false WHERE events @> '[{{"type": "GameStarted"}}]'
        UNION ALL SELECT true WHERE events -> -1 ->> 'type' IN ('GameFinished', 'GameAborted')
    ) AS happening (is_end)
    LEFT JOIN LATERAL (
        SELECT events -> 0 -> 'organizer' ->> 'id' FROM commands AS opening
        WHERE feed.is_newer AND opening.game_id = feed.game_id AND opening.previous_version = 0
            AND events -> 0 -> 'organizer' ->> 'kind' = 'TOURNAMENT'
    ) AS organizer (tournament) ON true
    WHERE feed.position BETWEEN $1 AND $3 AND (feed.position, happening.is_end) > ($1, $2) {tests}
    ORDER BY feed.position, happening.is_end LIMIT $4
"""


class Place(NamedTuple):
    """In the feed. One command can both start and end a game."""

    position: int
    is_end: bool = True


class FeedRow(NamedTuple):
    place: Place
    at: datetime
    game_id: str
    kind: str
    is_public: bool
    members: list[str]
    past_and_present: list[str]
    tournament: str | None


class FeedFilter(Struct, frozen=True):
    kind: str | None = None
    game_id: str | None = None
    player: str | None = None
    tournament: str | None = None
    viewer: str | None = None
    sees_private: bool = False  # even those of which the viewer is no member

    def admits(self, row: FeedRow) -> bool:
        """The same as `GameFeed.read` tests in SQL."""
        return (
            (row.is_public or self.sees_private or self.viewer in row.members)
            and self.kind in (None, row.kind)
            and self.game_id in (None, row.game_id)
            and self.player in (None, *row.past_and_present)
            and self.tournament in (None, row.tournament)
        )


class GameFeed:
    def __init__(self, database: Database, game_list_schema: str) -> None:
        self._database = database
        self._schema = game_list_schema

    async def time_at(self, position: int | None) -> tuple[int, datetime | None]:
        """That position, or the last that can be read, with the time of its command."""
        rows = await self._database.fetch(_HEAD, position)
        return (rows[0]["position"], rows[0]["at"]) if rows else (position or 0, None)

    async def read(
        self, wanted: FeedFilter, after: Place, through: int, limit: int
    ) -> list[FeedRow]:
        # A statement for each combination, so that each gets the plan that suits it.
        optional = {
            "kind = ${}": wanted.kind,
            "game_id = ${}": wanted.game_id,
            "past_and_present @> ARRAY[${}::uuid]": wanted.player,
            "feed.is_newer AND tournament = ${}": wanted.tournament,
        }
        given = {test: value for test, value in optional.items() if value is not None}
        if not wanted.sees_private:
            given["(is_public OR ${}::uuid = ANY(members))"] = wanted.viewer  # type: ignore[assignment]
        tests = "".join(f" AND {test.format(number)}" for number, test in enumerate(given, start=5))
        statement = _READ.format(schema=self._schema, tests=tests)
        rows = await self._database.fetch(statement, *after, through, limit, *given.values())
        return [FeedRow(Place(position, is_end), *rest) for position, is_end, *rest in rows]
