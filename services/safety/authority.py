"""Who may act, and on whom. The operator may do anything."""

from collections.abc import Collection
from typing import NamedTuple, Self

from domain.actors import PlayerId
from domain.names import is_name
from domain.refusals import Refusal
from services.safety.news import NOT_A_MODERATOR, SafetyNews
from services.safety.stores import SafetyStores

MAX_REASON_LENGTH = 300

_INVALID_REASON = Refusal.invalid(
    "INVALID_REASON",
    f"Give a reason of 1 to {MAX_REASON_LENGTH} printable characters.",
    limit=MAX_REASON_LENGTH,
)
_OWN_CASE = Refusal.not_allowed(
    "MODERATOR_IS_INVOLVED", "This concerns you or your bot. Leave it to another moderator."
)
_COLLEAGUE = Refusal.not_allowed(
    "PLAYER_IS_MODERATOR", "Only the operator can sanction a moderator. Ask them."
)


class Order(NamedTuple):
    """Who acts, and why."""

    moderator: PlayerId | None  # None for the operator
    reason: str

    @classmethod
    def of(cls, moderator: PlayerId | None, reason: str | None) -> Self:
        return cls(moderator, " ".join((reason or "").split()))


class Authority:
    def __init__(self, stores: SafetyStores, news: SafetyNews) -> None:
        self._stores = stores
        self._news = news

    async def set_role(self, player: str, *, moderates: bool) -> bool:
        """False if it was so already."""
        has_changed = await self._stores.moderators.set_role(player, moderates=moderates)
        self._news.queue_changed()
        return has_changed

    async def moderator_logins(self) -> list[str]:
        return await self._stores.moderators.logins()

    async def check(self, order: Order, *, needs_reason: bool = True) -> Refusal | None:
        """It comes first, so that nobody else learns anything from a refusal."""
        moderator, reason = order
        if moderator and not await self._stores.moderators.active_among([moderator]):
            return NOT_A_MODERATOR
        if (reason or (needs_reason and moderator)) and not is_name(reason, MAX_REASON_LENGTH):
            return _INVALID_REASON
        return None

    async def check_uninvolved(self, order: Order, players: Collection[str]) -> Refusal | None:
        if order.moderator is None:
            return None
        bots = await self._stores.bots.owned_by(order.moderator)
        own = {order.moderator, *(bot.player_id for bot in bots)}
        return None if own.isdisjoint(players) else _OWN_CASE

    async def check_sanction(self, order: Order, player: str) -> Refusal | None:
        if refusal := await self.check_uninvolved(order, [player]):
            return refusal
        is_colleague = order.moderator and await self._stores.moderators.is_moderator(player)
        return _COLLEAGUE if is_colleague else None
