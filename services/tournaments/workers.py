"""Runs one task at a time for each tournament that needs the server."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress

import structlog

from infra.errors import Unavailable

log = structlog.get_logger()

PATIENCE_SECONDS = 3.0


class Workers:
    """Work that fails is not tried again here: the tournament's timer stays due."""

    def __init__(self) -> None:
        self._woken: dict[str, asyncio.Event] = {}  # each is set once its pass is over
        self._busy: set[str] = set()
        self._has_news = asyncio.Event()

    def wake(self, tournament_id: str) -> asyncio.Event:
        self._has_news.set()
        return self._woken.setdefault(tournament_id, asyncio.Event())

    async def settle(self, tournament_id: str) -> None:
        """Waits a little for what is due, so that the answer to a command shows its effect."""
        with suppress(TimeoutError):
            async with asyncio.timeout(PATIENCE_SECONDS):
                await self.wake(tournament_id).wait()

    async def run(self, work: Callable[[str], Awaitable[None]]) -> None:
        async with asyncio.TaskGroup() as tasks:
            while True:
                await self._has_news.wait()
                self._has_news.clear()
                for tournament_id in self._woken.keys() - self._busy:
                    self._busy.add(tournament_id)
                    done = self._woken.pop(tournament_id)
                    tasks.create_task(self._pass(work, tournament_id, done))

    async def _pass(
        self, work: Callable[[str], Awaitable[None]], tournament_id: str, done: asyncio.Event
    ) -> None:
        try:
            await work(tournament_id)
        except Unavailable:
            pass  # an outage is reported elsewhere
        except Exception:
            log.exception("A tournament could not go on for now", tournament=tournament_id)
        finally:
            self._busy.discard(tournament_id)
            self._has_news.set()
            done.set()
