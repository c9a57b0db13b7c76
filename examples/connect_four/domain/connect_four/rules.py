"""Which moves are legal, and what comes of them."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from domain.colors import Color
from domain.connect_four.events import ConnectFourOpening, ConnectFourOptions, DiscDropped
from domain.connect_four.grid import Grid
from domain.dice import Dice
from domain.game import Event, Kit, Move, Party
from domain.refusals import Refusal
from domain.turns import Turns

MIN_COLUMNS, MAX_COLUMNS = 4, 9


class DropDisc(Move, frozen=True):
    column: int


def check_options(options: ConnectFourOptions, material: None) -> Refusal | None:
    if not MIN_COLUMNS <= options.columns <= MAX_COLUMNS:
        return Refusal.invalid("OUT_OF_RANGE", f"Set columns from {MIN_COLUMNS} to {MAX_COLUMNS}.")
    return None


def deal(
    options: ConnectFourOptions, colors: Sequence[Color], first: Color | None, dice: Dice
) -> ConnectFourOpening:
    return ConnectFourOpening(first or dice.choice(colors, "first"))


def begin(
    options: ConnectFourOptions, colors: Sequence[Color], opening: ConnectFourOpening
) -> Grid:
    turns = Turns(tuple(colors), starter=opening.first, current=opening.first)
    return Grid(turns=turns, columns=((),) * options.columns)


def decide(grid: Grid, move: Move, party: Party, kit: Kit[None]) -> list[Event] | Refusal:
    if grid.turns.current not in party.colors:
        return Refusal.not_your_turn(grid.turns.current)
    if not isinstance(move, DropDisc):
        return Refusal.wrong_phase(
            "MOVE_OF_ANOTHER_GAME", "This is a game of Connect Four. Use dropDisc."
        )
    if move.column not in grid.open_columns:
        choices = ", ".join(map(str, grid.open_columns))
        return Refusal.invalid(
            "COLUMN_TAKES_NO_DISC", f"Column {move.column} takes no disc. Pick from {choices}."
        )
    return [DiscDropped(grid.turns.current, move.column, row=len(grid.columns[move.column]))]


def evolve(grid: Grid, event: Event) -> Grid:
    assert isinstance(event, DiscDropped)
    winner = event.color if grid.would_win(event.color, event.column) else None
    columns = list(grid.columns)
    columns[event.column] += (event.color,)
    grid = replace(grid, columns=tuple(columns), winner=winner, turns=grid.turns.passed_on())
    return replace(grid, over=winner is not None or not grid.open_columns)


def legal_moves(grid: Grid) -> Sequence[Move]:
    return [] if grid.over else [DropDisc(column) for column in grid.open_columns]


def scores(grid: Grid) -> Mapping[Color, tuple[int, ...]]:
    return {color: (color == grid.winner,) for color in grid.turns.playing}
