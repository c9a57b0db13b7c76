"""The state of a game of Labyrinth, and how events change it."""

from collections.abc import Mapping, Sequence
from enum import StrEnum

from msgspec import Struct
from msgspec.structs import replace

from domain.colors import Color
from domain.game import Event, Play
from domain.labyrinth.board import Arrow, Board, Cell
from domain.labyrinth.events import (
    LabyrinthOpening,
    PawnMoved,
    TargetRevealed,
    TileInserted,
    TokenWon,
)
from domain.labyrinth.options import LabyrinthOptions
from domain.labyrinth.tiles import Token
from domain.turns import Turns


class Phase(StrEnum):
    INSERT = "INSERT"
    MOVE = "MOVE"


class Quest(Struct, frozen=True, gc=False):
    """Tokens still to be found, the next one first. A view has None for each that is secret."""

    tokens: tuple[Token | None, ...] = ()
    top_is_turned_up: bool = False

    @property
    def target(self) -> Token | None:
        return self.tokens[0] if self.top_is_turned_up else None


class Pawn(Struct, frozen=True, gc=False):
    cell: Cell
    home: Cell
    found: tuple[Token, ...] = ()


class Maze(Play, frozen=True, kw_only=True):
    options: LabyrinthOptions
    board: Board
    pawns: dict[Color, Pawn]
    quests: dict[Color | None, Quest]  # by owner; the standard game's one quest has none
    phase: Phase = Phase.INSERT
    forbidden_arrow: Arrow | None = None
    first_home: Color | None = None

    def quest_owner(self, color: Color) -> Color | None:
        return color if self.options.expert else None

    def quest_of(self, color: Color) -> Quest:
        return self.quests[self.quest_owner(color)]


def begin(options: LabyrinthOptions, colors: Sequence[Color], opening: LabyrinthOpening) -> Maze:
    stacks: dict[Color | None, Quest] = {
        color: Quest(opening.stacks[color]) for color in colors if color in opening.stacks
    }
    return Maze(
        turns=Turns(tuple(colors), starter=opening.first, current=opening.first),
        options=options,
        board=opening.board,
        pawns={color: Pawn(opening.homes[color], home=opening.homes[color]) for color in colors},
        quests=stacks or {None: Quest(opening.pile)},
    )


def evolve(play: Maze, event: Event) -> Maze:
    match event:
        case TileInserted():
            return _after_insertion(play, event)
        case PawnMoved():
            return _after_move(play, event)
        case TokenWon():
            return _after_win(play, event)
        case TargetRevealed(owner):
            quest = replace(play.quests[owner], top_is_turned_up=True)
            return replace(play, quests=play.quests | {owner: quest})
        case _:
            raise TypeError(f"{type(event).__name__} is not an event of Labyrinth")


def withdraw(play: Maze, color: Color) -> Maze:
    phase = Phase.INSERT if color == play.turns.current else play.phase
    return replace(play, turns=play.turns.without(color), phase=phase)


def scores(play: Maze) -> Mapping[Color, tuple[int, ...]]:
    return {
        color: (color == play.first_home, len(pawn.found)) for color, pawn in play.pawns.items()
    }


def _after_insertion(maze: Maze, inserted: TileInserted) -> Maze:
    arrow = inserted.arrow
    return replace(
        maze,
        board=maze.board.pushed(arrow, inserted.quarter_turns),
        pawns={
            color: replace(pawn, cell=maze.board.after_push(pawn.cell, arrow))
            for color, pawn in maze.pawns.items()
        },
        phase=Phase.MOVE,
        forbidden_arrow=None if maze.options.allow_reversal else arrow.opposite,
    )


def _after_move(maze: Maze, moved: PawnMoved) -> Maze:
    pawn = replace(maze.pawns[moved.color], cell=moved.path[-1])
    return replace(
        maze,
        pawns=maze.pawns | {moved.color: pawn},
        phase=Phase.INSERT,
        turns=maze.turns.passed_on(),
        first_home=moved.color if moved.homecoming else None,
        over=moved.homecoming,
    )


def _after_win(maze: Maze, won: TokenWon) -> Maze:
    pawn = maze.pawns[won.color]
    rest = Quest(maze.quest_of(won.color).tokens[1:])
    return replace(
        maze,
        pawns=maze.pawns | {won.color: replace(pawn, found=(*pawn.found, won.token))},
        quests=maze.quests | {maze.quest_owner(won.color): rest},
        over=not rest.tokens and not maze.options.expert,
    )
