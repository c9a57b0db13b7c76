"""Which streams need the server now, and how long it was down."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

from infra.postgres.database import Database

_CLAIM = "SELECT * FROM claim_due_streams($1, $2, $3, $4)"
_TIME_LOST = """
    SELECT coalesce(sum(ended_at - greatest(began_at, $1)), '0')
    FROM outages WHERE ended_at > $1 AND began_at < $2
"""
# A timer whose command keeps failing is leased again and again, so the log is asked.
_OVERDUE = """
    SELECT count(*) FROM timers
    WHERE due_at < $1::timestamptz + $2::interval AND $1::timestamptz - $2::interval > (
        SELECT last.due_at FROM all_commands AS last
        WHERE last.stream_id = timers.game_id ORDER BY previous_version DESC LIMIT 1
    )
"""
_LONG_GAPS = """
    SELECT coalesce(sum(ended_at - began_at), '0')
    FROM outages WHERE ended_at > $1 AND ended_at - began_at > interval '1 hour'
"""
_LOCK = "SELECT FROM timers WHERE game_id = $1 FOR UPDATE"
_POSTPONE = """
    UPDATE timers SET due_at = $3
    WHERE game_id = $1
        AND NOT EXISTS (SELECT FROM all_commands WHERE stream_id = $1 AND previous_version = $2)
"""


class DueStream(NamedTuple):
    stream_type: str
    stream_id: str


class Timers:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def claim(
        self, stream_types: Sequence[str], now: datetime, lease: timedelta, most: int
    ) -> list[DueStream]:
        """No replica is given the same stream again until the lease is over."""
        rows = await self._database.fetch(_CLAIM, stream_types, now, lease, most)
        return [DueStream(*row) for row in rows]

    async def overdue(self, now: datetime, by: timedelta) -> int:
        """How many streams have waited that long, which must be longer than a lease."""
        count: int = await self._database.fetch_value(_OVERDUE, now, by)
        return count

    async def time_lost(self, since: datetime, deadline: datetime) -> timedelta:
        """How much time after `since` was lost to outages that began before the deadline."""
        lost: timedelta = await self._database.fetch_value(_TIME_LOST, since, deadline)
        return lost

    async def long_gaps(self, ended_after: datetime) -> timedelta:
        """How long the outages of over an hour have lasted in all."""
        lasted: timedelta = await self._database.fetch_value(_LONG_GAPS, ended_after)
        return lasted

    async def postpone(self, stream_id: str, version: int, until: datetime) -> None:
        """Unless the stream has gone beyond that version, and so has set its timer itself."""
        async with self._database.transaction() as transaction:
            # An append takes this lock too, so it either shows in the next statement or follows it.
            await transaction.execute(_LOCK, stream_id)
            await transaction.execute(_POSTPONE, stream_id, version, until)
