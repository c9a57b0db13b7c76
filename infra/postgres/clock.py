"""The time, which is Postgres's on every replica. This machine's own clock decides nothing."""

import asyncio
import time
from contextlib import suppress
from datetime import UTC, datetime
from typing import NamedTuple, Self

import structlog

from infra.errors import Unavailable
from infra.monitoring import metrics
from infra.postgres.database import Database

log = structlog.get_logger()

SYNC_SECONDS = 1.0
TOLERATED_SECONDS = 2.0  # is_database_time() in SQL has the same figure
JUMP_PATIENCE_SECONDS = 30.0
KEEP_TIME_SECONDS = 120  # after a long gap, it renews tokens

# Setting the date moves neither, and both go on while a laptop sleeps.
_UPTIME = getattr(time, "CLOCK_BOOTTIME", time.CLOCK_MONOTONIC)

_IS_FOLLOWED = "SELECT abs(extract(epoch FROM at - now())) < 1 FROM heartbeat"


class Skew(NamedTuple):
    seconds: float  # by which this machine's clock was ahead
    seen_at: datetime


class _Bounds(NamedTuple):
    """Of the offset: Postgres read its clock at some moment of the round trip."""

    least: float
    most: float


class DatabaseClock:
    """Adds an offset to this machine's uptime, so telling the time costs no statement."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._offset = 0.0
        self._jumped_at: float | None = None
        self._is_skewed = False
        self.last_skew: Skew | None = None

    @classmethod
    async def synced_with(cls, database: Database) -> Self:
        clock = cls(database)
        await clock._jump_to((await clock._measure()).least)
        await clock.sync()
        return clock

    def now(self) -> datetime:
        return datetime.fromtimestamp(_uptime() + self._offset, UTC)

    async def confirm(self) -> bool:
        """Whether Postgres has this time too. If so, any gap before it has been made up for."""
        async with self._database.connection(KEEP_TIME_SECONDS) as connection:
            return bool(await connection.fetchval("SELECT keep_time($1)", self.now()))

    async def run(self) -> None:
        while True:
            await asyncio.sleep(SYNC_SECONDS)
            with suppress(Unavailable):
                await self.sync()

    async def sync(self) -> None:
        bounds = await self._measure()
        # The least change that fits, so a slow round trip changes nothing.
        offset = min(max(self._offset, bounds.least), bounds.most)
        if abs(offset - self._offset) <= TOLERATED_SECONDS:
            self._offset, self._jumped_at = offset, None
        else:
            await self._follow_jump(offset)
        self._note_skew()

    async def _follow_jump(self, offset: float) -> None:
        """Only if it lasts, so that a passing mistake leaves no wrong date in the log; or if a
        replica that started meanwhile goes by it, as there must not be two times."""
        seconds = round(offset - self._offset, 1)
        if self._jumped_at is None:
            self._jumped_at = _uptime()
            log.warning("Postgres's clock has jumped; turn clocks wait", seconds_ahead=seconds)
        has_lasted = _uptime() - self._jumped_at >= JUMP_PATIENCE_SECONDS
        if has_lasted or await self._database.fetch_value(_IS_FOLLOWED):
            await self._jump_to(offset)
            log.warning("Going by Postgres's new time", seconds_ahead=seconds)

    async def _jump_to(self, offset: float) -> None:
        """The gap goes on record first, so that nothing is seen to expire because of it."""
        async with self._database.connection(KEEP_TIME_SECONDS) as connection:
            await connection.execute("SELECT keep_time(clock_timestamp())")
        self._offset, self._jumped_at = offset, None

    async def _measure(self) -> _Bounds:
        async with self._database.connection() as connection:
            sent = _uptime()
            theirs = await connection.fetchval("SELECT extract(epoch FROM now())::float8")
            return _Bounds(theirs - _uptime(), theirs - sent)

    def _note_skew(self) -> None:
        now = self.now()
        seconds = round(time.time() - now.timestamp(), 1)
        metrics.CLOCK_SKEW.set(abs(seconds))
        was_skewed, self._is_skewed = self._is_skewed, abs(seconds) > TOLERATED_SECONDS
        if self._is_skewed:
            self.last_skew = Skew(seconds, now)
        if self._is_skewed and not was_skewed:
            log.warning("Clock skew: going by Postgres, not this machine", seconds_ahead=seconds)
        elif was_skewed and not self._is_skewed:
            log.info("This machine's clock is right again")


def _uptime() -> float:
    return time.clock_gettime(_UPTIME)
