"""A player's side: reporting another, and noting what they have been told."""

from collections.abc import Sequence

from msgspec import json

from domain.actors import BOT_LEVELS, PlayerId
from domain.refusals import Refusal
from domain.table.state import Table
from infra.stores.players import PlayerStore
from infra.stores.reports import ReportReason, ReportStore
from infra.stores.sanctions import SanctionStore
from projections.history import History
from services.runtime.errors import NO_SUCH_GAME, require_between
from services.runtime.ids import is_id
from services.runtime.rate_limits import REPORTS, Caller, RateLimiter
from services.safety.news import MAX_LISTED, SafetyNews
from services.safety.talk import Talk
from services.streams.histories import Histories

_NOT_THERE = Refusal.invalid(
    "NOT_REPORTABLE", "Report another player of that game, and not one of the server's bots."
)


def everybody_in(history: History[Table]) -> frozenset[PlayerId]:
    """Also those who have left, or whose seat a bot has taken."""
    return frozenset().union(*(table.members for _, table in history.steps))


class Reporting:
    def __init__(
        self,
        reports: ReportStore,
        sanctions: SanctionStore,
        players: PlayerStore,
        histories: Histories[Table],
        talk: Talk,
        news: SafetyNews,
        limiter: RateLimiter,
    ) -> None:
        self._reports = reports
        self._sanctions = sanctions
        self._players = players
        self._histories = histories
        self._talk = talk
        self._news = news
        self._limiter = limiter

    async def report(
        self, reporter: PlayerId, address: str, game_id: str, player: str, reason: ReportReason
    ) -> Refusal | None:
        if refusal := await self._check(reporter, game_id, player):
            return refusal
        phrases = json.encode(await self._talk.received(game_id, player, reporter))
        if not await self._reports.repeat(game_id, player, reporter, phrases):
            caller = Caller(reporter, address)
            await self._limiter.spend(REPORTS, caller)
            if not await self._reports.add(game_id, player, reporter, reason, phrases):
                await self._limiter.refund(REPORTS, caller)
        self._news.queue_changed()
        self._news.conduct_changed([reporter])
        return None

    async def acknowledge(self, player: PlayerId, ids: Sequence[str]) -> None:
        require_between("the number of ids", len(ids), 0, 2 * MAX_LISTED)
        known = list(filter(is_id, ids))
        await self._sanctions.mark_seen(player, known)
        await self._reports.mark_seen(player, known)
        self._news.conduct_changed([player])

    async def _check(self, reporter: PlayerId, game_id: str, player: str) -> Refusal | None:
        history = await self._histories.read(game_id) if is_id(game_id) else None
        if history is None or not history.steps:
            return NO_SUCH_GAME
        members = everybody_in(history)
        if reporter not in members:
            outsider = Refusal.not_allowed(
                "REPORT_BY_MEMBERS_ONLY", "Only those who were at a table can report its players."
            )
            return outsider if history.state.is_public else NO_SUCH_GAME
        if history.state.is_in_lesson:
            return Refusal.not_allowed(
                "REPORT_IN_LESSON", "Moderators do not see lessons. Tell your teacher."
            )
        if player == reporter or player not in members or player in BOT_LEVELS:
            return _NOT_THERE
        return None if await self._players.profiles([player]) else _NOT_THERE
