"""Which games need the server now, and when it was away."""

from datetime import datetime, timedelta

from infra.postgres.database import Database

_TIME_LOST = """
    SELECT coalesce(sum(ended_at - greatest(began_at, $1)), '0')
    FROM outages WHERE ended_at > $1 AND began_at < $2
"""
# A timer whose command keeps failing is leased again and again, so the log is asked.
_OVERDUE = """
    SELECT count(*) FROM timers
    WHERE due_at < $1::timestamptz + $2::interval AND $1::timestamptz - $2::interval > (
        SELECT last.due_at FROM commands AS last
        WHERE last.game_id = timers.game_id ORDER BY previous_version DESC LIMIT 1
    )
"""

_LONG_GAPS = """
    SELECT coalesce(sum(ended_at - began_at), '0')
    FROM outages WHERE ended_at > $1 AND ended_at - began_at > interval '1 hour'
"""
_POSTPONE = """
    UPDATE timers SET due_at = $3
    WHERE game_id = $1
        AND NOT EXISTS (SELECT FROM commands WHERE game_id = $1 AND previous_version = $2)
"""


class Timers:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def claim(self, now: datetime, lease: timedelta, most: int) -> list[str]:
        """Games that are due. No replica is given the same again until the lease is over."""
        rows = await self._database.fetch("SELECT claim_due_games($1, $2, $3)", now, lease, most)
        return [game_id for (game_id,) in rows]

    async def overdue(self, now: datetime, by: timedelta) -> int:
        """How many games have waited that long, which must be longer than a lease."""
        count: int = await self._database.fetch_value(_OVERDUE, now, by)
        return count

    async def time_lost(self, since: datetime, deadline: datetime) -> timedelta:
        """To the outages that a clock ran into."""
        lost: timedelta = await self._database.fetch_value(_TIME_LOST, since, deadline)
        return lost

    async def long_gaps(self, ended_after: datetime) -> timedelta:
        """How long the outages of over an hour have lasted in all."""
        lasted: timedelta = await self._database.fetch_value(_LONG_GAPS, ended_after)
        return lasted

    async def postpone(self, game_id: str, version: int, until: datetime) -> None:
        """Unless the game has gone beyond that version, and so has set its timer itself."""
        async with self._database.transaction() as transaction:
            # An append takes this lock too, so it either shows in the next statement or follows it.
            await transaction.execute("SELECT FROM timers WHERE game_id = $1 FOR UPDATE", game_id)
            await transaction.execute(_POSTPONE, game_id, version, until)
