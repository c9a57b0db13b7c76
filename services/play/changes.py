"""Tells this process of every table that opens, starts or ends, or whose seats change.

It follows the list of games through the feed, so what it costs depends on what happens, and not on
who listens. Moves are not in the feed.
"""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from typing import Protocol

from infra.errors import Unavailable
from infra.redis.bus import Bus
from projections.game_list import GameChange, GameList
from projections.runner import Runner
from services.runtime.projection_news import on_advance_anywhere

AT_ONCE = 500
SPACING_SECONDS = 0.05
BACKSTOP_SECONDS = 1.0  # for when Redis loses the news of another replica's work


class ChangeListener(Protocol):
    def on_changes(self, changes: Sequence[GameChange]) -> None: ...

    def on_reset(self) -> None:
        """Anything may have changed, as after a failover."""


class GameChanges:
    def __init__(self, game_list: GameList, runner: Runner, bus: Bus) -> None:
        self._game_list = game_list
        self._listeners: list[ChangeListener] = []
        self._last: GameChange | None = None
        self._has_begun = False
        self._has_news = asyncio.Event()
        on_advance_anywhere(runner, bus, self._has_news.set)

    def listen(self, listener: ChangeListener) -> None:
        self._listeners.append(listener)

    async def run(self) -> None:
        while True:
            self._has_news.clear()
            with suppress(Unavailable):
                await self._read()
            await asyncio.sleep(SPACING_SECONDS)
            with suppress(TimeoutError):
                async with asyncio.timeout(BACKSTOP_SECONDS):
                    await self._has_news.wait()

    async def _read(self) -> None:
        if not self._has_begun:
            await self._reset()
        last = self._last
        # The last one is read again: if it is no longer there, the database has gone back.
        changes = await self._game_list.changes(last.position if last else 1, AT_ONCE)
        if len(changes) == AT_ONCE:
            self._has_news.set()
        if last and not (changes and changes.pop(0).is_same_entry(last)):
            await self._reset()
        elif changes:
            self._last = changes[-1]
            for listener in self._listeners:
                listener.on_changes(changes)

    async def _reset(self) -> None:
        self._last, self._has_begun = await self._game_list.last_change(), True
        for listener in self._listeners:
            listener.on_reset()
