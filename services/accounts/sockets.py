"""Open sockets: how many one caller may have, and closing those whose token no longer holds."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import (
    AbstractAsyncContextManager,
    AbstractContextManager,
    asynccontextmanager,
    nullcontext,
    suppress,
)

from domain.refusals import Refusal, RefusalCode
from infra.errors import Unavailable
from infra.postgres.clock import DatabaseClock
from infra.redis.presence_counts import PresenceCounts
from infra.stores.tokens import TokenStore
from services.accounts.sessions import Identity
from services.runtime.errors import Refused
from services.runtime.rate_limits import (
    MAX_ANONYMOUS_SOCKETS_PER_ADDRESS,
    MAX_SOCKETS_PER_PLAYER,
    network_of,
)

CHECK_SECONDS = 1.0

_NOTHING = nullcontext()


class Sockets:
    def __init__(
        self,
        tokens: TokenStore,
        presence_counts: PresenceCounts,
        clock: DatabaseClock,
        *,
        are_capped: bool,
    ) -> None:
        self._tokens = tokens
        self._presence_counts = presence_counts
        self._clock = clock
        self._are_capped = are_capped
        self._closers: dict[bytes, set[Callable[[], None]]] = {}

    async def counted(
        self, identity: Identity | None, address: str
    ) -> AbstractContextManager[None]:
        """Counts the socket until the end of the block. Raises Refused if it is one too many."""
        if not self._are_capped:
            return _NOTHING
        name = f"sockets:{identity.player if identity else network_of(address)}"
        most = MAX_SOCKETS_PER_PLAYER if identity else MAX_ANONYMOUS_SOCKETS_PER_ADDRESS
        if (await self._presence_counts.read(name)).total() >= most:
            message = f"You have {most} sockets open. Close one, or share one."
            raise Refused(
                Refusal(RefusalCode.LIMIT_REACHED, "TOO_MANY_SOCKETS", message, limit=most)
            )
        return self._presence_counts.counting(name)

    def while_valid(self, identity: Identity | None) -> AbstractAsyncContextManager[None]:
        """Raises TimeoutError in its block when the token expires or is revoked."""
        return self._until_revoked(identity) if identity else _NOTHING

    @asynccontextmanager
    async def _until_revoked(self, identity: Identity) -> AsyncIterator[None]:
        seconds = (identity.expires_at - self._clock.now()).total_seconds()
        async with asyncio.timeout(seconds) as validity:

            def close() -> None:
                if not validity.expired():
                    validity.reschedule(0)

            closers = self._closers.setdefault(identity.token_hash, set())
            closers.add(close)
            try:
                yield
            finally:
                closers.remove(close)
                if not closers:
                    del self._closers[identity.token_hash]

    async def run(self) -> None:
        """Asks Postgres, so that it works whichever replica or command revoked the token."""
        while True:
            await asyncio.sleep(CHECK_SECONDS)
            if self._closers:
                with suppress(Unavailable):
                    await self._close_revoked()

    async def _close_revoked(self) -> None:
        for token_hash in await self._tokens.revoked_among(list(self._closers), self._clock.now()):
            for close in self._closers.get(token_hash, ()):
                close()
