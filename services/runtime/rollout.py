"""Lets two releases serve together: nothing is written until every replica can read it."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable, Iterable, Set
from contextlib import asynccontextmanager, suppress
from typing import Any, Self

from domain.aggregate import Aggregate
from domain.descriptor import Game
from domain.encoding import STORED_TYPES
from domain.game import Event
from domain.refusals import Refusal, RefusalCode
from domain.registry import GAMES
from domain.table.aggregate import TABLE
from domain.table.versions import TABLE_RULES, Versions
from domain.vocabulary import (
    game_version_name,
    names_in,
    names_of,
    table_version_name,
    vocabulary_of,
)
from infra.errors import Unavailable
from infra.postgres.clock import DatabaseClock
from infra.postgres.database import Database
from infra.redis.bus import Bus
from infra.stores.replicas import SILENCE, Registration, unknown_to_some

REPORT_SECONDS = 2
ARRIVALS = "tablee:replicas"  # a new replica says so here, and the others report at once

_NOT_YET = Refusal(
    RefusalCode.UNAVAILABLE,
    "UPGRADE_UNDER_WAY",
    "This is new, and works once the server's upgrade is complete. Try again soon.",
    REPORT_SECONDS,
)


class Gate:
    """What may be written, given the names that some running replica does not know."""

    def __init__(self, held_back: Set[str] = frozenset()) -> None:
        self._held_back = held_back

    @classmethod
    async def read(cls, database: Database) -> Self:
        """For a process that writes to the log without being a replica."""
        return cls(await unknown_to_some(database, vocabulary_of(STORED_TYPES, GAMES)))

    def check(self, events: Iterable[Event], prefix: str = "") -> Refusal | None:
        held = self._held_back
        if held and any(prefix + name in held for name in names_in(list(events))):
            return _NOT_YET
        return None

    def versions_for(self, game: Game) -> Versions:
        """The newest that every replica knows."""
        held = self._held_back
        return Versions(
            max((n for n in TABLE_RULES if table_version_name(n) not in held), default=1),
            max((n for n in game.rules if game_version_name(game.kind, n) not in held), default=1),
        )


class Rollout:
    """Tells the other replicas what this one can read, and keeps its gate up to date."""

    def __init__(self, database: Database, bus: Bus, clock: DatabaseClock) -> None:
        self._registration = Registration(database, vocabulary_of(STORED_TYPES, GAMES))
        self._clock = clock
        self._bus = bus
        self._has_news = asyncio.Event()
        self.gate = Gate()

    @property
    def is_alone(self) -> bool:
        """Whether no other replica runs, and so none needs to be told of anything."""
        return self._registration.is_alone

    def on_subscribed(self) -> None:
        self._has_news.set()

    def on_message(self, message: bytes) -> None:
        self._has_news.set()

    def gate_for(self, aggregate: Aggregate[Any]) -> Callable[[Iterable[Event]], Refusal | None]:
        """Declares that this replica reads its events. Call it before `registered`."""
        # Two aggregates may use the same tag. Release 1 reports the table's without a prefix.
        prefix = "" if aggregate is TABLE else f"{aggregate.stream_type}."
        self._registration.add(prefix + name for name in names_of(aggregate.event_types))
        return lambda events: self.gate.check(events, prefix)

    @asynccontextmanager
    async def registered(self) -> AsyncIterator[None]:
        await self._report()
        self._bus.listen(ARRIVALS, self)
        self._bus.publish(ARRIVALS, b"")
        try:
            yield
        finally:
            with suppress(Unavailable):
                await self._registration.withdraw()

    async def run(self) -> None:
        connected_since = time.monotonic()
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout(REPORT_SECONDS):
                    await self._has_news.wait()
            self._has_news.clear()
            try:
                # After an outage every replica seems silent, until it has had time to report.
                if time.monotonic() - connected_since > SILENCE.total_seconds():
                    await self._registration.drop_the_silent()
                await self._report()
            except Unavailable:
                connected_since = time.monotonic()

    async def _report(self) -> None:
        self.gate = Gate(await self._registration.report(self._clock.last_skew))
