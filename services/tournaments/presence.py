"""Which entrants are there to be paired in an arena (N9). A replica writes its own together."""

import asyncio
from collections import Counter
from contextlib import suppress
from datetime import timedelta

from infra.errors import Unavailable
from infra.postgres.clock import DatabaseClock
from infra.stores.entrants import EntrantStore
from services.runtime.on_exit import OnExit

RENEWAL_SECONDS = 2.0
AFTER_RENEWAL = timedelta(seconds=6)
AFTER_REQUEST = timedelta(seconds=30)

_Who = tuple[str | None, str]  # a tournament, or None for all of them, and a player


class ArenaPresence:
    def __init__(self, store: EntrantStore, clock: DatabaseClock) -> None:
        self._store = store
        self._clock = clock
        self._subscribed: Counter[_Who] = Counter()
        self._asked: set[_Who] = set()

    def keeping(self, tournament_id: str | None, player: str) -> OnExit:
        self._subscribed[tournament_id, player] += 1
        return OnExit(self._release, (tournament_id, player))

    def _release(self, who: _Who) -> None:
        self._subscribed[who] -= 1
        if not self._subscribed[who]:
            del self._subscribed[who]

    def note_request(self, tournament_id: str, player: str) -> None:
        self._asked.add((tournament_id, player))

    async def run(self) -> None:
        while True:
            await asyncio.sleep(RENEWAL_SECONDS)
            asked, self._asked = self._asked, set()
            for who, lasting in (self._subscribed, AFTER_RENEWAL), (asked, AFTER_REQUEST):
                if who:
                    with suppress(Unavailable):
                        await self._store.mark_present(list(who), self._clock.now() + lasting)
