"""Looking back on one game. All of it reads a `GameView`, and so shows no more than one does."""

import asyncio
from collections.abc import AsyncIterator, Callable, Hashable, Iterator
from contextlib import asynccontextmanager
from typing import Any, TypeVar

from cachetools import LRUCache
from msgspec import json

from domain.game import Event
from domain.refusals import Refusal
from domain.table.state import Table
from services.play.views import GameView, SeenEvent
from services.runtime.backlog import Backlog
from services.runtime.concurrency import ConcurrencyLimit
from services.runtime.errors import Refused
from services.runtime.json_chunks import Chunks
from services.runtime.pacing import Pacer
from services.runtime.rate_limits import LOGS, REVIEWS, Caller, RateLimiter

T = TypeVar("T")

CACHED_REVIEWS = 200
MAX_WAITING_REVIEWS = 300
LOGS_AT_ONCE, LOGS_AT_ONCE_PER_ADDRESS = 16, 4
EVENTS_PER_SLICE = 100

Commands = Iterator[tuple[Table, list[Event]]]


def commands_of(view: GameView) -> Iterator[list[Event]]:
    version = 0
    while version < view.version:
        through = view.table_at(version + 1).version
        yield [seen.event for seen in view.events_after(version, through)]
        version = through


class GameReports:
    def __init__(self, limiter: RateLimiter, pacer: Pacer) -> None:
        self._limiter = limiter
        self._pacer = pacer
        self._log_slots = ConcurrencyLimit(LOGS_AT_ONCE, LOGS_AT_ONCE_PER_ADDRESS)
        self._reviews: LRUCache[Hashable, list[Any]] = LRUCache(CACHED_REVIEWS)
        self._reviewing = asyncio.Lock()
        self._waiting_reviews = Backlog(MAX_WAITING_REVIEWS, shed_as="query")

    @asynccontextmanager
    async def log(self, view: GameView, caller: Caller) -> AsyncIterator[Chunks]:
        """A line of JSON for each event. Any refusal comes on entering."""
        _require_ended(view)
        async with self._limiter.spending(LOGS, caller), self._log_slots.taken_by(caller.address):
            yield self._log_lines(view)

    async def _log_lines(self, view: GameView) -> Chunks:
        for after in range(0, view.version, EVENTS_PER_SLICE):
            async with self._pacer.slice():
                events = view.events_after(after, after + EVENTS_PER_SLICE)
                lines = json.Encoder().encode_lines(_line(view.game_id, seen) for seen in events)
            yield lines

    async def review(
        self, view: GameView, caller: Caller, examine: Callable[[Commands], Iterator[T | None]]
    ) -> list[T]:
        """What `examine` finds. It is slow, so one runs at a time and gives way at each yield."""
        _require_ended(view)
        if view.position not in self._reviews:
            await self._limiter.spend(REVIEWS, caller)
            with self._waiting_reviews.slot():
                async with self._reviewing:
                    if view.position not in self._reviews:
                        found = await _collect_yielding(examine(_with_tables(view)))
                        self._reviews[view.position] = found
        return self._reviews[view.position]


def _line(game_id: str, seen: SeenEvent) -> dict[str, object]:
    data = json.decode(json.encode(seen.event, order="deterministic"))
    slot = {"game_id": game_id, "version": seen.version, "at": seen.at}
    return slot | {"type": data.pop("type"), "data": data}


def _with_tables(view: GameView) -> Commands:
    """Each command but the first, with the table before it."""
    version = 0
    for events in commands_of(view):
        if version:
            yield view.table_at(version), events
        version += len(events)


async def _collect_yielding(findings: Iterator[T | None]) -> list[T]:
    found = []
    for finding in findings:
        if finding is not None:
            found.append(finding)
        await asyncio.sleep(0)
    return found


def _require_ended(view: GameView) -> None:
    if not view.table.has_ended:
        raise Refused(
            Refusal.wrong_phase("GAME_NOT_ENDED", "This game has not ended. Ask again when it has.")
        )
