"""Sends a command to each stream whose timer has expired."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import suppress
from datetime import datetime, timedelta
from typing import Any

import structlog

from domain.aggregate import State
from infra.errors import Unavailable
from infra.eventlog.timers import DueStream, Timers
from infra.postgres.clock import DatabaseClock
from projections.history import History
from services.streams.committer import Committer, Decider

log = structlog.get_logger()

POLL_SECONDS = 0.2
LEASE = timedelta(seconds=5)
AT_ONCE = 200


class TimerLoop:
    """Every replica runs one, which polls for all its stream types in one statement."""

    def __init__(self, timers: Timers, clock: DatabaseClock) -> None:
        self._timers = timers
        self._clock = clock
        self._handlers: dict[str, Callable[[str], Awaitable[object]]] = {}  # by stream type

    def on_due(self, committer: Committer[State], decide: Decider[State]) -> None:
        """A timer may fire twice, so `decide` must find out from the state what is still due."""
        self._handlers[committer.stream_type] = lambda stream_id: committer.commit(
            stream_id, decide
        )

    async def has_run_out(self, history: History[Any], since: datetime, due_at: datetime) -> bool:
        """Whether a wait is over, not counting outages. If not, the timer is set for its end."""
        version, now = history.version, self._clock.now()
        due_at += await self._timers.time_lost(since, now)
        if due_at > now:
            await self._timers.postpone(history.stream_id, version, due_at)
        return due_at <= now

    async def run(self) -> None:
        await handle_each(
            self._claimed(), lambda due: self._handlers[due.stream_type](due.stream_id)
        )

    async def _claimed(self) -> AsyncIterator[DueStream]:
        while True:
            batch = []
            with suppress(Unavailable):
                now = self._clock.now()
                batch = await self._timers.claim(list(self._handlers), now, LEASE, AT_ONCE)
            for due in batch:
                yield due
            await asyncio.sleep(0 if len(batch) == AT_ONCE else POLL_SECONDS)


async def handle_each(
    streams: AsyncIterator[DueStream], handle: Callable[[DueStream], Awaitable[object]]
) -> None:
    """Up to `AT_ONCE` together. A failure is only logged, since the timer fires again."""
    slots = asyncio.Semaphore(AT_ONCE)

    async def handle_one(due: DueStream) -> None:
        try:
            await handle(due)
        except Exception:
            message = f"A {due.stream_type}'s timer failed, and will fire again"
            log.exception(message, **{due.stream_type: due.stream_id})
        finally:
            slots.release()

    async with asyncio.TaskGroup() as tasks:
        async for due in streams:
            await slots.acquire()
            tasks.create_task(handle_one(due))
