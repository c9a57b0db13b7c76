"""Counts within a window of time, across replicas. Without Redis, each replica counts alone."""

import asyncio
import math
import time
from dataclasses import dataclass
from typing import NamedTuple

from cachetools import LRUCache

from infra.redis.client import RedisClient, RedisCommand

MAX_LOCAL_COUNTS = 100_000
BATCH_SPACING_SECONDS = 0.1


class Count(NamedTuple):
    value: int
    seconds_left: int


@dataclass(slots=True)
class _Window:
    seconds: int
    closes_at: float
    value: int = 0
    unreported: int = 0  # the part of the value that Redis does not have

    def count(self) -> Count:
        return Count(self.value, math.ceil(self.closes_at - time.monotonic()))


class Counters:
    """A window opens with the first addition."""

    def __init__(self, redis: RedisClient) -> None:
        self._redis = redis
        self._windows: LRUCache[str, _Window] = LRUCache(MAX_LOCAL_COUNTS)
        self._to_report: dict[str, _Window] = {}
        self._has_reports = asyncio.Event()

    async def add(self, name: str, amount: int, window_seconds: int) -> Count:
        """Asks Redis, so the count is exact."""
        replies = await self._redis.run(_adding(name, amount, window_seconds, window_seconds))
        if replies is not None:
            return Count(replies[0], max(1, math.ceil(replies[-1] / 1000)))
        window = self._window(name, window_seconds)
        window.value += amount
        return window.count()

    def add_lazily(self, name: str, amount: int, window_seconds: int, batch: int) -> Count:
        """Counts in memory. Once `batch` has built up, `run` exchanges it for the shared count."""
        window = self._window(name, window_seconds)
        window.value += amount
        window.unreported += amount
        if window.unreported >= batch:
            self._to_report[name] = window
            self._has_reports.set()
        return window.count()

    async def run(self) -> None:
        while True:
            await self._has_reports.wait()
            self._has_reports.clear()
            windows, self._to_report = self._to_report, {}
            await self._report(windows)
            await asyncio.sleep(BATCH_SPACING_SECONDS)

    async def _report(self, windows: dict[str, _Window]) -> None:
        now = time.monotonic()
        windows = {name: window for name, window in windows.items() if window.closes_at > now}
        commands: list[RedisCommand] = []
        for name, window in windows.items():
            # Rounded down, or this replica's next window would begin with this one's count.
            commands += _adding(
                name, window.unreported, int(window.closes_at - now), window.seconds
            )
            window.unreported = 0
        if replies := await self._redis.run(commands):
            totals, milliseconds_left = replies[::4], replies[3::4]
            for window, total, left in zip(
                windows.values(), totals, milliseconds_left, strict=True
            ):
                window.value = max(window.value, total + window.unreported)
                window.closes_at = min(window.closes_at, now + left / 1000 + 1)

    def _window(self, name: str, seconds: int) -> _Window:
        now = time.monotonic()
        window = self._windows.get(name)
        if window is None or window.closes_at <= now:
            window = self._windows[name] = _Window(seconds, now + seconds)
        return window


def _adding(name: str, amount: int, seconds_left: int, window_seconds: int) -> list[RedisCommand]:
    key = f"tablee:count:{name}"
    return [
        ("INCRBY", key, amount),
        ("EXPIRE", key, seconds_left, "NX"),
        ("EXPIRE", key, window_seconds, "LT"),  # in case Redis's clock has gone back
        ("PTTL", key),
    ]
