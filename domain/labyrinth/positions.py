"""Each insertion with the board before it, as a row from which a model could learn to play."""

from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace

from domain.actors import Actor
from domain.colors import Color
from domain.game import Event
from domain.labyrinth.board import Cell
from domain.labyrinth.bot import insertions_that_reach
from domain.labyrinth.events import PawnMoved, TileInserted, TokenWon
from domain.labyrinth.maze import Maze
from domain.labyrinth.tiles import SHAPES, Token

if TYPE_CHECKING:  # the table imports every game
    from domain.table.state import Table

_SIGNS = {openings: sign for sign, openings in SHAPES.items()}


class Position(Struct, frozen=True, kw_only=True):
    """The columns of `positions`, which docs/analytics.md describes."""

    version: int
    actor: str
    color: str
    turn: int
    board: str
    spare: str
    tokens: list[Token | None]
    pawns: dict[Color, Cell]
    pawn_row: int
    pawn_column: int
    target: int | None
    target_row: int | None
    target_column: int | None
    forbidden_arrow: str | None
    arrow: str
    quarter_turns: int
    to_row: int | None = None
    to_column: int | None = None
    in_reach: bool
    opened_way: bool
    reached: bool = False


def positions(commands: Iterable[tuple["Table", Actor, Sequence[Event]]]) -> Iterator[Position]:
    turn, pending = 0, None
    for before, actor, events in commands:
        for version, event in enumerate(events, before.version + 1):
            if isinstance(event, TileInserted):
                if pending:
                    yield pending
                turn += 1
                assert isinstance(before.play, Maze)
                pending = _position(before.play, event, version, turn, actor)
            elif isinstance(event, PawnMoved) and pending:
                row, column = event.path[-1]
                pending = replace(pending, to_row=row, to_column=column, reached=event.homecoming)
            elif isinstance(event, TokenWon) and pending:
                pending = replace(pending, reached=True)
    if pending:
        yield pending


def _position(maze: Maze, made: TileInserted, version: int, turn: int, actor: Actor) -> Position:
    board, pawn = maze.board, maze.pawns[made.color]
    tiles = [tile for row in board.rows for tile in row]
    tokens, target = [tile.token for tile in tiles], maze.quest_of(made.color).target
    goal: tuple[int | None, int | None] = (None, None)  # on the spare
    if target is None:
        goal = pawn.home
    elif target in tokens:
        goal = divmod(tokens.index(target), board.size)
    ways = insertions_that_reach(maze, made.color)
    turned = board.spare.turned
    return Position(
        version=version,
        actor=str(actor.__struct_config__.tag),
        color=made.color,
        turn=turn,
        board="".join([_SIGNS[tile.openings] for tile in tiles]),
        spare=_SIGNS[board.spare.openings],
        tokens=[*tokens, board.spare.token],
        pawns={color: maze.pawns[color].cell for color in maze.turns.playing},
        pawn_row=pawn.cell.row,
        pawn_column=pawn.cell.column,
        target=target,
        target_row=goal[0],
        target_column=goal[1],
        forbidden_arrow=str(maze.forbidden_arrow) if maze.forbidden_arrow else None,
        arrow=str(made.arrow),
        quarter_turns=made.quarter_turns,
        in_reach=bool(ways),
        opened_way=any(
            way.arrow == made.arrow and turned(way.quarter_turns) == turned(made.quarter_turns)
            for way in ways
        ),
    )
