"""Three replicas, on a Postgres and a Redis that they reach through links."""

import asyncio
from collections.abc import AsyncIterator, Mapping
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote

import psutil

from faults.cluster.clocks import SettableClock
from faults.cluster.link import Link
from faults.cluster.replica import Replica, environment_with
from faults.errors import CannotRun
from infra.embedded import Postgres, Redis
from infra.embedded.server import Server
from infra.settings import read_settings
from releases import Installation

REPLICAS = 3


@dataclass
class Cluster:
    folder: Path
    postgres: Postgres  # a failover replaces it
    redis: Redis
    to_postgres: Link
    to_redis: Link
    replicas: list[Replica]
    postgres_clock: SettableClock | None
    last_release: Installation | None


@asynccontextmanager
async def running_cluster(
    folder: Path, tuning: Mapping[str, str], *, sets_clocks: bool, release: Installation | None
) -> AsyncIterator[Cluster]:
    """The replicas begin on `release`, if one is given."""
    settings = read_settings(environment_with({"TABLEE_DATA_DIR": str(folder)}))
    # In a thread, as a download runs an event loop of its own.
    postgres = await asyncio.to_thread(Postgres, settings)
    redis = await asyncio.to_thread(Redis, settings)
    links = folder / "links"
    links.mkdir(mode=0o700)  # whoever reaches these sockets is trusted
    to_postgres = Link(links / postgres.socket.name, postgres.socket)
    to_redis = Link(links / redis.socket.name, redis.socket)
    variables = {
        "DATABASE_URL": postgres.url.replace(quote(str(postgres.socket.parent)), quote(str(links))),
        "REDIS_URL": f"unix://{to_redis.entrance}",
        "TABLEE_TRUSTED_PROXIES": "127.0.0.1",  # so that clients can name their addresses
        **tuning,
    }

    def clock(name: str) -> SettableClock | None:
        return SettableClock(folder, name) if sets_clocks else None

    names = [f"replica-{number}" for number in range(REPLICAS)]
    replicas = [Replica(variables, folder / f"{name}.log", clock(name)) for name in names]
    cluster = Cluster(
        folder, postgres, redis, to_postgres, to_redis, replicas, clock("postgres"), release
    )
    if cluster.postgres_clock:
        cluster.postgres_clock.give_to(postgres)

    async with AsyncExitStack() as running:
        running.callback(lambda: cluster.postgres.stop())
        running.callback(redis.stop)
        for server, link in ((postgres, to_postgres), (redis, to_redis)):
            await start(server)
            await running.enter_async_context(link.opened())
        async with asyncio.TaskGroup() as starting:
            for replica in replicas:
                replica.release = release
                running.push_async_callback(replica.kill)
                starting.create_task(replica.start())
        yield cluster


async def start(server: Server) -> None:
    """Is never left half done, or the server could come up after it has been told to stop."""
    starting = asyncio.ensure_future(asyncio.to_thread(server.start))
    try:
        await asyncio.shield(starting)
    finally:
        await asyncio.wait([starting])


def crash(server: Server) -> None:
    """`kill -9` for the server and all its workers."""
    pid = server.pid()
    if pid is None:
        raise CannotRun(f"{server.name} has died by itself. See {server.log_file}.")
    main = psutil.Process(pid)
    main.suspend()  # so that it starts no worker while they are listed
    for process in (*main.children(), main):
        with suppress(psutil.NoSuchProcess):
            process.kill()
