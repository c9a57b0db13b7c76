"""What a server must offer in order to be measured."""

from collections.abc import Sequence
from contextlib import AbstractAsyncContextManager, AbstractContextManager
from typing import Protocol

import psutil

from bench.table import AnyTable, Watcher


class Visitor(Protocol):
    async def browse(self, start: float, end: float) -> None:
        """Sends what the page sends by itself between those readings of `perf_counter`."""


class Running(Protocol):
    @property
    def processes(self) -> Sequence[psutil.Process]: ...

    def table(self, seed: int) -> AbstractAsyncContextManager[AnyTable]:
        """Seats two new players at standard Labyrinth. The seed fixes their choices."""

    def watcher(self, table: AnyTable) -> AbstractAsyncContextManager[Watcher]:
        """A spectator on a socket of their own, who has been sent the game as it stands."""

    def visitor(self, number: int) -> AbstractAsyncContextManager[Visitor]:
        """Somebody who stays on the page that lists the games."""


class Contender(Protocol):
    def run(self) -> AbstractContextManager[Running]:
        """A new server, once it is ready."""
