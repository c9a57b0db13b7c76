"""The streams that this process holds in memory.

Any of them may be behind the log. One may also be ahead of it, or differ from it, if the database
has gone back in time. So every read fetches the last row held again, and every append names it.
"""

import asyncio
import time
from collections import defaultdict
from collections.abc import Sequence
from typing import Generic
from weakref import WeakValueDictionary

import structlog
from cachetools import LRUCache
from msgspec import DecodeError

from domain.aggregate import Aggregate, State
from infra.errors import Unavailable
from infra.eventlog.event_store import EventStore, Record
from infra.monitoring import metrics
from infra.settings import CACHED_COMMANDS
from infra.time_slices import TimeSlices
from projections.commits import Commit
from projections.history import History, Step

log = structlog.get_logger()

ROWS_PER_READ = 2000
LEAST_ROWS_PER_STREAM = 10


class LiveHistory(History[State]):
    def __init__(self, aggregate: Aggregate[State], stream_id: str) -> None:
        super().__init__(aggregate, stream_id)
        self.deciding = asyncio.Lock()
        self.grew_at = 0.0
        self.needs_later_release = False  # to decode its next command
        self.is_discarded = False  # the log has lost part of it, and it will not grow again
        self._changed = asyncio.Event()

    async def wait_beyond(self, version: int) -> None:
        """Or until it is discarded."""
        while self.version <= version and not self.is_discarded:
            await self._changed.wait()

    def notify(self) -> None:
        self.grew_at = time.monotonic()
        self._changed.set()
        self._changed.clear()


class Histories(Generic[State]):
    """Gives everybody in the process the same object for a stream, so that all see it grow."""

    def __init__(
        self, aggregate: Aggregate[State], store: EventStore, cached_commands: int = CACHED_COMMANDS
    ) -> None:
        self._aggregate = aggregate
        self.stream_type = aggregate.stream_type
        self._store = store
        self._in_use: WeakValueDictionary[str, LiveHistory[State]] = WeakValueDictionary()
        self._recent: LRUCache[str, LiveHistory[State]] = LRUCache(
            cached_commands, getsizeof=lambda history: min(len(history.steps), cached_commands)
        )

    def get(self, stream_id: str) -> LiveHistory[State]:
        """Empty if the stream does not exist, or has not been read yet."""
        history = self._recent.get(stream_id) or self._in_use.get(stream_id)
        if history is None:
            history = self._in_use[stream_id] = LiveHistory(self._aggregate, stream_id)
        return history

    async def read(self, stream_id: str) -> LiveHistory[State]:
        (history,) = await self.read_each([stream_id])
        if history.needs_later_release:
            raise Unavailable(f"the {self.stream_type} needs a later release")
        return history

    async def read_each(self, stream_ids: Sequence[str]) -> list[LiveHistory[State]]:
        """Each as far as it can be read. Long ones are read and folded a slice at a time."""
        histories = list(map(self.get, stream_ids))
        behind = await self._read_some(histories)
        while behind:
            behind = await self._read_some(behind)
        if any(history.is_discarded for history in histories):
            return await self.read_each(stream_ids)
        return histories

    async def _read_some(self, histories: list[LiveHistory[State]]) -> list[LiveHistory[State]]:
        """With one statement. Returns those of which there may be more to read."""
        lasts = {history: history.steps[-1].commit for history in histories if history.steps}
        after = {history.stream_id: 0 for history in histories}
        after |= {last.stream_id: last.previous_version for last in lasts.values()}
        most = max(LEAST_ROWS_PER_STREAM, ROWS_PER_READ // max(1, len(after)))
        tails = defaultdict(list)
        for record in await self._store.read(after, most):
            tails[record.stream_id].append(record)

        slices = TimeSlices()
        for history in histories:
            tail, last = tails[history.stream_id], lasts.get(history)
            if last is None or (tail and tail[0].at == last.at):
                await self._add_records(history, tail, slices)
            else:
                self._discard(history)
        return [
            history
            for history in histories
            if len(tails[history.stream_id]) == most
            and not (history.is_discarded or history.needs_later_release)
        ]

    async def out_of_date(self, stream_ids: Sequence[str]) -> list[str]:
        """Those that differ from the log. It reads no events, so checking many costs little."""
        held = map(self.get, stream_ids)
        return await self._store.moved_on([(it.stream_id, it.version, it.last_at) for it in held])

    def add_record(self, history: LiveHistory[State], record: Record) -> None:
        if record.previous_version == history.version:
            self.add(history, history.step_for(Commit.from_record(record, self._aggregate)))

    def add(self, history: LiveHistory[State], step: Step[State]) -> None:
        """A command may come from the append, the bus and the log. Only the first counts."""
        if step.commit.previous_version == history.version and not history.is_discarded:
            history.add(step)
            self._recent[history.stream_id] = history
            history.notify()

    async def _add_records(
        self, history: LiveHistory[State], records: Sequence[Record], slices: TimeSlices
    ) -> None:
        for record in records:
            if slices.is_over:
                await slices.next()
            is_known = record.previous_version < history.version  # it may have grown meanwhile
            if is_known and not history.holds(record.version, record.at):
                self._discard(history)
                return
            try:
                self.add_record(history, record)
            except DecodeError as error:
                if not history.needs_later_release:
                    self._warn(f"A {self.stream_type} cannot be read", history, cause=str(error))
                history.needs_later_release = True

    def _discard(self, history: LiveHistory[State]) -> None:
        if history.is_discarded:
            return
        self._warn(f"The database has lost the last moves of a {self.stream_type}", history)
        metrics.REWOUND_GAMES.inc()
        history.is_discarded = True
        self._recent.pop(history.stream_id, None)
        del self._in_use[history.stream_id]
        history.notify()

    def _warn(self, message: str, history: LiveHistory[State], **details: str) -> None:
        log.warning(message, **{self.stream_type: history.stream_id}, **details)
