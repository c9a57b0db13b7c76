"""Looking back on one game. All of it reads a `GameView`, and so shows no more than one does."""

import asyncio
from collections.abc import Callable, Hashable, Iterator
from typing import Any, TypeVar

from cachetools import LRUCache
from msgspec import json

from domain.game import Event
from domain.refusals import Refusal
from domain.table.state import Table
from services.errors import Refused
from services.limits import LOGS, REVIEWS, Caller, Limiter
from services.views import GameView

T = TypeVar("T")

CACHED_REVIEWS = 200

Commands = Iterator[tuple[Table, list[Event]]]


def commands_of(view: GameView) -> Iterator[list[Event]]:
    version = 0
    while version < view.version:
        through = view.table_at(version + 1).version
        yield [seen.event for seen in view.events_after(version, through)]
        version = through


def require_host_of_private_game(view: GameView) -> None:
    if view.member is None or view.member != view.table.host or view.table.is_public:
        raise Refused(Refusal.not_allowed("Only the host of a private game can read its report."))


class Retrospect:
    def __init__(self, limiter: Limiter) -> None:
        self._limiter = limiter
        self._reviews: LRUCache[Hashable, list[Any]] = LRUCache(CACHED_REVIEWS)
        self._reviewing = asyncio.Lock()

    async def log(self, view: GameView, caller: Caller) -> bytes:
        """A line of JSON for each event."""
        _require_ended(view)
        await self._limiter.spend(LOGS, caller)
        lines = []
        for seen in view.events_after(0):
            data = json.decode(json.encode(seen.event))
            place = {"game_id": view.game_id, "version": seen.version, "at": seen.at}
            lines.append(place | {"type": data.pop("type"), "data": data})
        return json.Encoder().encode_lines(lines)

    async def review(
        self, view: GameView, caller: Caller, examine: Callable[[Commands], Iterator[T | None]]
    ) -> list[T]:
        """What `examine` finds. It is slow, so one runs at a time and gives way at each yield."""
        _require_ended(view)
        if view.position not in self._reviews:
            await self._limiter.spend(REVIEWS, caller)
            async with self._reviewing:
                if view.position not in self._reviews:
                    self._reviews[view.position] = await _unhurried(examine(_with_tables(view)))
        return self._reviews[view.position]


def _with_tables(view: GameView) -> Commands:
    """Each command but the first, with the table before it."""
    version = 0
    for events in commands_of(view):
        if version:
            yield view.table_at(version), events
        version += len(events)


async def _unhurried(findings: Iterator[T | None]) -> list[T]:
    found = []
    for finding in findings:
        if finding is not None:
            found.append(finding)
        await asyncio.sleep(0)
    return found


def _require_ended(view: GameView) -> None:
    if not view.table.has_ended:
        raise Refused(Refusal.wrong_phase("This game has not ended. Ask again when it has."))
