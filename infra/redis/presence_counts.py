"""Who is connected to what, summed over replicas. A replica that dies drops out by itself."""

import asyncio
import secrets
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from msgspec import Struct, json

from infra.postgres.clock import DatabaseClock
from infra.redis.client import RedisClient, RedisCommand

FLUSH_SECONDS = 0.2
REFRESH_SECONDS = 3
LIFETIME_SECONDS = 10


class _ReplicaCounts(Struct, frozen=True):
    """One replica's part of a count."""

    counts: dict[str, int]
    expires_at: float


class PresenceCounts:
    def __init__(self, redis: RedisClient, clock: DatabaseClock) -> None:
        self._redis = redis
        self._clock = clock
        self._replica = secrets.token_hex(8).encode()
        self._local: dict[str, Counter[str]] = {}
        self._changed: set[str] = set()

    @contextmanager
    def counting(self, name: str, member: str = "") -> Iterator[None]:
        counts = self._local.setdefault(name, Counter())
        counts[member] += 1
        self._changed.add(name)
        try:
            yield
        finally:
            counts[member] -= 1
            if not counts[member]:
                del counts[member]
            if not counts:
                del self._local[name]
            self._changed.add(name)

    async def read(self, name: str) -> Counter[str]:
        replies = await self._redis.run([("HGETALL", _key(name))])
        total, now = Counter(self._local.get(name)), self._clock.now().timestamp()
        for replica, stored in replies[0].items() if replies else ():
            share = json.decode(stored, type=_ReplicaCounts)
            if replica != self._replica and share.expires_at > now:
                total.update(share.counts)
        return total

    async def run(self) -> None:
        refreshed_at = time.monotonic()
        while True:
            await asyncio.sleep(FLUSH_SECONDS)
            if time.monotonic() - refreshed_at > REFRESH_SECONDS:
                self._changed.update(self._local)
                refreshed_at = time.monotonic()
            await self.flush()

    async def flush(self) -> None:
        changed, self._changed = self._changed, set()
        if commands := [command for name in changed for command in self._writes(name)]:
            await self._redis.run(commands)

    def _writes(self, name: str) -> list[RedisCommand]:
        if name not in self._local:
            return [("HDEL", _key(name), self._replica)]
        expires_at = self._clock.now().timestamp() + LIFETIME_SECONDS
        share = json.encode(_ReplicaCounts(dict(self._local[name]), expires_at))
        return [
            ("HSET", _key(name), self._replica, share),
            ("EXPIRE", _key(name), LIFETIME_SECONDS),
        ]


def _key(name: str) -> str:
    return f"tablee:tally:{name}"
