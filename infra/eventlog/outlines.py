"""Reads the few commands of a game that say who plays it and how it stands, and not its moves."""

from collections.abc import Iterator, Sequence

from infra.eventlog.event_store import COLUMNS_AFTER_ID, Record
from infra.postgres.database import Database

_READ = f"""
    SELECT game_id, {COLUMNS_AFTER_ID}
    FROM (
        SELECT game_id, previous_version FROM feed WHERE game_id = ANY($1::uuid[])
        UNION SELECT game_id, previous_version FROM feed_pending WHERE game_id = ANY($1)
        UNION SELECT id, (SELECT max(previous_version) FROM commands WHERE game_id = id)
        FROM unnest($1) AS id
    ) AS wanted,
    LATERAL (
        SELECT {COLUMNS_AFTER_ID.removeprefix("previous_version, ")} FROM commands
        WHERE game_id = wanted.game_id AND previous_version = wanted.previous_version
        LIMIT 1  -- keeps the planner on the index
    ) AS command
    ORDER BY previous_version
"""


class OutlineStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def read(self, game_ids: Sequence[str]) -> Iterator[Record]:
        """Each game's milestones and its last command, in order."""
        return (Record(*row) for row in await self._database.fetch(_READ, game_ids))
