"""A Redis client for short-lived values. When Redis is down, it returns None."""

import asyncio
import time
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from typing import Any

from redis.asyncio import BlockingConnectionPool, Redis

from infra.redis.commands import CLIENT_OPTIONS, RedisCommand, run_all
from infra.redis.failures import FAILURES, FailureLog

__all__ = ["RedisClient", "RedisCommand", "connect"]

CONNECTIONS = 16
PATIENCE_SECONDS = 1.0
RETRY_SECONDS = 2.0


class RedisClient:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis
        self._retry_at = 0.0
        self._failures = FailureLog("Cannot share limits, presence and phrases through Redis")

    async def run(self, commands: Sequence[RedisCommand]) -> list[Any] | None:
        """Their replies, or None without Redis. After a failure, it is not asked for a while."""
        if time.monotonic() < self._retry_at:
            return None
        try:
            async with asyncio.timeout(PATIENCE_SECONDS):
                return await run_all(self._redis, commands)
        except FAILURES as error:
            self._failures.note(error)
            self._retry_at = time.monotonic() + RETRY_SECONDS
            return None


@asynccontextmanager
async def connect(url: str) -> AsyncIterator[RedisClient]:
    pool = BlockingConnectionPool.from_url(
        url, max_connections=CONNECTIONS, timeout=None, **CLIENT_OPTIONS
    )
    try:
        yield RedisClient(Redis(connection_pool=pool))
    finally:
        with suppress(*FAILURES):
            await pool.disconnect()
