"""Lets two releases serve together: an event is written only once every replica can read it."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable, Iterable
from contextlib import asynccontextmanager, suppress
from functools import partial
from typing import Any

from domain.aggregate import Aggregate
from domain.encoding import EVENT_TYPES
from domain.game import Event
from domain.refusals import Refusal, RefusalCode
from domain.registry import GAMES
from domain.table.aggregate import TABLE
from domain.table.events import GameCreated
from infra.errors import Unavailable
from infra.postgres.clock import DatabaseClock
from infra.postgres.database import Database
from infra.stores.replicas import SILENCE, Registration

REPORT_SECONDS = 2

# A new game is first written as the options of a table, in an event that is not new.
_VOCABULARY = (*EVENT_TYPES, *(game.options for game in GAMES))
_NOT_YET = Refusal(
    RefusalCode.UNAVAILABLE,
    "This is new, and works once the server's upgrade is complete. Try again soon.",
    REPORT_SECONDS,
)


class Rollout:
    def __init__(self, database: Database, clock: DatabaseClock) -> None:
        self._registration = Registration(database, [kind.__name__ for kind in _VOCABULARY])
        self._clock = clock
        self._held_back: set[str] = set()

    def gate_for(self, aggregate: Aggregate[Any]) -> Callable[[Iterable[Event]], Refusal | None]:
        """Declares that this replica reads its events. Call it before `registered`."""
        # Two aggregates may use the same tag. Release 1 reports the table's without a prefix.
        prefix = "" if aggregate is TABLE else f"{aggregate.stream_type}."
        self._registration.add(prefix + event.__name__ for event in aggregate.event_types)
        return partial(self._check, prefix)

    def _check(self, prefix: str, events: Iterable[Event]) -> Refusal | None:
        for event in events if self._held_back else ():
            written = event.options if isinstance(event, GameCreated) else event
            if prefix + type(written).__name__ in self._held_back:
                return _NOT_YET
        return None

    @asynccontextmanager
    async def registered(self) -> AsyncIterator[None]:
        self._held_back = await self._registration.report(self._clock.last_skew)
        try:
            yield
        finally:
            with suppress(Unavailable):
                await self._registration.withdraw()

    async def run(self) -> None:
        connected_since = time.monotonic()
        while True:
            await asyncio.sleep(REPORT_SECONDS)
            try:
                # After an outage every replica seems silent, until it has had time to report.
                if time.monotonic() - connected_since > SILENCE.total_seconds():
                    await self._registration.drop_the_silent()
                self._held_back = await self._registration.report(self._clock.last_skew)
            except Unavailable:
                connected_since = time.monotonic()
