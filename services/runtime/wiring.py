"""Builds what every other capability stands on."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from typing import NamedTuple

from infra.postgres import database
from infra.postgres.clock import DatabaseClock
from infra.postgres.database import Database
from infra.redis import bus, client
from infra.redis.bus import Bus
from infra.redis.client import RedisClient
from infra.redis.counters import Counters
from infra.redis.presence_counts import PresenceCounts
from infra.settings import Settings
from services.runtime.health import Health
from services.runtime.overload import LoadShedder
from services.runtime.pacing import Pacer
from services.runtime.rate_limits import RateLimiter
from services.runtime.rollout import Rollout
from services.runtime.storage import Storage, heavy_reads, storage

Job = Callable[[], Awaitable[None]]


class Backends(NamedTuple):
    storage: Storage
    appending: Database  # apart, so that a move never waits behind queries
    standby: Database
    bus: Bus
    redis: RedisClient


class RuntimeServices:
    def __init__(self, settings: Settings, backends: Backends, clock: DatabaseClock) -> None:
        self.settings = settings
        self.clock = clock
        self.storage, self.appending, self.standby, self.bus, self.redis = backends
        self.database = self.storage.database
        runners = list(self.storage.runners.values())

        counters = Counters(self.redis)
        self.limiter = RateLimiter(counters, settings)
        self.load = LoadShedder(settings)
        self.pacer = Pacer()
        self.presence_counts = PresenceCounts(self.redis, clock)
        self.rollout = Rollout(self.database, self.bus, clock)
        self.health = Health(self.database, self.bus, runners, clock)

        self.write_jobs: list[Job] = [self.bus.run, self.rollout.run, clock.run]
        self.jobs: list[Job] = [
            counters.run,
            self.load.run,
            self.health.run,
            self.presence_counts.run,
            *(runner.run for runner in runners),
        ]


@asynccontextmanager
async def connected(settings: Settings) -> AsyncIterator[RuntimeServices]:
    url = settings.database_url
    async with (
        storage(settings) as stored,
        database.connect_apart(url, 1, stored.database.kept_statements) as appending,
        heavy_reads(settings, is_needed=False) as standby,
        bus.connect(settings.redis_url) as messages,
        client.connect(settings.redis_url) as redis,
    ):
        clock = await DatabaseClock.synced_with(stored.database)
        yield RuntimeServices(
            settings, Backends(stored, appending, standby, messages, redis), clock
        )
