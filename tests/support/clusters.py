"""Servers that a test may harm, because they are its own."""

import asyncio
import signal
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from urllib.parse import quote

import psutil

from infra.embedded import Postgres, Redis
from infra.settings import read_settings
from tests.support.clients import eventually
from tests.support.servers import Server, enterable_folder, environment_with


@contextmanager
def own(kind, prepare=lambda _server: None):
    """A running `Postgres` or `Redis` that nothing restarts."""
    with enterable_folder() as folder:
        server = kind(read_settings(environment_with(TABLEE_DATA_DIR=folder)))
        prepare(server)
        try:
            server.start()
            yield server
        finally:
            server.stop()


def url_of(*servers):
    """One that names each Postgres."""
    hosts = ",".join(f"{quote(str(server.socket.parent), safe='')}:5432" for server in servers)
    return f"postgresql://tablee@{hosts}/postgres"


class Cluster:
    """Two replicas, on a Postgres and a Redis of their own."""

    def __enter__(self):
        with ExitStack() as running:
            self.postgres = running.enter_context(own(Postgres))
            self.redis = running.enter_context(own(Redis))
            urls = {"DATABASE_URL": self.postgres.url, "REDIS_URL": self.redis.url}
            with ThreadPoolExecutor() as threads:
                self.replicas = list(
                    threads.map(running.enter_context, [Server(**urls), Server(**urls)])
                )
            self._running = running.pop_all()
        return self

    def __exit__(self, *_):
        self._running.close()

    def mend(self):
        self.postgres.start()
        self.redis.start()
        for replica in self.replicas:
            if replica.process.poll() is not None:
                replica.start()


def _signal_family(pid, number):
    parent = psutil.Process(pid)
    parent.send_signal(signal.SIGSTOP)  # so that it has no more children while we list them
    for process in [*parent.children(), parent]:
        with suppress(psutil.NoSuchProcess):
            process.send_signal(number)


async def kill(server):
    """`kill -9` for a Postgres or a Redis, and all its workers."""
    _signal_family(server.pid(), signal.SIGKILL)

    async def is_gone():
        return server.pid() is None

    await eventually(is_gone)


async def restart(server):
    await asyncio.to_thread(server.start)


@contextmanager
def frozen(pid):
    _signal_family(pid, signal.SIGSTOP)
    try:
        yield
    finally:
        _signal_family(pid, signal.SIGCONT)


async def until_ready(http, replica, **expected):
    """Waits until /readyz says that, and returns its response."""

    async def says_so():
        response = await http.get(f"{replica.address}readyz")
        return expected.items() <= response.json().items() and response

    return await eventually(says_so)
