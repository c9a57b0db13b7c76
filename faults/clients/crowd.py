"""Tables at which one game follows another, each with new guests and new connections."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from itertools import count
from random import Random

from faults.clients.conditions import Conditions, origin_of
from faults.clients.game import Game
from faults.clients.setups import SETUPS
from faults.errors import CannotRun

SEATING_AT_ONCE = 3
SEATING_SECONDS = 120  # for one table
CLOSING_SECONDS = 600
RETRY_SECONDS = 1.0
POLL_SECONDS = 0.25


class Crowd:
    def __init__(self, conditions: Conditions, seed: int) -> None:
        self._conditions = conditions
        self._seed = seed
        self._tables: list[asyncio.Task[None]] = []

    @asynccontextmanager
    async def playing(self, tables: int) -> AsyncIterator[None]:
        """Enters once every table has its first game. Leaves any that is unfinished as it is."""
        async with asyncio.TaskGroup() as tasks:
            try:
                seating = asyncio.Semaphore(SEATING_AT_ONCE)
                for number in range(tables):
                    await _acquire(seating)
                    self._tables.append(tasks.create_task(self._keep_table(number, seating)))
                for _ in range(SEATING_AT_ONCE):
                    await _acquire(seating)
                yield
            finally:
                for table in self._tables:
                    table.cancel()

    async def close(self, patience_seconds: float) -> None:
        """Waits until every watcher has seen its game end, or none sees anything for that long."""
        self._conditions.is_closing = True
        began = moved_at = time.monotonic()
        seen = self._conditions.record.events_watched()
        while time.monotonic() < min(moved_at + patience_seconds, began + CLOSING_SECONDS):
            _, unfinished = await asyncio.wait(self._tables, timeout=POLL_SECONDS)
            if not unfinished:
                return
            if (now_seen := self._conditions.record.events_watched()) > seen:
                seen, moved_at = now_seen, time.monotonic()

    async def _keep_table(self, number: int, seating: asyncio.Semaphore) -> None:
        for round_ in count():
            random = Random(f"{self._seed}/{number}/{round_}")
            setup = SETUPS[number % len(SETUPS)]
            async with Game(setup, self._conditions, random, origin_of(number)) as game:
                has_started = await game.start()
                if round_ == 0:
                    seating.release()
                await (game.play() if has_started else asyncio.sleep(RETRY_SECONDS))
            if self._conditions.is_closing:
                return


async def _acquire(seating: asyncio.Semaphore) -> None:
    try:
        async with asyncio.timeout(SEATING_SECONDS):
            await seating.acquire()
    except TimeoutError:
        raise CannotRun(f"No game began for {SEATING_SECONDS} seconds.") from None
