"""Folds the feed into tables. Any replica may do the work; a checkpoint's lock decides which."""

import asyncio
from collections.abc import Callable, Container
from contextlib import AbstractAsyncContextManager, suppress
from typing import NamedTuple, Protocol, runtime_checkable

import structlog
from msgspec import DecodeError

from domain.table.aggregate import TABLE
from infra.errors import Unavailable
from infra.eventlog import checkpoints, deferred
from infra.eventlog.feed import advance_feed, advance_feed_for, read_feed
from infra.migrations import projection_schemas
from infra.ownership import scratch_schemas
from infra.ownership.inventory import ProjectionSchema
from infra.postgres.database import Connection, Database
from projections.commits import Commit

log = structlog.get_logger()

BATCH = 1000
BATCH_SECONDS = 30
COMPARE_SECONDS = 600
POLL_SECONDS = 1.0
SPACING_SECONDS = 0.05
FRESHEN_SECONDS = 1.0


class Entry(NamedTuple):
    position: int
    commit: Commit


class Projection(Protocol):
    """Keeps its tables in whichever schema it is given: the live one, or one for a rebuild."""

    name: str

    async def create_tables(self, transaction: Connection, schema: str) -> None: ...

    async def fold(self, transaction: Connection, schema: str, entries: list[Entry]) -> None: ...


@runtime_checkable
class Amended(Protocol):
    """A projection that also folds decisions which are stored beside the log."""

    async def amend(self, transaction: Connection, schema: str, through: int) -> None:
        """Adds those that were made by that position, since the tables reached it."""


class Runner:
    schema: str  # known once it is installed

    def __init__(self, database: Database, projection: Projection) -> None:
        self._database = database
        self._projection = projection
        self._position = 0  # shared, so that those who wait for one advance need no other
        self._deferred: int | None = None  # the last deferred entry that it has tried to read
        self._advancing = asyncio.Lock()
        self._has_work = asyncio.Event()
        self._listeners: list[Callable[[], None]] = []
        self.name = projection.name
        self.has_failed = False

    async def install(self) -> None:
        async with self._database.transaction(BATCH_SECONDS) as transaction:
            self.schema = await projection_schemas.install(
                transaction, self.name, self._projection.create_tables
            )

    def on_advance(self, listener: Callable[[], None]) -> None:
        """It is called whenever this process has folded more of the feed."""
        self._listeners.append(listener)

    def wake(self) -> None:
        self._has_work.set()

    async def run(self) -> None:
        while True:
            self._has_work.clear()
            with suppress(Unavailable):
                await self.catch_up()
            await asyncio.sleep(POLL_SECONDS if self.has_failed else SPACING_SECONDS)
            with suppress(TimeoutError):
                async with asyncio.timeout(POLL_SECONDS):
                    await self._has_work.wait()

    async def freshen(self) -> None:
        """So that a reader sees what it has just done, unless the projection is far behind."""
        with suppress(TimeoutError):
            async with asyncio.timeout(FRESHEN_SECONDS):
                await self.catch_up()

    async def catch_up(self) -> None:
        """Folds all that was committed before the call. On a failure it stays where it is."""
        # Two tries, as a failover may take away the entries that the first was about to fold.
        for is_last_try in (False, True):
            try:
                await self._fold_to_head()
            except Unavailable:
                raise
            except Exception as error:  # noqa: BLE001 (it must not stop the games or the others)
                if is_last_try:
                    await self._report(error)
            else:
                self.has_failed = False
                return

    async def require_rebuildable(self) -> None:
        async with self._database.connection(BATCH_SECONDS) as connection:
            await projection_schemas.require_replaceable(connection, self.name)

    async def rebuild(self) -> int:
        """Fills new tables beside the live ones, then switches. Returns the position reached."""
        async with self._scratch_schema() as fresh:
            position = await self._fill(fresh.name, 0, await advance_feed(self._database))
            position = await self._fill(fresh.name, position, await self._live_position())
            async with self._database.transaction(BATCH_SECONDS) as transaction:
                # The live runner now waits, so no reader sees the tables go back in time.
                live = await checkpoints.lock(transaction, self.name)
                position = await self._draw_level(transaction, fresh.name, position, live)
                await projection_schemas.promote(transaction, fresh)
                await deferred.clear(transaction, self.name)
                await checkpoints.save(transaction, self.name, position)
        return position

    async def differences(self) -> dict[str, int]:
        """How many rows of each live table differ from a fresh fold. The live runner goes on."""
        async with self._scratch_schema() as fresh:
            position = await self._fill(fresh.name, 0, await self._live_position())
            async with self._database.transaction(COMPARE_SECONDS) as transaction:
                await scratch_schemas.take_snapshot(transaction, self.schema, fresh.tables)
                live = await checkpoints.read(transaction, self.name)
                await self._draw_level(transaction, fresh.name, position, live)
                return await scratch_schemas.differences(
                    transaction, fresh.name, self.schema, fresh.tables
                )

    async def _fold_to_head(self) -> None:
        # The position is read each time, as a failover can take it back.
        self._position, head, last_deferred = await advance_feed_for(self._database, self.name)
        if self._position >= head and last_deferred == self._deferred:
            return
        async with self._advancing:
            while self._position < head or last_deferred != self._deferred:
                self._position = await self._advance(head)
                self._deferred = last_deferred
                for listener in self._listeners:
                    listener()

    async def _advance(self, head: int) -> int:
        async with self._database.transaction(BATCH_SECONDS) as transaction:
            position = await checkpoints.lock(transaction, self.name)
            through = min(head, position + BATCH)
            skipped = await self._settle_deferred(transaction, position, through)
            if position < head:
                position = await self._fold_batch(transaction, self.schema, position, head, skipped)
                await checkpoints.save(transaction, self.name, position)
        return position

    async def _settle_deferred(self, transaction: Connection, after: int, through: int) -> set[int]:
        """Folds what an older release has deferred. Defers, and returns, what needs a later one."""
        in_doubt = await deferred.take_in_doubt(transaction, self.name, after, through)
        unreadable = {position for position, first in in_doubt.items() if not _can_read(first)}
        for position in in_doubt:
            if position <= after and position not in unreadable:
                await self._fold_batch(transaction, self.schema, position - 1, position)
        if unreadable:
            await deferred.add(transaction, self.name, unreadable)
        return unreadable

    def _scratch_schema(self) -> AbstractAsyncContextManager[ProjectionSchema]:
        return scratch_schemas.temporary(self._database, self.name, self._projection.create_tables)

    async def _live_position(self) -> int:
        async with self._database.connection() as connection:
            return await checkpoints.read(connection, self.name)

    async def _fill(self, schema: str, position: int, through: int) -> int:
        while position < through:
            async with self._database.transaction(BATCH_SECONDS) as transaction:
                position = await self._fold_batch(transaction, schema, position, through)
        return position

    async def _draw_level(
        self, transaction: Connection, schema: str, position: int, live: int
    ) -> int:
        while position < live:
            position = await self._fold_batch(transaction, schema, position, live)
        if isinstance(self._projection, Amended):
            await self._projection.amend(transaction, schema, position)
        return position

    async def _fold_batch(
        self,
        transaction: Connection,
        schema: str,
        after: int,
        through: int,
        skipped: Container[int] = (),
    ) -> int:
        through = min(through, after + BATCH)
        stored = await read_feed(transaction, after, through - after)
        if len(stored) != through - after or stored[-1].position != through:
            raise LookupError(f"the feed or the log has a gap between {after} and {through}")
        entries = [
            Entry(entry.position, Commit.from_record(entry.record, TABLE))
            for entry in stored
            if entry.position not in skipped
        ]
        await self._projection.fold(transaction, schema, entries)
        return through

    async def _report(self, error: Exception) -> None:
        if not self.has_failed:
            log.error("A projection has stopped", projection=self.name, exc_info=error)
        self.has_failed = True
        async with self._database.connection() as connection:
            await checkpoints.note_failure(connection, self.name, repr(error))


def _can_read(events: bytes) -> bool:
    try:
        TABLE.decode(events)
    except DecodeError:
        return False
    return True
