"""How many bytes of packs a player may keep, and an address may upload."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import timedelta

from domain.actors import PlayerId
from domain.refusals import Refusal, RefusalCode
from infra.postgres.clock import DatabaseClock
from infra.stores.materials import OverQuota
from infra.stores.players import PlayerIsGone, PlayerStore
from services.runtime.errors import Refused
from services.runtime.rate_limits import GUEST_PACK_BYTES, PACK_BYTES, Caller, RateLimiter

NEW_ACCOUNT = timedelta(weeks=1)


class PackQuota:
    """An account costs nothing, so every upload also counts against its address.

    Guests and new accounts count apart, so that they cannot use up the teachers' room.
    """

    def __init__(
        self,
        bytes_per_player: int,
        players: PlayerStore,
        limiter: RateLimiter,
        clock: DatabaseClock,
    ) -> None:
        self.bytes_per_player = bytes_per_player
        self._players = players
        self._limiter = limiter
        self._clock = clock

    @asynccontextmanager
    async def storing(self, player: PlayerId, address: str, size: int) -> AsyncIterator[None]:
        limit = GUEST_PACK_BYTES if await self._is_newcomer(player) else PACK_BYTES
        async with self._limiter.spending(limit, Caller(player, address), size):
            try:
                yield
            except OverQuota:
                raise Refused(self._refusal()) from None

    async def _is_newcomer(self, player: PlayerId) -> bool:
        account = await self._players.account_details(player)
        if account is None:
            raise PlayerIsGone
        return account.login is None or account.created_at > self._clock.now() - NEW_ACCOUNT

    def _refusal(self) -> Refusal:
        return Refusal(
            RefusalCode.LIMIT_REACHED,
            "PACK_STORAGE_FULL",
            f"The limit is {self.bytes_per_player:,} bytes of packs for a player, with their"
            " pictures and the versions that games have used. Delete a pack that no game has"
            " used, or ask the operator to raise TABLEE_MAX_PLAYER_PACK_BYTES.",
        )
