"""The games that a table can play."""

from domain import labyrinth, mayage
from domain.descriptor import Game
from domain.game import Options

GAMES: tuple[Game, ...] = (
    labyrinth.GAME,
    mayage.GAME,
)

_BY_OPTIONS = {game.options: game for game in GAMES}


def game_of(options: Options) -> Game:
    return _BY_OPTIONS[type(options)]
