"""Does each fault to the cluster, and mends it."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from typing import NamedTuple

from redis.asyncio import Redis

from faults.checks.losses import Losses
from faults.clients.conditions import Conditions
from faults.clients.flood import flood
from faults.cluster.clocks import SettableClock
from faults.cluster.link import Link
from faults.cluster.replica import Replica
from faults.cluster.servers import Cluster, crash, start
from faults.failover import fail_over
from faults.plan import Blow, Fault
from infra.embedded.server import Server
from releases import Installation

ANSWERS_TO_CLIENTS = 50
ANSWERS_TO_REPLICAS = 10
DROPPING_SECONDS = 30
POLL_SECONDS = 0.05

# The actor in a row that is being appended. Postgres answers that statement after it commits.
APPEND_MARKER = b'{"type":"person"'


class Strike(NamedTuple):
    """A blow that has landed."""

    fault: Fault
    replica: int  # the busiest then, which is the one that is harmed
    began_at: float
    ended_at: float
    was_alone: bool


class Injector:
    def __init__(self, cluster: Cluster, conditions: Conditions) -> None:
        self._cluster = cluster
        self._conditions = conditions
        self._tried: set[Fault] = set()
        self.strikes: list[Strike] = []
        self.losses = Losses()

    def never_landed(self) -> list[Fault]:
        return sorted(self._tried - {strike.fault for strike in self.strikes})

    async def strike(self, blows: tuple[Blow, ...]) -> None:
        """Returns once all is mended."""
        async with asyncio.TaskGroup() as tasks:
            for blow in blows:
                tasks.create_task(self._strike(blow, is_alone=len(blows) == 1))

    async def _strike(self, blow: Blow, *, is_alone: bool) -> None:
        self._tried.add(blow.fault)
        replicas = self._cluster.replicas
        # Clients leave a replica that is harmed, so one drawn by lot would often have none.
        busiest = max(replicas, key=Replica.open_files)
        began_at, has_landed = time.monotonic(), True
        match blow.fault:
            case Fault.REPLICA_KILLED:
                await busiest.kill()
                await asyncio.sleep(blow.seconds)
                await busiest.start()
            case Fault.REPLICA_FROZEN:
                with busiest.frozen():
                    await asyncio.sleep(blow.seconds)
            case Fault.REPLICA_CLOCK_WRONG:
                await _set_wrong(busiest.clock, blow)
            case Fault.POSTGRES_FAILED_OVER:
                has_landed = await fail_over(self._cluster, blow.seconds, self.losses)
            case Fault.CLIENT_FLOOD:
                has_landed = await flood(self._conditions)
            case Fault.POSTGRES_ANSWERS_DROPPED:
                has_landed = await self._drop_answers_to_replicas()
            case Fault.CLIENT_ANSWERS_DROPPED:
                has_landed = await self._drop_answers_to_clients()
            case _:
                await _HARM[blow.fault](self._cluster, blow)
        if has_landed:
            number = replicas.index(busiest)
            self.strikes.append(Strike(blow.fault, number, began_at, time.monotonic(), is_alone))

    async def _drop_answers_to_replicas(self) -> bool:
        link = self._cluster.to_postgres
        before = link.answers_dropped
        with link.dropping_answers_to(APPEND_MARKER):
            await _wait_until(lambda: link.answers_dropped >= before + ANSWERS_TO_REPLICAS)
        return link.answers_dropped > before

    async def _drop_answers_to_clients(self) -> bool:
        conditions = self._conditions
        conditions.answers_to_drop = ANSWERS_TO_CLIENTS
        await _wait_until(lambda: conditions.answers_to_drop == 0)
        left, conditions.answers_to_drop = conditions.answers_to_drop, 0
        return left < ANSWERS_TO_CLIENTS


async def _restart_each_replica(cluster: Cluster, release: Installation | None = None) -> None:
    for replica in cluster.replicas:
        await replica.stop()
        replica.release = release
        await replica.start()


async def _upgrade(cluster: Cluster, _: Blow) -> None:
    """From the last release. If an earlier blow has left that, it rolls back first."""
    if not any(replica.release for replica in cluster.replicas):
        for replica in cluster.replicas:
            if replica.clock:  # release 1 goes by its own
                replica.clock.set(0)
        await _restart_each_replica(cluster, cluster.last_release)
    await _restart_each_replica(cluster)


async def _set_wrong(clock: SettableClock | None, blow: Blow) -> None:
    assert clock
    clock.set(blow.clock_error)
    await asyncio.sleep(blow.seconds)
    if not blow.lasts:
        clock.set(0)


async def _crash(server: Server, blow: Blow) -> None:
    crash(server)
    try:
        await asyncio.sleep(blow.seconds)
    finally:  # even if the run is ending, as only a start frees a dead Postgres's shared memory
        await start(server)


async def _cut(link: Link, blow: Blow) -> None:
    with link.cut():
        await asyncio.sleep(blow.seconds)


async def _flush_redis(cluster: Cluster, _: Blow) -> None:
    async with Redis.from_url(cluster.redis.url) as redis:
        await redis.flushall()


async def _wait_until(is_done: Callable[[], bool]) -> None:
    deadline = time.monotonic() + DROPPING_SECONDS
    while not is_done() and time.monotonic() < deadline:  # noqa: ASYNC110 (it watches a counter)
        await asyncio.sleep(POLL_SECONDS)


_HARM: dict[Fault, Callable[[Cluster, Blow], Awaitable[None]]] = {
    Fault.ROLLING_RESTART: lambda cluster, _: _restart_each_replica(cluster),
    Fault.ROLLING_UPGRADE: _upgrade,
    Fault.POSTGRES_CLOCK_WRONG: lambda cluster, blow: _set_wrong(cluster.postgres_clock, blow),
    Fault.POSTGRES_CRASHED: lambda cluster, blow: _crash(cluster.postgres, blow),
    Fault.POSTGRES_CUT: lambda cluster, blow: _cut(cluster.to_postgres, blow),
    Fault.REDIS_KILLED: lambda cluster, blow: _crash(cluster.redis, blow),
    Fault.REDIS_FLUSHED: _flush_redis,
    Fault.REDIS_CUT: lambda cluster, blow: _cut(cluster.to_redis, blow),
}
