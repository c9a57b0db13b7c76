"""An author's own way of playing: a Python function, which picks among the legal moves."""

import importlib.util
import pickle
import reprlib
import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout
from functools import cache
from importlib.machinery import SourceFileLoader
from pathlib import Path
from random import Random

from msgspec import Struct

from domain.game import Move
from domain.table.bots import bot_move
from domain.table.state import Seat, Table
from domain.table.view import Viewpoint

_MODULE = "tablee_policy"

_brief = reprlib.Repr()
_brief.maxother = 120


class PolicyError(Exception):
    """A fault of the author's, in words for them."""


class Policy(Struct, frozen=True):
    """Where the function is, so that each process can load it."""

    file: Path
    function: str

    def load(self) -> Callable[..., object]:
        return _load(self)

    def move(self, table: Table, seat: Seat, random: Random, game: str) -> Move:
        """The seat's bot makes the moves that the rules do not list, such as a try at a card."""
        seen = Viewpoint(table, seat.player).table(table).play
        moves = table.rules.legal_moves(seen)
        if not moves:
            return bot_move(table, seat)
        function, where = self.load(), f"in {game}, at event {table.version}"
        # A copy, as a view shares its dictionaries with the game.
        view = pickle.loads(pickle.dumps(seen))
        with _authors_code(self.file, f"{self.function} failed {where}"):
            chosen = function(view, list(moves), random)
            is_legal = isinstance(chosen, Move) and chosen in moves
        if not is_legal:
            raise PolicyError(
                f"{self.function} returned {_brief.repr(chosen)} {where}, which is not a legal"
                f" move. Return one of its second argument, such as {_brief.repr(moves[0])}."
            )
        return moves[moves.index(chosen)]


@cache
def _load(policy: Policy) -> Callable[..., object]:
    if not policy.file.is_file():
        raise PolicyError(f"There is no file {policy.file}.")
    loader = SourceFileLoader(_MODULE, str(policy.file))
    spec = importlib.util.spec_from_loader(_MODULE, loader)
    assert spec is not None
    module = sys.modules[_MODULE] = importlib.util.module_from_spec(spec)
    sys.path.append(str(policy.file.resolve().parent))  # for the modules beside it
    with _authors_code(policy.file, f"Cannot load {policy.file}"):
        loader.exec_module(module)
    function: Callable[..., object] | None = getattr(module, policy.function, None)
    if not callable(function):
        raise PolicyError(f"{policy.file} has no function named {policy.function}.")
    return function


@contextmanager
def _authors_code(file: Path, failure: str) -> Iterator[None]:
    """What it prints goes to stderr, and so cannot spoil the report."""
    try:
        with redirect_stdout(sys.stderr):
            yield
    except (Exception, SystemExit) as error:  # noqa: BLE001 (the author is told)
        frames = traceback.extract_tb(error.__traceback__)
        lines = [frame.lineno for frame in frames if frame.filename == str(file)]
        place = f" ({file}, line {lines[-1]})" if lines else ""
        raise PolicyError(f"{failure}: {type(error).__name__}: {error}{place}") from None
