"""How strong the bots are, over seeded two-seat games, and how long they think."""

import asyncio
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from statistics import fmean, quantiles

from api.cli.simulate import SIMULATIONS, lineup_for
from domain.actors import BotLevel
from domain.dice import Dice
from domain.game import Move
from domain.labyrinth.board import Board, Cell
from domain.labyrinth.maze import Maze, Phase
from domain.labyrinth.rules import InsertTile, MovePawn, insertions, reachable
from domain.table.bots import bot_move
from domain.table.state import Seat, Table
from services.simulation import simulate
from services.simulation.bot_games import Lineup, play

EASY, MEDIUM, HARD = BotLevel
CHILD_FINDS_IN_TEN = 3
_CHILD = MEDIUM  # the level whose seat the child takes
_SHORT_NAMES = dict(zip(SIMULATIONS, ("standard", "expert", "mayage"), strict=True))


def measure(quick: bool) -> dict[str, float]:
    games = 4 if quick else 1000
    figures, played_out = {}, []
    for game, name in _SHORT_NAMES.items():
        is_labyrinth = game != "mayage"
        for levels in [(MEDIUM, EASY), (HARD, MEDIUM), *[(HARD, EASY)] * is_labyrinth]:
            balance = asyncio.run(simulate(lineup_for(game, levels), games))
            figures[f"{name}_{'_'.join(levels).lower()}_pct"] = 100 * balance.score[0]
            played_out.append(balance.played_out / games)
        if is_labyrinth:
            figures[f"{name}_child_easy_pct"] = 100 * _childs_score(game, games)
        figures[f"{name}_move_p99_ms"] = _thinking_p99_ms(game, 1 if quick else 20)
    return figures | {"played_out_pct": 100 * fmean(played_out)}


def _thinking_p99_ms(game: str, games: int) -> float:
    """CPU time of the slowest level, at tables of two, three and four."""
    spent = []

    def timed(table: Table, seat: Seat) -> Move:
        began = time.thread_time()
        move = bot_move(table, seat)
        spent.append(time.thread_time() - began)
        return move

    for seats in (2, 3, 4):
        lineup = lineup_for(game, (HARD,) * seats)
        for number in range(games):
            play(lineup, number, timed)
    return 1000 * quantiles(spent, n=100, method="inclusive")[-1]


def _childs_score(game: str, games: int) -> float:
    win = partial(_childs_win, lineup_for(game, (_CHILD, EASY)))
    with ProcessPoolExecutor() as pool:
        return fmean(pool.map(win, range(games), chunksize=25))


def _childs_win(lineup: Lineup, number: int) -> float:
    game = play(lineup, number, _child_or_bot)
    return game.win_of(game.entrants[0])


def _child_or_bot(table: Table, seat: Seat) -> Move:
    """The child finds a goal that is in reach 3 times in 10, and otherwise wanders at random.

    It shares no code with the bots, and never stops on its goal by luck.
    """
    if seat.bot_level is not _CHILD:
        return bot_move(table, seat)
    maze, dice = table.play, Dice(table.dice.seed)
    assert isinstance(maze, Maze)
    round_ = maze.turns.rounds_completed
    finds = dice.below(10, "child finds", round_) < CHILD_FINDS_IN_TEN
    if maze.phase is Phase.INSERT:
        options = insertions(maze)
        hits = [option for option in options if finds and _opens_the_way(maze, option)]
        return dice.choice(hits or options, "child inserts", round_)
    cells = reachable(maze)
    meant = [cell for cell in cells if _is_goal(maze, maze.board, cell) == finds]
    return MovePawn(dice.choice(meant or cells, "child walks", round_))


def _opens_the_way(maze: Maze, insertion: InsertTile) -> bool:
    board = maze.board.pushed(insertion.arrow, insertion.quarter_turns)
    start = maze.board.after_push(maze.pawns[maze.turns.current].cell, insertion.arrow)
    return any(_is_goal(maze, board, cell) for cell in board.paths_from(start))


def _is_goal(maze: Maze, board: Board, cell: Cell) -> bool:
    color = maze.turns.current
    quest = maze.quest_of(color)
    return board[cell].token == quest.target if quest.tokens else cell == maze.pawns[color].home
