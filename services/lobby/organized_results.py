"""Tells each lesson and tournament of its games that have ended."""

import asyncio
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from datetime import timedelta

import structlog

from domain.table.events import Organizer
from domain.table.state import Table
from infra.errors import Unavailable
from infra.stores.organized_games import OrganizedGameStore
from projections.game_list import GameChange, GameList
from projections.history import History
from services.play.games import Games
from services.play.organizers import Organizers

log = structlog.get_logger()

LEASE = timedelta(seconds=5)
SWEEP_SECONDS = 5  # for what a replica had leased when it died
NEVER_OPENED = timedelta(days=1)


class OrganizedResults:
    def __init__(
        self, store: OrganizedGameStore, game_list: GameList, games: Games, organizers: Organizers
    ) -> None:
        self._store = store
        self._game_list = game_list
        self._games = games
        self._organizers = organizers
        self._changed: set[str] = set()
        self._has_news = asyncio.Event()

    def on_changes(self, changes: Sequence[GameChange]) -> None:
        self._changed.update(change.game_id for change in changes if change.is_organized)
        if self._changed:
            self._has_news.set()

    def on_reset(self) -> None:
        """The next sweep finds whatever was missed."""

    async def run(self) -> None:
        while True:
            await self._has_news.wait()
            self._has_news.clear()
            changed, self._changed = list(self._changed), set()
            with suppress(Unavailable):
                await self._report(changed)

    async def run_sweeps(self) -> None:
        while True:
            await asyncio.sleep(SWEEP_SECONDS)
            with suppress(Unavailable):
                if pending := await self._store.all():
                    await self._report(pending)
                    await self._store.drop_unopened(NEVER_OPENED)

    async def _report(self, game_ids: list[str]) -> None:
        if not (ended := await self._game_list.ended_among(game_ids)):
            return
        by_organizer: dict[Organizer, list[History[Table]]] = defaultdict(list)
        for game in await self._games.readable(await self._store.lease(ended, LEASE)):
            if game.state.organizer and game.state.has_ended:
                by_organizer[game.state.organizer].append(game)
        await asyncio.gather(*(self._tell(*each) for each in by_organizer.items()))

    async def _tell(self, organizer: Organizer, games: list[History[Table]]) -> None:
        try:
            await self._organizers.of(organizer.kind).on_games_ended(organizer.id, games)
            await self._store.remove([game.stream_id for game in games])
        except Unavailable:
            pass  # a sweep tries again
        except Exception:
            log.exception("An organizer failed to take a result", organizer=organizer.id)
