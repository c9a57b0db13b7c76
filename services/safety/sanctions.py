"""Imposes and lifts sanctions, for a moderator or the operator, and lets them lapse."""

import asyncio
from contextlib import suppress
from datetime import timedelta

from domain.actors import BOT_LEVELS, PlayerId
from domain.refusals import Refusal, RefusalCode
from infra.errors import Unavailable
from infra.postgres.clock import DatabaseClock
from infra.stores.moderation_record import Action, ActionKind
from infra.stores.players import PlayerIsGone
from infra.stores.sanctions import SanctionKind
from services.accounts.sessions import BANNED
from services.moderation.actions import Moderation
from services.runtime.ids import is_id
from services.safety.addresses import BannedAddresses
from services.safety.authority import Authority, Order
from services.safety.news import SafetyNews
from services.safety.stores import SafetyStores

MAX_HOURS = 365 * 24
LAPSE_SECONDS = 2.0
LAPSED_AT_ONCE = 100

NO_SUCH_PLAYER = Refusal(
    RefusalCode.NOT_FOUND, "NOBODY_TO_SANCTION", "No person or third party's bot has that id."
)
_NO_SUCH_REPORT = Refusal(
    RefusalCode.NOT_FOUND, "NO_SUCH_REPORT", "There is no such report. Pick one from the queue."
)
_INVALID_HOURS = Refusal.invalid(
    "INVALID_HOURS", f"Set hours from 1 to {MAX_HOURS}, or leave it out.", limit=MAX_HOURS
)
_IMPOSING = {
    SanctionKind.WARNING: ActionKind.WARN,
    SanctionKind.MUTE: ActionKind.MUTE,
    SanctionKind.BAN: ActionKind.BAN,
}
_LIFTING = {SanctionKind.MUTE: ActionKind.UNMUTE, SanctionKind.BAN: ActionKind.UNBAN}


class Sanctions:
    def __init__(
        self,
        stores: SafetyStores,
        authority: Authority,
        moderation: Moderation,
        addresses: BannedAddresses,
        news: SafetyNews,
        clock: DatabaseClock,
    ) -> None:
        self._stores = stores
        self._authority = authority
        self._moderation = moderation
        self._addresses = addresses
        self._news = news
        self._clock = clock

    async def dismiss(self, order: Order, report_id: str) -> Refusal | None:
        moderator, reports = order.moderator, self._stores.reports
        assert moderator is not None  # the operator has no queue
        if refusal := await self._authority.check(order):
            return refusal
        report = await reports.find(moderator, report_id) if is_id(report_id) else None
        if report is None:
            return _NO_SUCH_REPORT
        self._news.conduct_changed(await reports.dismiss(report, moderator, order.reason))
        self._news.queue_changed()
        return None

    async def impose(
        self, order: Order, kind: SanctionKind, player: str, hours: int | None = None
    ) -> Refusal | None:
        """If it is interrupted, sending it again finishes it."""
        if refusal := await self._authority.check(order) or await self._check_target(order, player):
            return refusal
        if hours is not None and not 1 <= hours <= MAX_HOURS:
            return _INVALID_HOURS
        until = self._clock.now() + timedelta(hours=hours) if hours else None
        action = Action(_IMPOSING[kind], order.reason, order.moderator, player, until=until)
        try:
            banned, reporters = await self._stores.sanctions.impose(player, kind, action)
        except PlayerIsGone:
            return NO_SUCH_PLAYER
        self._news.conduct_changed([player, *reporters])
        self._news.queue_changed()
        if banned:
            await self._addresses.bar(player, hours and hours * 3600)
        for each in banned:
            await self._moderation.withdraw(PlayerId(each))
        return None

    async def lift(self, order: Order, kind: SanctionKind, player: str) -> Refusal | None:
        refusal = await self._authority.check(order, needs_reason=False)
        if refusal := refusal or await self._check_target(order, player):
            return refusal
        action = Action(_LIFTING[kind], order.reason, order.moderator, player)
        try:
            await self._stores.sanctions.lift(player, kind, action)
        except PlayerIsGone:
            return NO_SUCH_PLAYER
        if kind is SanctionKind.BAN:
            await self._addresses.release(player)
        self._news.conduct_changed([player])
        return None

    async def check_not_banned(self, player: PlayerId) -> Refusal | None:
        """A token works for a second after its ban, and a seat taken then would outlast it."""
        account = await self._stores.players.account_details(player)
        return BANNED if account and account.banned_at else None

    async def run(self) -> None:
        while True:
            await asyncio.sleep(LAPSE_SECONDS)
            with suppress(Unavailable, PlayerIsGone):
                for player in await self._stores.sanctions.due(LAPSED_AT_ONCE):
                    await self._stores.sanctions.lapse(player)
                    self._news.conduct_changed([player])

    async def _check_target(self, order: Order, player: str) -> Refusal | None:
        if not is_id(player) or player in BOT_LEVELS:
            return NO_SUCH_PLAYER
        return await self._authority.check_sanction(order, player)
