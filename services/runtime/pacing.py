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
