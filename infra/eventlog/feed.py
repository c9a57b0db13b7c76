"""One order, across games, of the commands that projections fold."""

from collections.abc import Sequence

from msgspec import Struct, json

from infra.eventlog.event_store import COLUMNS_AFTER_ID, Record
from infra.postgres.database import Connection, Database

AUDIT_SECONDS = 3600

_READ = f"""
    SELECT position, game_id, {COLUMNS_AFTER_ID}
    FROM (SELECT * FROM feed WHERE position > $1 ORDER BY position LIMIT $2) AS page
    JOIN commands USING (game_id, previous_version)
    ORDER BY position
"""
_POSITION_AND_HEAD = """
    SELECT
        coalesce((SELECT position FROM checkpoints WHERE projection = $1), 0),
        advance_whole_feed(),
        (SELECT max(position) FROM deferred_entries WHERE projection = $1)
"""

_FAULTS = """
    SELECT format('The feed has a gap before position %s.', position)
    FROM (SELECT position, lag(position, 1, 0::bigint) OVER (ORDER BY position) FROM feed) AS steps
    WHERE position <> lag + 1
    UNION ALL
    SELECT format('Game %s, version %s: the feed names a command that the log lacks.',
        game_id, previous_version + 1)
    FROM feed LEFT JOIN commands USING (game_id, previous_version) WHERE version IS NULL
    UNION ALL
    SELECT format('Game %s, version %s: the feed lacks this command.',
        game_id, previous_version + 1)
    FROM (
        SELECT game_id, previous_version FROM commands WHERE events @> ANY($1::jsonb[])
        EXCEPT SELECT game_id, previous_version FROM feed
        EXCEPT SELECT game_id, previous_version FROM feed_pending
    ) AS lacking
"""


class FeedEntry(Struct, frozen=True):
    position: int
    record: Record


async def advance_feed(database: Database) -> int:
    """Gives a position to every command committed so far, and returns the last position."""
    position: int = await database.fetch_value("SELECT advance_whole_feed()")
    return position


async def advance_feed_for(database: Database, projection: str) -> tuple[int, int, int | None]:
    """The projection's own position, the feed's last, and the last that it has deferred."""
    ((position, head, deferred),) = await database.fetch(_POSITION_AND_HEAD, projection)
    return position, head, deferred


async def read_feed(connection: Connection, after: int, limit: int) -> list[FeedEntry]:
    rows = await connection.fetch(_READ, after, limit)
    return [FeedEntry(position, Record(*record)) for position, *record in rows]


async def feed_faults(database: Database, milestones: Sequence[str]) -> list[str]:
    """Where the feed and the log disagree. `milestones` are the tags that belong in the feed."""
    patterns = [json.encode([{"type": tag}]) for tag in milestones]
    async with database.connection(AUDIT_SECONDS) as connection:
        return [fault for (fault,) in await connection.fetch(_FAULTS, patterns)]
