"""Labyrinth's bots. See docs/bots.md."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from msgspec import Struct

from domain.actors import BotLevel
from domain.colors import Color
from domain.dice import Dice
from domain.game import Move
from domain.labyrinth.bitboard import Bitboard, Places, Slide, place_of, places_of
from domain.labyrinth.board import Arrow, Cell
from domain.labyrinth.maze import Maze, Phase
from domain.labyrinth.rules import InsertTile, MovePawn, reachable

T = TypeVar("T")

# Of the turns on which an insertion would open the way to its goal, how many a bot notices.
NOTICED_PERCENT = {BotLevel.EASY: 20, BotLevel.MEDIUM: 50, BotLevel.HARD: 100}
NOTICED_PERCENT_IN_EXPERT = NOTICED_PERCENT | {BotLevel.EASY: 22}
NEAR_MISS_CELLS = 3


class _Trial(Struct, frozen=True):
    """An insertion, tried out."""

    slide: Slide
    quarter_turns: int
    board: Bitboard
    gap: int  # between the goal and the nearest cell that the pawn could then walk to


def bot_move(seen: Maze, color: Color, level: BotLevel, dice: Dice) -> Move:
    round_ = seen.turns.rounds_completed
    if seen.phase is Phase.MOVE:
        return MovePawn(dice.choice(_best_cells(seen, color, level), f"cell/{color}", round_))
    percents = NOTICED_PERCENT_IN_EXPERT if seen.options.expert else NOTICED_PERCENT
    notices = dice.below(100, f"notices/{color}", round_) < percents[level]
    trials = list(_trials(seen, color))
    hits = [trial for trial in trials if not trial.gap]
    # A bot that misses leaves the way shut, as it would be absurd to stop short on an open one.
    near_misses = [trial for trial in trials if 0 < trial.gap <= NEAR_MISS_CELLS]
    trials = (hits if notices else near_misses) or hits or trials
    if level is BotLevel.HARD:
        trials = _most_denying(trials, seen, color)
    chosen = dice.choice(_least(trials, lambda trial: trial.gap), f"insertion/{color}", round_)
    return InsertTile(chosen.slide.arrow, chosen.quarter_turns)


def insertions_that_reach(maze: Maze, color: Color) -> list[InsertTile]:
    """Those after which the pawn can walk to its goal."""
    hits = (trial for trial in _trials(maze, color) if not trial.gap)
    return [InsertTile(hit.slide.arrow, hit.quarter_turns) for hit in hits]


def _trials(maze: Maze, color: Color) -> Iterator[_Trial]:
    board, pawn, goal = Bitboard.of(maze.board), _pawn(maze, color), _goal(maze, color)
    for slide in board.allowed_slides(maze.forbidden_arrow):
        pawn_then, goal_then = slide.pawn_after(pawn), slide.tiles_after(goal)
        for quarter_turns, then in board.pushed(slide):
            yield _Trial(slide, quarter_turns, then, then.gap(then.reach(pawn_then), goal_then))


def _most_denying(trials: Sequence[_Trial], maze: Maze, color: Color) -> list[_Trial]:
    """Those after which the next player can reach fewest of the tiles that they may be after."""
    rival = maze.turns.passed_on().current
    pawn = _pawn(maze, rival)
    wanted = _possible_goals(maze, rival, color, is_scoring=not trials[0].gap)

    def threat(trial: _Trial) -> int:
        slide = trial.slide
        forbidden = None if maze.options.allow_reversal else slide.opposite
        pawn_then, wanted_then = slide.pawn_after(pawn), slide.tiles_after(wanted)
        return _within_a_turn(trial.board, forbidden, pawn_then, wanted_then).bit_count()

    return _least(trials, threat)


def _possible_goals(maze: Maze, rival: Color, color: Color, *, is_scoring: bool) -> Places:
    """What the rival may be after next turn, as far as `color` can tell."""
    if not maze.quest_of(rival).tokens or not (maze.options.expert or is_scoring):
        return _goal(maze, rival)  # their home, or everybody's target
    found = {token for pawn in maze.pawns.values() for token in pawn.found}
    tokens = {tile.token for row in (*maze.board.rows, [maze.board.spare]) for tile in row}
    return places_of(tokens - found - {None, maze.quest_of(color).target}, maze.board)


def _within_a_turn(board: Bitboard, forbidden: Arrow | None, pawn: Places, tiles: Places) -> Places:
    """Those of the tiles that some insertion brings within the pawn's reach."""
    out_of_reach = tiles
    for slide in board.allowed_slides(forbidden):
        pawn_then, reached = slide.pawn_after(pawn), 0
        for _, then in board.pushed(slide):
            reached |= then.reach(pawn_then)
        out_of_reach &= ~board.slides[slide.opposite].tiles_after(reached)  # where they lie now
        if not out_of_reach:
            break
    return tiles & ~out_of_reach


def _best_cells(maze: Maze, color: Color, level: BotLevel) -> list[Cell]:
    board, goal = Bitboard.of(maze.board), _goal(maze, color)
    places = {cell: place_of(cell, board.size) for cell in reachable(maze)}
    cells = list(places)
    if level is BotLevel.HARD and goal not in places.values():
        ways = list(_ways_to(goal, board))
        cells = _least(cells, lambda cell: -_chances(places[cell], ways))
    return _least(cells, lambda cell: board.gap(places[cell], goal))


def _ways_to(goal: Places, board: Bitboard) -> Iterator[tuple[Slide, Places]]:
    """For each further insertion, the cells that it would join to the goal."""
    for slide in board.slides.values():
        for _, then in board.pushed(slide):
            yield slide, then.reach(slide.tiles_after(goal))


def _chances(pawn: Places, ways: Sequence[tuple[Slide, Places]]) -> int:
    return sum(bool(slide.pawn_after(pawn) & joined) for slide, joined in ways)


def _pawn(maze: Maze, color: Color) -> Places:
    return place_of(maze.pawns[color].cell, maze.board.size)


def _goal(maze: Maze, color: Color) -> Places:
    """The target's tile, or home once the stack is used up."""
    quest = maze.quest_of(color)
    if quest.tokens:
        return places_of({quest.target}, maze.board)
    return place_of(maze.pawns[color].home, maze.board.size)


def _least(options: Sequence[T], cost: Callable[[T], int]) -> list[T]:
    costs = list(map(cost, options))
    least = min(costs)
    return [option for option, own in zip(options, costs, strict=True) if own == least]
