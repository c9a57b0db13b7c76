"""What the server, its stores and the load generator use of the machine."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from time import perf_counter

import psutil

from bench.report import Figures
from bench.storage import Storage

MEBIBYTE = 2**20


class Meter:
    """Runs from when it is made."""

    def __init__(self, server: Sequence[psutil.Process], storage: Storage) -> None:
        self._parts = {
            "server": server,
            "postgres": [storage.postgres],
            "redis": [storage.redis],
        }
        self._before = self._cpu_seconds()
        self._began = perf_counter()

    def read(self, done: int, unit: str, units: str) -> Figures:
        """The rate of what was done, and its cost."""
        rate, percents = done / (perf_counter() - self._began), self.cpu_percents()
        return {
            f"{units}_per_second": rate,
            f"server_cpu_per_{unit}_us": 1e4 * percents["server_cpu_percent"] / rate,
            **percents,
        }

    def cpu_percents(self) -> Figures:
        """Of one core."""
        elapsed = perf_counter() - self._began
        return {
            f"{part}_cpu_percent": 100 * (now - self._before[part]) / elapsed
            for part, now in self._cpu_seconds().items()
        }

    def _cpu_seconds(self) -> dict[str, float]:
        generator = psutil.Process().cpu_times()
        parts = {part: _with_children(processes) for part, processes in self._parts.items()}
        return parts | {"generator": generator.user + generator.system}


def _with_children(processes: Iterable[psutil.Process]) -> float:
    total = 0.0
    for parent in processes:
        for process in (parent, *parent.children(recursive=True)):
            with suppress(psutil.NoSuchProcess):
                times = process.cpu_times()
                total += times.user + times.system + times.children_user + times.children_system
    return total


def resident_bytes(processes: Iterable[psutil.Process]) -> int:
    return sum(process.memory_info().rss for process in processes)
