"""Keeps two classes, a tournament in rounds and an arena going, and the feed's reader."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from itertools import count
from random import Random

from faults.clients.conditions import Conditions
from faults.clients.connections import Rejected
from faults.organizers.feed import read_feed
from faults.organizers.gathering import POLL_SECONDS, Gathering
from faults.organizers.lessons import SchoolClass
from faults.organizers.record import Trouble
from faults.organizers.tournaments import Arena, Rounds

GATHERINGS = (SchoolClass, SchoolClass, Rounds, Arena)
RETRY_SECONDS = 1.0


class Organizers:
    def __init__(self, conditions: Conditions, seed: int, *, only_feed: bool) -> None:
        self._conditions = conditions
        self._seed = seed
        self._kinds = () if only_feed else GATHERINGS
        self._started = [asyncio.Event() for _ in self._kinds]
        self._tasks: list[asyncio.Task[None]] = []

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        """The feed is read until the block ends."""
        async with asyncio.TaskGroup() as tasks:
            reader = tasks.create_task(self._read_feed())
            self._tasks = [tasks.create_task(self._keep(each)) for each in range(len(self._kinds))]
            try:
                yield
            finally:
                for task in (reader, *self._tasks):
                    task.cancel()

    async def under_way(self) -> None:
        """Returns at once in a run that begins on the last release, where they must wait."""
        if self._can_run():
            for started in self._started:
                await started.wait()

    async def closed(self) -> None:
        """Once the run is closing, each ends within its own patience."""
        await asyncio.gather(*self._tasks)

    def _can_run(self) -> bool:
        return not all(replica.release for replica in self._conditions.replicas)

    async def _upgrade_begins(self) -> None:
        while not self._can_run():  # noqa: ASYNC110 (it watches a flag)
            await asyncio.sleep(POLL_SECONDS)

    async def _read_feed(self) -> None:
        await self._upgrade_begins()
        await read_feed(self._conditions, Random(f"{self._seed}/feed"))

    async def _keep(self, number: int) -> None:
        await self._upgrade_begins()
        for round_ in count():
            random = Random(f"{self._seed}/organizer {number}/{round_}")
            gathering = self._kinds[number](self._conditions, random, self._started[number])
            async with gathering:
                await self._run(gathering)
            self._started[number].set()
            if self._conditions.is_closing:
                return

    async def _run(self, gathering: Gathering) -> None:
        try:
            await gathering.run()
        except* Rejected as errors:
            what = f"{type(gathering).__name__}: {errors.exceptions[0]}"
            trouble = Trouble(what, gathering.began_at, time.monotonic())
            self._conditions.record.organized.troubles.append(trouble)
            await asyncio.sleep(RETRY_SECONDS)
