"""Whether this replica can do its work, for the probes and for Prometheus."""

import asyncio
from collections.abc import Sequence
from datetime import timedelta

import psutil
from msgspec import Struct

from infra.errors import Unavailable
from infra.eventlog import checkpoints
from infra.eventlog.timers import Timers
from infra.monitoring import metrics
from infra.postgres.clock import DatabaseClock
from infra.postgres.database import Database
from infra.redis.bus import Bus
from projections.runner import Runner

SAMPLE_SECONDS = 2.0
OVERDUE_AFTER = timedelta(seconds=10)


class Report(Struct, frozen=True):
    postgres: bool
    redis: bool
    projections: dict[str, bool]
    stopping: bool

    @property
    def is_ready(self) -> bool:
        """Games go on without Redis, and without a projection."""
        return self.postgres and not self.stopping


class Health:
    def __init__(
        self, database: Database, bus: Bus, runners: Sequence[Runner], clock: DatabaseClock
    ) -> None:
        self._database = database
        self._bus = bus
        self._runners = runners
        self._clock = clock
        self.is_stopping = False

    async def report(self) -> Report:
        try:
            postgres = await self._database.fetch_value("SELECT true")
        except Unavailable:
            postgres = False
        projections = {runner.name: not runner.has_failed for runner in self._runners}
        return Report(postgres, self._bus.is_up, projections, self.is_stopping)

    async def run(self) -> None:
        """Samples ahead of time, so that a scrape waits for nothing and covers every worker."""
        while True:
            try:
                await self._sample_postgres()
                metrics.POSTGRES_UP.set(1)
            except Unavailable:
                metrics.POSTGRES_UP.set(0)
            metrics.REDIS_UP.set(self._bus.is_up)
            metrics.MEMORY.set(psutil.Process().memory_info().rss)
            await asyncio.sleep(SAMPLE_SECONDS)

    async def _sample_postgres(self) -> None:
        lags = await checkpoints.lags(self._database)
        for runner in self._runners:
            metrics.PROJECTION_LAG.labels(runner.name).set(lags.get(runner.name, 0))
            metrics.PROJECTION_FAILED.labels(runner.name).set(runner.has_failed)
        overdue = await Timers(self._database).overdue(self._clock.now(), OVERDUE_AFTER)
        metrics.OVERDUE_CLOCKS.set(overdue)
