"""What Prometheus is told. Workers keep their figures in files, which any of them can add up."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager

from prometheus_client import (
    CollectorRegistry,
    Counter,
    Gauge,
    Histogram,
    disable_created_metrics,
    generate_latest,
    multiprocess,
)

MEDIA_TYPE = "text/plain; version=0.0.4"

_SHARED_FOLDER = "PROMETHEUS_MULTIPROC_DIR"  # read by each worker as it imports the library
_SECONDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5)

disable_created_metrics()  # type: ignore[no-untyped-call]
_registry = CollectorRegistry()


def _counters(name: str, meaning: str, label: str, *values: str) -> dict[str, Counter]:
    """Every series is there from the start, or `rate` would miss its first count."""
    family = Counter(name, meaning, [label], registry=_registry)
    return {value: family.labels(value) for value in values}


def _histogram(name: str, meaning: str, buckets: tuple[float, ...] = _SECONDS) -> Histogram:
    return Histogram(name, meaning, buckets=buckets, registry=_registry)


def _gauge(name: str, meaning: str, of_workers: str, *labels: str) -> Gauge:
    mode = f"live{of_workers}"
    return Gauge(name, meaning, labels, registry=_registry, multiprocess_mode=mode)  # type: ignore[arg-type]


COMMANDS = _counters(
    "tablee_commands_total",
    "Commands of players, bots and clocks.",
    "outcome",
    *("accepted", "repeated", "refused", "unavailable", "failed"),
)
SHED = _counters(
    "tablee_shed_total",
    "What was refused for lack of capacity.",
    "kind",
    *("new_game", "query", "mutation", "connection"),
)
REWOUND_GAMES = Counter(
    "tablee_rewound_games_total", "Games of which the database lost moves.", registry=_registry
)
SUBSCRIPTION_EXECUTIONS = Counter(
    "tablee_subscription_executions_total",
    "Updates built for subscribers. Those who share one count once.",
    registry=_registry,
)
COMMAND_SECONDS = _histogram("tablee_command_seconds", "From a command's arrival to its outcome.")
BATCH_SIZE = _histogram(
    "tablee_append_batch_size", "Commands in one commit.", (1, 2, 5, 10, 20, 50, 100, 200, 500)
)
FANOUT_DELAY = _histogram(
    "tablee_fanout_delay_seconds", "From a replica's having a command to a watcher's socket."
)
LOOP_LAG = _histogram("tablee_event_loop_lag_seconds", "How late the event loop runs a timer.")
SUBSCRIBERS = _gauge("tablee_subscribers", "Open subscriptions.", "sum")
CONNECTIONS = _gauge("tablee_connections", "Open WebSockets and event streams.", "sum")
MEMORY = _gauge("tablee_resident_memory_bytes", "Resident memory of the serving processes.", "sum")
POSTGRES_UP = _gauge("tablee_postgres_up", "1 if Postgres answers.", "min")
REDIS_UP = _gauge("tablee_redis_up", "1 if Redis answers.", "min")
CLOCK_SKEW = _gauge(
    "tablee_clock_skew_seconds", "Between this machine's clock and Postgres's.", "max"
)
OVERDUE_CLOCKS = _gauge("tablee_overdue_clocks", "Games whose clock or bot is 10 s late.", "max")
PROJECTION_LAG = _gauge(
    "tablee_projection_lag_entries", "Entries of the feed not yet folded.", "max", "projection"
)
PROJECTION_FAILED = _gauge(
    "tablee_projection_failed", "1 if the projection has stopped.", "max", "projection"
)


def exposition() -> bytes:
    if _SHARED_FOLDER not in os.environ:
        return generate_latest(_registry)
    of_all_workers = CollectorRegistry()
    multiprocess.MultiProcessCollector(of_all_workers)  # type: ignore[no-untyped-call]
    return generate_latest(of_all_workers)


@contextmanager
def shared_by_workers() -> Iterator[None]:
    """For the process that starts them."""
    with tempfile.TemporaryDirectory(prefix="tablee-metrics-") as folder:
        os.environ[_SHARED_FOLDER] = folder
        try:
            yield
        finally:
            del os.environ[_SHARED_FOLDER]


def forget_worker(pid: int) -> None:
    """Its counts stay in the totals. Its gauges go."""
    multiprocess.mark_process_dead(pid)  # type: ignore[no-untyped-call]
