"""`tablee serve`, as it ships."""

import os
import sys
from collections.abc import AsyncIterator, Iterator, Mapping, Sequence
from contextlib import ExitStack, asynccontextmanager, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import psutil

from bench.contender import Visitor
from bench.processes import serving
from bench.table import AnyTable, Watcher
from bench.tablee.pages import HomePage, Spectator, browser_at
from bench.tablee.tables import GuestTable, LabyrinthTable

TABLEE = Path(sys.executable).with_name("tablee")


@dataclass(frozen=True)
class RunningTablee:
    processes: Sequence[psutil.Process]
    urls: Sequence[str]
    game: type[GuestTable[Any]] = LabyrinthTable

    @property
    def url(self) -> str:
        return self.urls[0]

    @asynccontextmanager
    async def table(self, seed: int) -> AsyncIterator[AnyTable]:
        """With two replicas the players are on one each, so every move crosses Redis."""
        first, last = self.urls[0], self.urls[-1]
        async with (
            browser_at(first, as_guest=True) as host,
            browser_at(last, as_guest=True) as guest,
        ):
            table = self.game((host, guest), seed)
            await table.start_game()
            yield table

    @asynccontextmanager
    async def watcher(self, table: AnyTable) -> AsyncIterator[Watcher]:
        async with browser_at(self.url) as browser:
            spectator = Spectator(browser, self.game.name)
            await spectator.follow(table)
            yield spectator

    @asynccontextmanager
    async def visitor(self, number: int) -> AsyncIterator[Visitor]:
        """Every other one has played before, and so is signed in."""
        async with browser_at(self.url, as_guest=number % 2 == 1) as browser:
            await browser.open_home()
            with browser.client.unread():
                yield HomePage()

    @asynccontextmanager
    async def idle_game(self, seed: int) -> AsyncIterator[None]:
        """A game in which nobody moves. One player has its page open, and the other `myUpdates`."""
        async with (
            browser_at(self.url, as_guest=True) as host,
            browser_at(self.url, as_guest=True) as guest,
        ):
            await self.game((host, guest), seed).start_game()
            guest.open_my_updates()
            with host.client.unread(), guest.client.unread():
                yield


@dataclass(frozen=True)
class Tablee:
    settings: Mapping[str, str]
    replicas: int = 1
    game: type[GuestTable[Any]] = LabyrinthTable

    @contextmanager
    def run(self) -> Iterator[RunningTablee]:
        command = (str(TABLEE), "serve", "--port", "0")
        with ExitStack() as running:
            replicas = [
                running.enter_context(serving("Tablée", command, environment_with(self.settings)))
                for _ in range(self.replicas)
            ]
            urls = [f"ws://{replica.address}/graphql" for replica in replicas]
            yield RunningTablee([replica.process for replica in replicas], urls, self.game)


def environment_with(settings: Mapping[str, str]) -> dict[str, str]:
    """Without the caller's own settings, which might name a database that matters."""
    inherited = {
        name: value
        for name, value in os.environ.items()
        if name == "TABLEE_CACHE_DIR"
        or not name.startswith(("TABLEE_", "DATABASE_URL", "REDIS_URL"))
    }
    return {**inherited, "TABLEE_LOG_LEVEL": "error", **settings}
