"""The games that this process holds in memory.

Any of them may be behind the log. One may also be ahead of it, or differ from it, if the database
has gone back in time. So every read fetches the last row held again, and every append names it.
"""

import asyncio
import time
from collections import defaultdict
from collections.abc import Sequence
from weakref import WeakValueDictionary

import structlog
from cachetools import LRUCache
from msgspec import DecodeError

from infra.errors import Unavailable
from infra.eventlog.event_store import EventStore, Record
from infra.monitoring import metrics
from infra.settings import CACHED_COMMANDS
from projections.commits import Commit
from projections.history import History, Step

log = structlog.get_logger()


class LiveHistory(History):
    def __init__(self, game_id: str) -> None:
        super().__init__(game_id)
        self.deciding = asyncio.Lock()
        self.grew_at = 0.0
        self.is_beyond_us = False  # its next command is of a later release
        self.is_discarded = False  # the log has lost part of it, and it will not grow again
        self._changed = asyncio.Event()

    async def wait_beyond(self, version: int) -> None:
        """Or until it is discarded."""
        while self.version <= version and not self.is_discarded:
            await self._changed.wait()

    def announce(self) -> None:
        self.grew_at = time.monotonic()
        self._changed.set()
        self._changed.clear()


class Histories:
    """Gives everybody in the process the same object for a game, so that all see it grow."""

    def __init__(self, store: EventStore, cached_commands: int = CACHED_COMMANDS) -> None:
        self._store = store
        self._in_use: WeakValueDictionary[str, LiveHistory] = WeakValueDictionary()
        self._recent: LRUCache[str, LiveHistory] = LRUCache(
            cached_commands, getsizeof=lambda history: min(len(history.steps), cached_commands)
        )

    def get(self, game_id: str) -> LiveHistory:
        """Empty if the game does not exist, or has not been read yet."""
        history = self._recent.get(game_id) or self._in_use.get(game_id)
        if history is None:
            history = self._in_use[game_id] = LiveHistory(game_id)
        return history

    async def read(self, game_id: str) -> LiveHistory:
        (history,) = await self.read_each([game_id])
        if history.is_beyond_us:
            raise Unavailable("the game needs a later release")
        return history

    async def read_each(self, game_ids: Sequence[str]) -> list[LiveHistory]:
        """Each as far as it can be read. It takes one statement, unless the log has gone back."""
        histories = list(map(self.get, game_ids))
        lasts = {history: history.steps[-1].commit for history in histories if history.steps}
        after = {history.game_id: 0 for history in histories}
        after |= {last.game_id: last.previous_version for last in lasts.values()}
        tails = defaultdict(list)
        for record in await self._store.read(after):
            tails[record.game_id].append(record)

        for history in histories:
            tail, last = tails[history.game_id], lasts.get(history)
            if last is None or (tail and tail[0].at == last.at):
                self._add_records(history, tail)
            else:
                self._discard(history)
        if any(history.is_discarded for history in histories):
            return await self.read_each(game_ids)
        return histories

    def add_record(self, history: LiveHistory, record: Record) -> None:
        if record.previous_version == history.version:
            self.add(history, history.step_for(Commit.from_record(record)))

    def add(self, history: LiveHistory, step: Step) -> None:
        """A command may come from the append, the bus and the log. Only the first counts."""
        if step.commit.previous_version == history.version and not history.is_discarded:
            history.add(step)
            self._recent[history.game_id] = history
            history.announce()

    def _add_records(self, history: LiveHistory, records: Sequence[Record]) -> None:
        for record in records:
            is_known = record.previous_version < history.version  # it may have grown meanwhile
            if is_known and not history.holds(record.version, record.at):
                self._discard(history)
                return
            try:
                self.add_record(history, record)
            except DecodeError as error:
                if not history.is_beyond_us:
                    log.warning("A game cannot be read", game=record.game_id, cause=str(error))
                history.is_beyond_us = True

    def _discard(self, history: LiveHistory) -> None:
        if history.is_discarded:
            return
        log.warning("The database has lost the last moves of a game", game=history.game_id)
        metrics.REWOUND_GAMES.inc()
        history.is_discarded = True
        self._recent.pop(history.game_id, None)
        del self._in_use[history.game_id]
        history.announce()
