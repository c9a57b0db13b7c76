"""Which moves are legal, and what comes of them."""

from collections.abc import Sequence

from domain.game import Event, Kit, Move, Party
from domain.labyrinth.board import Arrow, Cell
from domain.labyrinth.events import PawnMoved, TargetRevealed, TileInserted, TokenWon
from domain.labyrinth.maze import Maze, Phase
from domain.labyrinth.tiles import QUARTER_TURNS
from domain.refusals import Refusal, RefusalCode


class InsertTile(Move, frozen=True):
    arrow: Arrow
    quarter_turns: int = 0


class MovePawn(Move, frozen=True):
    to: Cell


def decide(play: Maze, move: Move, party: Party, kit: Kit[None]) -> list[Event] | Refusal:
    if play.turns.current not in party.colors:
        return Refusal.not_your_turn(play.turns.current)
    if not isinstance(move, InsertTile | MovePawn):
        return Refusal.wrong_phase(
            "MOVE_OF_ANOTHER_GAME", "This is a game of Labyrinth. Use insertTile and movePawn."
        )
    return _decide_insert(play, move) if isinstance(move, InsertTile) else _decide_move(play, move)


def _decide_insert(maze: Maze, move: InsertTile) -> list[Event] | Refusal:
    if maze.phase is not Phase.INSERT:
        return Refusal.wrong_phase(
            "TILE_ALREADY_INSERTED",
            "The tile is in. Move your pawn now, or move it to its own cell.",
        )
    if move.quarter_turns not in QUARTER_TURNS:
        return Refusal.invalid("OUT_OF_RANGE", "Set quarterTurns from 0 to 3.")
    if move.arrow.lane not in maze.board.lanes:
        return Refusal.invalid(
            "LANE_IS_FIXED", f"{move.arrow} does not slide. Pick a lane with an arrow."
        )
    if move.arrow == maze.forbidden_arrow:
        return Refusal(
            RefusalCode.REVERSAL_FORBIDDEN,
            "REVERSAL_FORBIDDEN",
            f"The spare has just come out at {move.arrow}. Pick another arrow.",
        )
    return [TileInserted(maze.turns.current, move.arrow, move.quarter_turns)]


def _decide_move(maze: Maze, move: MovePawn) -> list[Event] | Refusal:
    if maze.phase is not Phase.MOVE:
        return Refusal.wrong_phase(
            "INSERT_TILE_FIRST", "Insert the spare tile first, and then move your pawn."
        )
    if move.to not in maze.board:
        last = maze.board.size - 1
        return Refusal.invalid(
            "OFF_THE_BOARD", f"{move.to} is off the board. Give a row and column from 0 to {last}."
        )
    color = maze.turns.current
    pawn, quest = maze.pawns[color], maze.quest_of(color)
    paths = maze.board.paths_from(pawn.cell)
    if move.to not in paths:
        cells = ", ".join(map(str, sorted(paths)))
        return Refusal(
            RefusalCode.UNREACHABLE, "NO_PATH", f"No path leads to {move.to}. Pick from {cells}."
        )

    homecoming = not quest.tokens and move.to == pawn.home
    moved = PawnMoved(color, paths[move.to], homecoming)
    token = maze.board[move.to].token
    if token is not None and token == quest.target:
        return [moved, TokenWon(color, token)]
    return [moved]


def follow_up(play: Maze, kit: Kit[None]) -> list[Event]:
    return [
        TargetRevealed(owner, quest.tokens[0])
        for owner, quest in play.quests.items()
        if quest.tokens and not quest.top_is_turned_up
    ]


def neutral_move(play: Maze, kit: Kit[None]) -> list[Event]:
    color = play.turns.current
    cell = play.pawns[color].cell
    if play.phase is Phase.MOVE:
        return [PawnMoved(color, (cell,))]
    drawn = kit.dice.choice(insertions(play), f"neutral/{color}", play.turns.rounds_completed)
    return [
        TileInserted(color, drawn.arrow, drawn.quarter_turns),
        PawnMoved(color, (play.board.after_push(cell, drawn.arrow),)),
    ]


def legal_moves(play: Maze) -> Sequence[Move]:
    return [*insertions(play), *map(MovePawn, reachable(play))]


def insertions(maze: Maze) -> list[InsertTile]:
    if maze.over or maze.phase is not Phase.INSERT:
        return []
    return [
        InsertTile(arrow, quarter_turns)
        for arrow in maze.board.arrows
        if arrow != maze.forbidden_arrow
        for quarter_turns in maze.board.spare.distinct_turns()
    ]


def reachable(maze: Maze) -> list[Cell]:
    if maze.over or maze.phase is not Phase.MOVE:
        return []
    return sorted(maze.board.reach_from(maze.pawns[maze.turns.current].cell))


def reachable_after(maze: Maze, insertion: InsertTile) -> list[Cell]:
    start = maze.board.after_push(maze.pawns[maze.turns.current].cell, insertion.arrow)
    return sorted(maze.board.pushed(insertion.arrow, insertion.quarter_turns).reach_from(start))
