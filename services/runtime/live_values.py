"""Values that subscribers follow, read for all of them at once and only when they may have changed.

Whoever changes a value calls `mark_stale`. In case that news is lost, every value is also read
again once in `backstop_seconds`, a share of them each second.
"""

import asyncio
import contextvars
import math
from collections.abc import Awaitable, Callable, Hashable, Mapping
from contextlib import suppress
from itertools import count, islice
from typing import Generic, Self, TypeVar, cast

from infra.errors import Unavailable

K = TypeVar("K", bound=Hashable)
V = TypeVar("V")

KEYS_PER_READ = 200
READ_SPACING_SECONDS = 0.05
RETRY_SECONDS = 0.5
TICK_SECONDS = 1.0
# A change wakes its followers a few at a time, so that a crowd does not delay the moves.
WOKEN_AT_ONCE = 25
WAKE_SPACING_SECONDS = 0.02
# Or telling a crowd of each of its own arrivals would cost the square of its size.
MINOR_SECONDS_PER_FOLLOWER = 0.02
MOST_MINOR_SECONDS = 10.0

# It leaves out a key that it cannot read for now, and gives an exception for one that it never can.
Reader = Callable[[list[K]], Awaitable[Mapping[K, V | Exception]]]


class _Entry(Generic[V]):
    """One key's latest value, and the followers who wait for the next."""

    __slots__ = ("changed_at", "followers", "is_waking", "read_at", "revision", "value", "waiting")

    def __init__(self) -> None:
        self.value: V | Exception | None = None
        self.revision = 0
        self.read_at = self.changed_at = -math.inf
        self.followers = 0
        self.waiting: dict[asyncio.Future[None], int] = {}  # the revision of each, oldest first
        self.is_waking = False

    def set(self, value: V | Exception) -> None:
        if not self.revision or value != self.value:
            self.value = value
            self.revision += 1
            self.changed_at = self.read_at
            if not self.is_waking:
                self._wake_some()

    @property
    def has_changed_lately(self) -> bool:
        """The more followers it has, the longer that lasts."""
        seconds = min(self.followers * MINOR_SECONDS_PER_FOLLOWER, MOST_MINOR_SECONDS)
        return self.read_at < self.changed_at + seconds

    def _wake_some(self) -> None:
        first = islice(self.waiting.items(), WOKEN_AT_ONCE)
        behind = [waiter for waiter, revision in first if revision < self.revision]
        for waiter in behind:
            del self.waiting[waiter]
            if not waiter.done():
                waiter.set_result(None)
        self.is_waking = len(behind) == WOKEN_AT_ONCE
        if self.is_waking:
            asyncio.get_running_loop().call_later(WAKE_SPACING_SECONDS, self._wake_some)


class LiveValues(Generic[K, V]):
    def __init__(
        self,
        read: Reader[K, V],
        *,
        backstop_seconds: float,
        spacing_seconds: float = 0,
        is_volatile: Callable[[V], bool] = lambda _value: False,
        is_minor: Callable[[V, V], bool] = lambda _old, _new: False,
    ) -> None:
        """A key is read at most once in `spacing_seconds`. A volatile value, which may change with
        nobody to say so, is read every second. A minor change waits if another came lately.
        """
        self._read = read
        self._backstop_ticks = max(1, round(backstop_seconds / TICK_SECONDS))
        self._spacing_seconds = spacing_seconds
        self._is_volatile = is_volatile
        self._is_minor = is_minor
        self._entries: dict[K, _Entry[V]] = {}
        self._stale: dict[K, None] = {}  # in the order in which they will be read
        self._volatile: set[K] = set()
        self._has_stale = asyncio.Event()
        self._reading: asyncio.Task[None] | None = None

    def follow(self, key: K) -> "Follower[K, V]":
        return Follower(self, key)

    def latest(self) -> dict[K, V]:
        """Of the keys that are followed, and have been read."""
        return {
            key: entry.value
            for key, entry in self._entries.items()
            if not (entry.value is None or isinstance(entry.value, Exception))
        }

    def mark_stale(self, key: K) -> None:
        """Has it read again soon, if anybody follows it."""
        if key in self._entries and key not in self._stale:
            self._stale[key] = None
            self._has_stale.set()

    def mark_all_stale(self) -> None:
        for key in self._entries:
            self.mark_stale(key)

    def _join(self, key: K) -> _Entry[V]:
        entry = self._entries.get(key)
        if entry is None:
            entry = self._entries[key] = _Entry()
            self.mark_stale(key)
        entry.followers += 1
        if self._reading is None:
            # In an empty context, or its logs would name the first follower's request.
            self._reading = asyncio.create_task(self._run(), context=contextvars.Context())
        return entry

    def _leave(self, key: K, entry: _Entry[V]) -> None:
        entry.followers -= 1
        if not entry.followers and self._entries.get(key) is entry:
            self._forget(key)
        if self._reading and not self._entries:
            self._reading.cancel()
            self._reading = None

    def _forget(self, key: K) -> None:
        del self._entries[key]
        self._stale.pop(key, None)
        self._volatile.discard(key)

    async def _run(self) -> None:
        clock = asyncio.get_running_loop().time
        ticks, next_tick = count(1), clock() + TICK_SECONDS
        while self._reading is asyncio.current_task():  # in case its cancellation was swallowed
            if clock() >= next_tick:
                next_tick = clock() + TICK_SECONDS
                for key in (*self._volatile, *self._backstop_share(next(ticks))):
                    self.mark_stale(key)
            self._has_stale.clear()
            read_by = clock() - self._spacing_seconds
            due = (key for key in self._stale if self._entries[key].read_at <= read_by)
            if keys := list(islice(due, KEYS_PER_READ)):
                await self._read_each(keys, clock())
                await asyncio.sleep(READ_SPACING_SECONDS)
                continue
            spaced = (self._entries[key].read_at + self._spacing_seconds for key in self._stale)
            with suppress(TimeoutError):
                async with asyncio.timeout_at(min([next_tick, *spaced])):
                    await self._has_stale.wait()

    def _backstop_share(self, tick: int) -> list[K]:
        """A key always has the same tick of the period, so it never waits longer than one."""
        return [key for key in self._entries if (hash(key) + tick) % self._backstop_ticks == 0]

    async def _read_each(self, keys: list[K], now: float) -> None:
        entries = {key: self._entries[key] for key in keys}
        for key in keys:
            del self._stale[key]
        values: Mapping[K, V | Exception]
        try:
            values = await self._read(keys)
        except Unavailable:
            for key in keys:
                self.mark_stale(key)
            await asyncio.sleep(RETRY_SECONDS)
            return
        except Exception as error:  # noqa: BLE001 (the followers raise it)
            values = dict.fromkeys(keys, error)
        for key, entry in entries.items():
            if self._entries.get(key) is entry and key in values:
                entry.read_at = now
                self._take(key, entry, values[key])

    def _take(self, key: K, entry: _Entry[V], value: V | Exception) -> None:
        if isinstance(value, Exception):
            entry.set(value)
            self._forget(key)  # so that whoever comes next has it read afresh
        elif entry.has_changed_lately and self._is_minor(cast(V, entry.value), value):
            self._volatile.add(key)  # to be read again until its time has come
        else:
            entry.set(value)
            if self._is_volatile(value):
                self._volatile.add(key)
            else:
                self._volatile.discard(key)


class Follower(Generic[K, V]):
    """Inside its `with` block, it yields the value and then each new one. A slow one skips some."""

    __slots__ = ("_entry", "_key", "_revision", "_values")

    def __init__(self, values: LiveValues[K, V], key: K) -> None:
        self._values = values
        self._key = key
        self._revision = 0

    def __enter__(self) -> Self:
        self._entry = self._values._join(self._key)
        return self

    def __exit__(self, *_: object) -> None:
        self._values._leave(self._key, self._entry)

    def __aiter__(self) -> Self:
        return self

    @property
    def is_behind(self) -> bool:
        return self._entry.revision != self._revision

    async def wait(self) -> None:
        """Until it is behind."""
        if not self.is_behind:
            waiter: asyncio.Future[None] = asyncio.get_running_loop().create_future()
            self._entry.waiting[waiter] = self._revision
            try:
                await waiter
            finally:
                self._entry.waiting.pop(waiter, None)

    async def __anext__(self) -> V:
        await self.wait()
        entry = self._entry
        self._revision = entry.revision
        if isinstance(entry.value, Exception):
            raise entry.value
        return entry.value  # type: ignore[return-value]


async def when_available(read: Callable[[], Awaitable[V]]) -> V:
    """A subscription waits for Postgres to come back, instead of failing."""
    while True:
        with suppress(Unavailable):
            return await read()
        await asyncio.sleep(RETRY_SECONDS)
