"""Starts a server again when it dies."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import BinaryIO

import structlog

from infra.embedded.locks import exclusively
from infra.embedded.server import Server
from infra.errors import StartupError

CHECK_SECONDS = 0.5
RETRY_SECONDS = 3

log = structlog.get_logger()


@contextmanager
def supervised(server: Server, mutex: BinaryIO) -> Iterator[None]:
    """Every user of a server watches it, since the one that started it may leave first."""
    leaving = threading.Event()
    watcher = threading.Thread(
        target=_watch, args=(server, mutex, leaving), name=f"{server.name} watcher", daemon=True
    )
    try:
        watcher.start()
        yield
    finally:
        leaving.set()
        if watcher.is_alive():
            watcher.join()


def _watch(server: Server, mutex: BinaryIO, leaving: threading.Event) -> None:
    while not leaving.wait(CHECK_SECONDS):
        try:
            _restart(server, mutex)
        except (StartupError, OSError) as error:
            log.error("embedded server did not restart", server=server.name, cause=str(error))
            leaving.wait(RETRY_SECONDS)


def _restart(server: Server, mutex: BinaryIO) -> None:
    with exclusively(mutex):
        if server.pid() is None:
            log.warning("embedded server died", server=server.name, log=str(server.log_file))
            server.start()
            log.info("embedded server restarted", server=server.name, pid=server.pid())
