"""Lets the commands of many streams share one statement and one commit."""

import asyncio
from typing import NamedTuple

from infra.errors import Unavailable
from infra.eventlog.event_store import Append, EventStore
from infra.monitoring import metrics

MAX_BATCH = 500
MAX_WAITING = 10_000
BUSY_SPACING_SECONDS = 0.005


class _Waiting(NamedTuple):
    append: Append
    outcome: asyncio.Future[bool]


class GroupCommit:
    def __init__(self, store: EventStore) -> None:
        self._store = store
        self._waiting: list[_Waiting] = []
        self._has_work = asyncio.Event()

    async def append(self, append: Append) -> bool:
        """True once the record is durable; False if another took its place in the stream."""
        if len(self._waiting) >= MAX_WAITING:
            raise Unavailable("too many commands are waiting for Postgres")
        outcome: asyncio.Future[bool] = asyncio.get_running_loop().create_future()
        self._waiting.append(_Waiting(append, outcome))
        self._has_work.set()
        return await outcome

    async def run(self) -> None:
        loop = asyncio.get_running_loop()
        while True:
            await self._has_work.wait()
            started = loop.time()
            batch = self._take_batch()
            if batch:
                metrics.BATCH_SIZE.observe(len(batch))
                await self._write(batch)
            # A lone command is written at once. Under load, a short wait makes larger batches.
            if len(batch) > 1:
                await asyncio.sleep(started + BUSY_SPACING_SECONDS - loop.time())

    def _take_batch(self) -> list[_Waiting]:
        batch: dict[str, _Waiting] = {}
        later = []
        for waiting in self._waiting:
            if waiting.outcome.cancelled():  # a move must not land long after it was given up
                continue
            stream_id = waiting.append.record.stream_id
            if stream_id in batch or len(batch) == MAX_BATCH:
                later.append(waiting)
            else:
                batch[stream_id] = waiting
        self._waiting = later
        if not later:
            self._has_work.clear()
        return list(batch.values())

    async def _write(self, batch: list[_Waiting]) -> None:
        try:
            appended = await self._store.append([waiting.append for waiting in batch])
        except Exception as error:  # noqa: BLE001 (it is handed to the callers)
            await self._fail_or_split(batch, error)
            return
        for append, outcome in batch:
            if not outcome.done():
                outcome.set_result(append.record.stream_id in appended)

    async def _fail_or_split(self, batch: list[_Waiting], error: Exception) -> None:
        """Halves a batch until its bad record fails alone."""
        if len(batch) > 1 and not isinstance(error, Unavailable):
            await self._write(batch[: len(batch) // 2])
            await self._write(batch[len(batch) // 2 :])
            return
        for _, outcome in batch:
            if not outcome.done():
                outcome.set_exception(error)
