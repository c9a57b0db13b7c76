"""Counts within a window of time, across replicas. Without Redis, each replica counts alone."""

import math
import time
from typing import NamedTuple

from cachetools import LRUCache

from infra.redis.client import RedisClient

MAX_LOCAL_COUNTS = 100_000


class Count(NamedTuple):
    value: int
    seconds_left: int


class Counters:
    def __init__(self, redis: RedisClient) -> None:
        self._redis = redis
        self._local: LRUCache[str, tuple[int, float]] = LRUCache(MAX_LOCAL_COUNTS)

    async def add(self, name: str, amount: int, window_seconds: int) -> Count:
        """The window opens with the first addition."""
        key = f"tablee:count:{name}"
        # Unlike NX, LT also ends a window that was opened before Redis's clock went back.
        replies = await self._redis.run(
            [("INCRBY", key, amount), ("EXPIRE", key, window_seconds, "LT"), ("PTTL", key)]
        )
        if replies is None:
            return self._add_locally(key, amount, window_seconds)
        return Count(replies[0], max(1, math.ceil(replies[2] / 1000)))

    def _add_locally(self, key: str, amount: int, window_seconds: int) -> Count:
        now = time.monotonic()
        value, closes_at = self._local.get(key, (0, now))
        if closes_at <= now:
            value, closes_at = 0, now + window_seconds
        self._local[key] = (value + amount, closes_at)
        return Count(value + amount, math.ceil(closes_at - now))
