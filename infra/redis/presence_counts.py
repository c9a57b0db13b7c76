"""Who is connected to what, summed over replicas. A replica that dies drops out by itself.

Each replica writes its share of a count when that changes, and one heartbeat that vouches for all
its shares. So a connection that stays open costs next to nothing.
"""

import asyncio
import math
import secrets
import time
from collections import Counter, deque
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from itertools import islice

from msgspec import Struct, json

from infra.postgres.clock import DatabaseClock
from infra.redis.client import RedisClient, RedisCommand

FLUSH_SECONDS = 0.2
NAMES_PER_WRITE = 100
HEARTBEAT_SECONDS = 1
HEARTBEAT_LIFETIME_SECONDS = 8
# Shares expire too, or those of a dead replica would stay in Redis for ever.
REFRESH_SECONDS = 40
LIFETIME_SECONDS = 90

_HEARTBEATS = "tablee:tally:replicas"


class _Share(Struct, frozen=True):
    """One replica's part of a count."""

    counts: dict[str, int]
    expires_at: float
    needs_heartbeat: bool = False  # release 1 has none, and refreshes its shares instead


class PresenceCounts:
    def __init__(self, redis: RedisClient, clock: DatabaseClock) -> None:
        self._redis = redis
        self._clock = clock
        self._replica = secrets.token_hex(8).encode()
        self._local: dict[str, dict[str, int]] = {}
        self._changed: set[str] = set()
        self._unwritten: dict[str, None] = {}
        self._to_refresh: deque[str] = deque()
        self._written_at = time.monotonic()
        self._listeners: list[Callable[[str], None]] = []
        self._alive: set[bytes] = set()
        self._loss_listeners: list[Callable[[], None]] = []

    def on_change(self, listener: Callable[[str], None]) -> None:
        """It is given the name of each count that this replica has changed, once it is written."""
        self._listeners.append(listener)

    def on_replica_lost(self, listener: Callable[[], None]) -> None:
        """Any count may then have fallen."""
        self._loss_listeners.append(listener)

    def counting(self, name: str, member: str = "") -> AbstractContextManager[None]:
        return _Counted(self, name, member)

    def add(self, name: str, member: str, amount: int) -> None:
        counts = self._local.setdefault(name, {})
        counts[member] = counts.get(member, 0) + amount
        if not counts[member]:
            del counts[member]
        if not counts:
            del self._local[name]
        self._changed.add(name)

    async def read(self, name: str) -> Counter[str]:
        (total,) = await self.read_each([name])
        return total

    async def read_each(self, names: Sequence[str]) -> list[Counter[str]]:
        """In one round trip. Without Redis, it counts this replica alone."""
        replies = await self._redis.run(
            [("HGETALL", key) for key in (_HEARTBEATS, *map(_key, names))]
        )
        totals = [Counter(self._local.get(name)) for name in names]
        heartbeats, *shares = replies or [{}]
        now = self._clock.now().timestamp()
        for name, total, by_replica in zip(names, totals, shares, strict=False):
            # Release 1 gives a whole count ten seconds to live, so our share may have expired.
            if by_replica.pop(self._replica, None) is None and name in self._local:
                self._unwritten[name] = None
            for replica, stored in by_replica.items():
                share = json.decode(stored, type=_Share)
                is_dead = share.needs_heartbeat and float(heartbeats.get(replica, 0)) <= now
                if share.expires_at > now and not is_dead:
                    total.update(share.counts)
        return totals

    async def run(self) -> None:
        next_beat = next_round = time.monotonic()
        while True:
            now = time.monotonic()
            if now >= next_beat:
                next_beat = now + HEARTBEAT_SECONDS
                await self._beat()
            if now >= next_round and not self._to_refresh:
                next_round, self._to_refresh = now + REFRESH_SECONDS, deque(self._local)
            flushes_left = max(1, (next_round - now) / FLUSH_SECONDS)
            for _ in range(math.ceil(len(self._to_refresh) / flushes_left)):
                self._unwritten[self._to_refresh.popleft()] = None
            await self.flush()
            await asyncio.sleep(FLUSH_SECONDS)

    async def flush(self) -> None:
        changed, self._changed = self._changed, set()
        self._unwritten.update(dict.fromkeys(changed))
        while names := list(islice(self._unwritten, NAMES_PER_WRITE)):
            if not await self._redis.run([each for name in names for each in self._writes(name)]):
                if time.monotonic() - self._written_at > LIFETIME_SECONDS:
                    self._unwritten.clear()  # all has expired, and `_beat` will write it again
                break
            self._written_at = time.monotonic()
            for name in names:
                self._unwritten.pop(name, None)
        for name in changed:
            for listener in self._listeners:
                listener(name)

    async def _beat(self) -> None:
        now = self._clock.now().timestamp()
        replies = await self._redis.run(
            [
                ("HSET", _HEARTBEATS, self._replica, str(now + HEARTBEAT_LIFETIME_SECONDS)),
                ("EXPIRE", _HEARTBEATS, HEARTBEAT_LIFETIME_SECONDS),
                ("HGETALL", _HEARTBEATS),
            ]
        )
        if replies is None:
            return
        was_missing, _, heartbeats = replies
        if was_missing:  # Redis has been away, and may have lost the shares too
            self._changed.update(self._local)
        were_alive = self._alive
        self._alive = {replica for replica, until in heartbeats.items() if float(until) > now}
        if were_alive - self._alive:
            for listener in self._loss_listeners:
                listener()
        if dead := heartbeats.keys() - self._alive:
            await self._redis.run([("HDEL", _HEARTBEATS, *dead)])

    def _writes(self, name: str) -> list[RedisCommand]:
        if name not in self._local:
            return [("HDEL", _key(name), self._replica)]
        expires_at = self._clock.now().timestamp() + LIFETIME_SECONDS
        share = json.encode(_Share(self._local[name], expires_at, needs_heartbeat=True))
        return [
            ("HSET", _key(name), self._replica, share),
            ("EXPIRE", _key(name), LIFETIME_SECONDS),
        ]


class _Counted:
    """A class, as every open page holds a few, and a generator takes several times the memory."""

    __slots__ = ("_counts", "_member", "_name")

    def __init__(self, counts: PresenceCounts, name: str, member: str) -> None:
        self._counts, self._name, self._member = counts, name, member

    def __enter__(self) -> None:
        self._counts.add(self._name, self._member, 1)

    def __exit__(self, *_: object) -> None:
        self._counts.add(self._name, self._member, -1)


def _key(name: str) -> str:
    return f"tablee:tally:{name}"
