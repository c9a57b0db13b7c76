"""An easy bot plays at random. A medium one takes a win, and a hard one also blocks a loss."""

from domain.actors import BotLevel
from domain.colors import Color
from domain.connect_four.grid import Grid
from domain.connect_four.rules import DropDisc
from domain.dice import Dice
from domain.game import Move


def bot_move(grid: Grid, color: Color, level: BotLevel, dice: Dice) -> Move:
    rival, columns = grid.turns.passed_on().current, grid.open_columns
    wins = [column for column in columns if grid.would_win(color, column)]
    blocks = [column for column in columns if grid.would_win(rival, column)]
    preferred = {BotLevel.EASY: [], BotLevel.MEDIUM: wins, BotLevel.HARD: wins or blocks}[level]
    return DropDisc(dice.choice(preferred or columns, f"drop/{color}", grid.turns.rounds_completed))
