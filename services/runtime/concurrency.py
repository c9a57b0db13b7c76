"""A bound on how many long requests run at once, of which one address gets only a part."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from weakref import WeakValueDictionary

from infra.monitoring import metrics
from services.runtime.errors import Refused
from services.runtime.overload import BUSY
from services.runtime.rate_limits import network_of

PATIENCE_SECONDS = 10.0


class ConcurrencyLimit:
    def __init__(self, in_all: int, per_address: int) -> None:
        self._all = asyncio.Semaphore(in_all)
        self._per_address = per_address
        self._by_address: WeakValueDictionary[str, asyncio.Semaphore] = WeakValueDictionary()

    @asynccontextmanager
    async def taken_by(self, address: str) -> AsyncIterator[None]:
        """Waits a while for one, and then refuses."""
        own = self._by_address.setdefault(network_of(address), asyncio.Semaphore(self._per_address))
        async with AsyncExitStack() as held:
            try:
                async with asyncio.timeout(PATIENCE_SECONDS):
                    await held.enter_async_context(own)
                    await held.enter_async_context(self._all)
            except TimeoutError:
                metrics.SHED["query"].inc()
                raise Refused(BUSY) from None
            yield
