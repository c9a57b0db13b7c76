"""Lets other tasks run now and then during long work, without the rests of a `Pacer`."""

import asyncio
import time

SLICE_SECONDS = 0.005


class TimeSlices:
    def __init__(self) -> None:
        self._ends_at: float | None = None

    @property
    def is_over(self) -> bool:
        """A slice begins when this is first asked."""
        now = time.monotonic()
        self._ends_at = self._ends_at or now + SLICE_SECONDS
        return now >= self._ends_at

    async def next(self) -> None:
        await asyncio.sleep(0)
        self._ends_at = None
