"""Runs long work in short slices, with rests in which the players are served."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

SLICE_SECONDS = 0.002


class Pacer:
    """All who share one take turns, so together they get half of the process's time at most."""

    def __init__(self) -> None:
        self._turn = asyncio.Lock()
        self._worked = 0.0
        self._rests_until = 0.0

    @asynccontextmanager
    async def slice(self) -> AsyncIterator[None]:
        """Its block should take a few milliseconds, and must not wait for a client."""
        async with self._turn:
            if (rest := self._rests_until - time.monotonic()) > 0:
                await asyncio.sleep(rest)
            began = time.monotonic()
            try:
                yield
            finally:
                self._worked += time.monotonic() - began
                if self._worked >= SLICE_SECONDS:
                    self._rests_until, self._worked = time.monotonic() + self._worked, 0.0


class TimeSlices:
    """For long work that somebody waits for: it lets others run now and then, but never rests."""

    def __init__(self) -> None:
        self._ends_at: float | None = None

    @property
    def is_over(self) -> bool:
        """The first slice begins when this is first asked."""
        now = time.monotonic()
        self._ends_at = self._ends_at or now + SLICE_SECONDS
        return now >= self._ends_at

    async def next(self) -> None:
        await asyncio.sleep(0)
        self._ends_at = None
