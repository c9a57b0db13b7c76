"""A few counts that say how busy the whole site is."""

from datetime import timedelta
from typing import NamedTuple

from infra.postgres.database import Database
from infra.stores.replicas import SILENCE

_COUNTS = """
    SELECT
        (SELECT count(*) FROM replicas WHERE seen_at >= now() - $1::interval),
        (SELECT count(*) FROM {schema}.games WHERE status = 'OPEN'),
        (SELECT count(*) FROM {schema}.games WHERE status = 'PLAYING'),
        (SELECT count(*) FROM tickets WHERE game_id IS NULL AND present_until > now()),
        (SELECT count(*) FROM players WHERE NOT is_bot AND created_at > now() - $2::interval)
"""


class SiteCounts(NamedTuple):
    replicas: int
    open_tables: int
    games_in_play: int
    players_in_queue: int
    new_players: int


async def site_counts(database: Database, game_list_schema: str, new_for: timedelta) -> SiteCounts:
    (row,) = await database.fetch(_COUNTS.format(schema=game_list_schema), SILENCE, new_for)
    return SiteCounts(*row)
