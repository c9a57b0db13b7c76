"""Counts the games in which one player held every seat, as children who share a device do.

The table of counts has each of them as a win. Release 1 folds and verifies that same table, so
its rows stay as they are, and these games are counted from the list of games when asked for.
"""

from msgspec import json

from infra.postgres.database import Database
from projections.statistics.reading import Selection

# Only a private game gives a player a second seat. A finished game last changed when it ended.
_COUNT = """
    SELECT count(*) FROM {schema}.games
    WHERE members @> ARRAY[$1::uuid] AND status = 'FINISHED' AND NOT is_public
        AND (changed_at AT TIME ZONE 'UTC')::date BETWEEN $2 AND $3
        AND NOT EXISTS (SELECT FROM jsonb_each_text(seats) WHERE value <> $1::uuid::text)
        AND ($4 OR NOT EXISTS (SELECT FROM players WHERE id = $1 AND is_bot))
        AND (
            SELECT events -> 0 -> 'options' @> $5 AND NOT (
                events -> 0 @> '{{"terms": {{"seeded": true}}}}'
                OR events -> 0 @> '{{"organizer": {{"kind": "LESSON"}}}}'
            )
            FROM commands
            WHERE commands.game_id = games.game_id AND previous_version = 0
        )
"""


class OnePlayerGames:
    def __init__(self, database: Database, game_list_schema: str) -> None:
        self._database = database
        self._count = _COUNT.format(schema=game_list_schema)

    async def count(self, player: str, selection: Selection) -> int:
        count: int = await self._database.fetch_value(
            self._count, player, *selection.days, selection.bots, json.encode(selection.options)
        )
        return count
