"""Connecting many players and watchers, and seeing that all of them get a move."""

import asyncio
import gc
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Sequence
from contextlib import AbstractAsyncContextManager, AsyncExitStack, asynccontextmanager
from typing import TypeVar

from bench.failure import Failure, patiently
from bench.table import AnyTable, Watcher

AT_ONCE = 20

Member = TypeVar("Member")


async def for_each(
    members: Iterable[Member], action: Callable[[Member], Awaitable[None]], doing: str
) -> None:
    """A few at a time."""
    waiting = iter(members)

    async def work() -> None:
        for member in waiting:
            async with patiently(doing):
                await action(member)

    async with asyncio.TaskGroup() as workers:
        for _ in range(AT_ONCE):
            workers.create_task(work())


@asynccontextmanager
async def gathered(
    arrivals: Iterable[AbstractAsyncContextManager[Member]],
) -> AsyncIterator[list[Member]]:
    """In the order given."""
    members: dict[int, Member] = {}

    async def let_in(numbered: tuple[int, AbstractAsyncContextManager[Member]]) -> None:
        number, arrival = numbered
        members[number] = await present.enter_async_context(arrival)

    async with AsyncExitStack() as present:
        await for_each(enumerate(arrivals), let_in, "a client connected")
        gc.freeze()  # or the load generator's own pauses would count as latency
        present.callback(gc.unfreeze)
        yield [members[number] for number in sorted(members)]


async def move_before(table: AnyTable, watchers: Sequence[Watcher]) -> None:
    """Plays a move, and returns once every watcher has it."""
    finished = table.games_finished
    await table.move()
    versions = {await watcher.next_version() for watcher in watchers}
    if table.games_finished == finished and versions != {table.position.version}:
        raise Failure(f"Watchers got versions {versions} for {table.position.version}.")
