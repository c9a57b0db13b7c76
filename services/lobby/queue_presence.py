"""Which players are there to be matched. All who are subscribed share one statement."""

import asyncio
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta

from domain.actors import PlayerId
from infra.errors import Unavailable
from infra.postgres.clock import DatabaseClock
from infra.stores.tickets import TicketStore

PRESENCE = timedelta(seconds=4)
RENEWAL_SECONDS = 1.0


class QueuePresence:
    def __init__(self, store: TicketStore, clock: DatabaseClock) -> None:
        self._store = store
        self._clock = clock
        self._subscribed: Counter[PlayerId] = Counter()
        self._renewing = asyncio.Lock()

    @contextmanager
    def keeping(self, player: PlayerId) -> Iterator[None]:
        self._subscribed[player] += 1
        try:
            yield
        finally:
            self._subscribed[player] -= 1
            if not self._subscribed[player]:
                del self._subscribed[player]

    async def mark_present(self, player: PlayerId) -> None:
        await self._store.set_presence([player], self._clock.now() + PRESENCE)

    async def mark_gone(self, player: PlayerId) -> None:
        """Unless they have another subscription here."""
        async with self._renewing:  # a renewal that is on its way would undo this
            pass
        if player not in self._subscribed:
            with suppress(Unavailable):
                await self._store.set_presence([player], self._clock.now())

    async def run(self) -> None:
        while True:
            if self._subscribed:
                with suppress(Unavailable):
                    async with self._renewing:
                        until = self._clock.now() + PRESENCE
                        await self._store.set_presence(list(self._subscribed), until)
            await asyncio.sleep(RENEWAL_SECONDS)
