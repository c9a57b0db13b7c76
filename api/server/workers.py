"""Several serving processes on one port. Each is a replica like any other."""

import multiprocessing
import os
import signal
import socket
import threading
import time
from collections.abc import Callable
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess

import structlog

from api.server import process
from api.server.listener import one_each
from infra.errors import StartupError
from infra.monitoring import metrics
from infra.monitoring.logs import configure_logs
from infra.settings import Settings

log = structlog.get_logger()

RETRY_SECONDS = 1.0

_processes = multiprocessing.get_context("spawn")


@metrics.shared_by_workers()
def supervise(
    count: int, settings: Settings, listener: socket.socket, on_ready: Callable[[], None]
) -> None:
    """Keeps `count` workers running, until a signal handler raises."""
    with one_each(listener, count) as listeners:
        _keep_running(settings, listeners, on_ready)


def _keep_running(
    settings: Settings, listeners: list[socket.socket], on_ready: Callable[[], None]
) -> None:
    """A worker's socket outlives it, so new connections wait there for its replacement."""
    workers: dict[BaseProcess, socket.socket] = {}

    def start(listener: socket.socket) -> Connection:
        report, reporter = _processes.Pipe(duplex=False)
        with reporter:
            worker = _processes.Process(target=_work, args=(settings, listener, reporter))
            worker.start()
        workers[worker] = listener
        return report

    try:
        for report in [start(listener) for listener in listeners]:
            if failure := _failure(report):
                raise StartupError(failure)
        on_ready()
        while True:
            wait([worker.sentinel for worker in workers])
            for worker in [worker for worker in workers if not worker.is_alive()]:
                listener = workers.pop(worker)
                assert worker.pid is not None
                metrics.forget_worker(worker.pid)
                log.warning("A worker has ended and is replaced", status=worker.exitcode)
                if failure := _failure(start(listener)):
                    log.error("A worker cannot start", cause=failure)
                    time.sleep(RETRY_SECONDS)
    finally:
        for worker in workers:
            worker.terminate()
        for worker in workers:
            worker.join()


def _failure(report: Connection) -> str | None:
    """Waits until the worker is ready, or has failed."""
    with report:
        try:
            failure: str | None = report.recv()
        except EOFError:
            return "A worker ended as it started."
    return failure


def _work(settings: Settings, listener: socket.socket, reporter: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the supervisor's to pass on
    configure_logs(settings)
    threading.Thread(target=_stop_with_parent, daemon=True).start()
    try:
        process.serve(settings, listener, on_ready=lambda: reporter.send(None))
    except StartupError as error:
        reporter.send(str(error))


def _stop_with_parent() -> None:
    """After `kill -9` of the supervisor, an orphan would keep the port from the next start."""
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    os.kill(os.getpid(), signal.SIGTERM)
