"""Erases a player, and lets what is old expire."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from contextlib import contextmanager, suppress
from datetime import datetime, timedelta

import structlog

from domain.actors import PlayerId
from domain.table.events import AbortReason
from infra.errors import Unavailable
from infra.eventlog.timers import Timers
from infra.postgres.clock import DatabaseClock
from infra.stores.players import PlayerIsGone
from services.accounts.stores import PlayerDataStores
from services.moderation.actions import Moderation
from services.packs.blanking import blanked
from services.packs.pictures.keeping import DRAFT_LIFETIME
from services.runtime.pacing import Pacer

log = structlog.get_logger()

SWEEP_SECONDS = 60
GUESTS_PER_PAGE = 1000
TICKET_GRACE = timedelta(minutes=1)
GAP_GRACE = timedelta(days=1)


class Erasure:
    def __init__(
        self,
        stores: PlayerDataStores,
        moderation: Moderation,
        typed_text_lifetime: timedelta,
        clock: DatabaseClock,
        timers: Timers,
        pacer: Pacer,
    ) -> None:
        self._stores = stores
        self._moderation = moderation
        self._typed_text_lifetime = typed_text_lifetime
        self._clock = clock
        self._timers = timers
        self._pacer = pacer
        self._failed_guests: set[str] = set()

    async def erase(self, player: PlayerId) -> None:
        """Their games stay in the log, where a seat holds only an id that now names nobody.

        Each step is short, and the account goes last, so that whoever is interrupted can ask again.
        """
        is_erased = False
        with suppress(PlayerIsGone):  # another replica was quicker
            while not is_erased:  # they may add a pack or a bot meanwhile
                for bot in await self._stores.bots.owned_by(player):
                    await self.erase(PlayerId(bot.player_id))
                for holder in self._stores.holders:
                    await holder.erase(player)
                await self._erase_packs(player)
                await self._stores.pictures.erase(player)
                await self._moderation.withdraw(player)
                await self._stores.typed_texts.erase(player)
                is_erased = await self._stores.players.erase(player)
        self._stores.tokens.cache.forget_player(player)

    async def _erase_packs(self, player: PlayerId) -> None:
        materials = self._stores.materials
        await materials.clear_shelf(player)  # first, so that no other game opens on them
        if not (pinned := await materials.owned_by(player)):
            return
        # Before any is blanked, as a game is found by the owner of its pack.
        for game_id in await materials.games_in_play(player):
            await self._moderation.abort(game_id, AbortReason.MATERIAL_ERASED)
        for content_hash in pinned:
            async with self._pacer.slice():  # so that one pack is decoded at a time
                if stored := await materials.owned_content(player, content_hash):
                    await materials.disown(content_hash, await asyncio.to_thread(blanked, stored))

    async def run(self) -> None:
        while True:
            await self.sweep()
            await asyncio.sleep(SWEEP_SECONDS)

    async def sweep(self) -> None:
        """Whatever fails waits for the next sweep, and the rest goes on."""
        with _logging_failures("anything"):
            if await self._clock.confirm():
                # A long gap may be a wrong clock, which the operator gets a day to put right.
                now = self._clock.now()
                await self._sweep(now - await self._timers.long_gaps(ended_after=now - GAP_GRACE))

    async def _sweep(self, now: datetime) -> None:
        with _logging_failures("typed texts"):
            await self._stores.typed_texts.expire(now - self._typed_text_lifetime)
        with _logging_failures("tickets"):
            await self._stores.tickets.sweep(now - TICKET_GRACE)
        with _logging_failures("pictures"):
            await self._stores.pictures.expire(now - DRAFT_LIFETIME)
        with _logging_failures("tokens"):
            await self._stores.tokens.sweep(now)
        for holder in self._stores.holders:
            with _logging_failures(type(holder).__name__):
                await holder.expire(now)
        with _logging_failures("guests"):
            await self._erase_lapsed_guests(now)

    async def _erase_lapsed_guests(self, now: datetime) -> None:
        failed: set[str] = set()
        async for guest in self._lapsed_guests(now):
            try:
                await self.erase(PlayerId(guest))
            except Exception as error:  # noqa: BLE001 (the others must not wait for this one)
                if not failed:
                    log.warning("A guest could not be erased", player=guest, cause=repr(error))
                failed.add(guest)
        self._failed_guests = failed

    async def _lapsed_guests(self, now: datetime) -> AsyncIterator[str]:
        """Those whom the last sweep failed to erase come last."""
        players, deferred = self._stores.players, []
        last = None
        while page := await players.lapsed_guests(now, last, GUESTS_PER_PAGE):
            for guest in page:
                if guest in self._failed_guests:
                    deferred.append(guest)
                else:
                    yield guest
            last = page[-1]
        for guest in deferred:
            yield guest


@contextmanager
def _logging_failures(swept: str) -> Iterator[None]:
    try:
        yield
    except Unavailable:
        pass  # an outage is reported elsewhere
    except Exception:
        log.exception("A sweep failed", swept=swept)
