"""What happens in a game of Labyrinth."""

from msgspec import Struct

from domain.colors import Color
from domain.game import Event, Opening
from domain.labyrinth.board import Arrow, Board, Cell, Path
from domain.labyrinth.options import LabyrinthOptions
from domain.labyrinth.tiles import Tile, Token


class LabyrinthOpening(Opening, frozen=True, tag="LABYRINTH"):
    """The standard game has one pile of tokens and the expert game a stack each, top first."""

    board: Board
    homes: dict[Color, Cell]
    first: Color
    pile: tuple[Token, ...]
    stacks: dict[Color, tuple[Token, ...]]


class TileInserted(Event, frozen=True):
    color: Color
    arrow: Arrow
    quarter_turns: int


class PawnMoved(Event, frozen=True, omit_defaults=True):
    color: Color
    path: Path
    homecoming: bool = False  # this move wins the expert game


class TargetRevealed(Event, frozen=True):
    owner: Color | None  # None for everybody's target
    token: Token | None  # None only in a view


class TokenWon(Event, frozen=True):
    color: Color
    token: Token


EVENTS: tuple[type[Event], ...] = (TileInserted, PawnMoved, TargetRevealed, TokenWon)

PUBLIC: dict[type[Struct], tuple[str, ...]] = {
    LabyrinthOptions: ("expert", "crossroads", "allow_reversal", "theme"),
    LabyrinthOpening: ("board", "homes", "first", "pile", "stacks"),
    Board: ("rows", "spare", "lanes"),
    Tile: ("number", "openings", "token", "fixed"),
    TileInserted: ("color", "arrow", "quarter_turns"),
    PawnMoved: ("color", "path", "homecoming"),
    TargetRevealed: ("owner", "token"),
    TokenWon: ("color", "token"),
}
