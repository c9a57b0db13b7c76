"""Two players who play game after game. Every contender's moves are made and timed here."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from random import Random
from time import perf_counter
from typing import Any, Generic, Protocol, TypeAlias, TypeVar

from bench.failure import Failure
from bench.sockets import Socket
from domain.labyrinth.board import Edge
from domain.labyrinth.layout import JUNIOR

ARROWS = [f"{edge}_{lane}" for edge in Edge for lane in JUNIOR.lanes]


class Subscriber(Protocol):
    socket: Socket

    def version_in(self, message: bytes) -> int | None:
        """None unless it is an update."""

    async def next_version(self) -> int:
        """Waits for the game's next update, and reads no more of it than its version."""


class Watcher(Subscriber, Protocol):
    async def follow(self, table: "AnyTable") -> None:
        """Turns to that table's present game, and waits until it has been sent."""


class Position(Protocol):
    @property
    def version(self) -> int: ...

    @property
    def is_over(self) -> bool: ...

    @property
    def mover(self) -> int:
        """The seat that the game waits for: 0 or 1."""


AnyPosition = TypeVar("AnyPosition", bound=Position)
AnyCell = TypeVar("AnyCell")


class Table(ABC, Generic[AnyPosition]):
    game_id: str
    position: AnyPosition

    def __init__(self, players: Sequence[Subscriber], seed: int) -> None:
        self.games_finished = 0
        self.seeks_target = True  # players who avoid it make a game last its 200 rounds
        self._players = players
        self._random = Random(seed)

    async def move(self, due: float | None = None) -> float:
        """Gives the seconds from when the move was due, or else sent, until the opponent had it."""
        before = self.position
        opponent = self._players[1 - before.mover]
        sent = perf_counter()
        self._send_move(before.mover)
        # The mover's socket first, as a refusal reaches nobody else.
        self.position = await self._next_position(before.mover)
        if not await opponent.next_version() == self.position.version > before.version:
            raise Failure(f"A move in {self.game_id} did not reach both players.")
        seconds = opponent.socket.arrived - (sent if due is None else due)
        if self.position.is_over:
            self.games_finished += 1
            await self.start_game()
        return seconds

    @abstractmethod
    async def start_game(self) -> None:
        """Sets `game_id` and `position`, with both players following the game."""

    @abstractmethod
    async def give_up(self) -> None:
        """Ends the game early."""

    @abstractmethod
    async def unlist_games_given_up(self) -> None:
        """Takes them out of the server's lists, while nobody is reading those."""

    @abstractmethod
    def _send_move(self, seat: int) -> None: ...

    @abstractmethod
    async def _next_position(self, seat: int) -> AnyPosition: ...

    def _insertion(self, forbidden_arrow: str | None) -> tuple[str, int]:
        arrows = [arrow for arrow in ARROWS if arrow != forbidden_arrow]
        return self._random.choice(arrows), self._random.randrange(4)

    def _destination(self, reachable: Sequence[AnyCell], holds_target: Sequence[bool]) -> AnyCell:
        pairs = zip(reachable, holds_target, strict=True)
        wanted = [cell for cell, is_target in pairs if is_target == self.seeks_target]
        return self._random.choice(wanted or reachable)


AnyTable: TypeAlias = Table[Any]
