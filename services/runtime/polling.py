"""Polls a value once for all of its subscribers, and tells them when it changes."""

import asyncio
from collections.abc import AsyncGenerator, Awaitable, Callable, Hashable
from contextlib import suppress
from typing import Generic, TypeVar

from infra.errors import Unavailable

K = TypeVar("K", bound=Hashable)
V = TypeVar("V")


class SharedPoll(Generic[K, V]):
    def __init__(self, read: Callable[[K], Awaitable[V]], seconds: float) -> None:
        self._read = read
        self._seconds = seconds
        self._polls: dict[K, _Poll[V]] = {}

    async def changes(self, key: K) -> AsyncGenerator[V, None]:
        """The value at once, and then each new one, no closer together than the poll."""
        poll = self._polls.get(key)
        # Followers of a failed poll come back at once, and would keep each other on it for ever.
        if poll is None or poll.has_stopped:
            poll = self._polls[key] = _Poll(lambda: self._read(key), self._seconds)
        poll.followers += 1
        try:
            revision = 0
            while True:
                revision, value = await poll.beyond(revision)
                yield value
                await asyncio.sleep(self._seconds)
        finally:
            poll.followers -= 1
            if not poll.followers:
                if self._polls.get(key) is poll:
                    del self._polls[key]
                await poll.stop()


class _Poll(Generic[V]):
    def __init__(self, read: Callable[[], Awaitable[V]], seconds: float) -> None:
        self.followers = 0
        self._latest: tuple[int, V] | None = None
        self._changed = asyncio.Event()
        self._task = asyncio.create_task(self._run(read, seconds))
        self._task.add_done_callback(lambda _: self._changed.set())

    @property
    def has_stopped(self) -> bool:
        return self._task.done()

    async def stop(self) -> None:
        """Waits, so that nothing the last read does comes after what the follower does next."""
        self._task.cancel()
        await asyncio.wait([self._task])

    async def beyond(self, revision: int) -> tuple[int, V]:
        while self._latest is None or self._latest[0] == revision:
            if self.has_stopped:
                await self._task  # raises what stopped it
            await self._changed.wait()
        return self._latest

    async def _run(self, read: Callable[[], Awaitable[V]], seconds: float) -> None:
        while True:
            with suppress(Unavailable):
                value = await read()
                if self._latest is None or self._latest[1] != value:
                    self._latest = (self._latest[0] + 1 if self._latest else 1, value)
                    self._changed.set()
                    self._changed.clear()
            await asyncio.sleep(seconds)
