"""Junior Labyrinth, as a `domain.game.Game`. See docs/rules/labyrinth.md."""

from domain.labyrinth.bot import bot_move
from domain.labyrinth.counters import increments
from domain.labyrinth.events import EVENTS, LabyrinthOpening
from domain.labyrinth.maze import begin, evolve, scores, timed_span, waiting_for, withdraw
from domain.labyrinth.options import LabyrinthOptions, check_options
from domain.labyrinth.replay import replay_move
from domain.labyrinth.rules import decide, follow_up, legal_moves, neutral_move
from domain.labyrinth.setup import deal
from domain.labyrinth.view import view_event, view_play

OPTIONS = LabyrinthOptions
OPENING = LabyrinthOpening
MATERIAL = type(None)
RULES_VERSION = 1
HOST_MAY_NAME_FIRST = True

__all__ = [
    "EVENTS",
    "HOST_MAY_NAME_FIRST",
    "MATERIAL",
    "OPENING",
    "OPTIONS",
    "RULES_VERSION",
    "begin",
    "bot_move",
    "check_options",
    "deal",
    "decide",
    "evolve",
    "follow_up",
    "increments",
    "legal_moves",
    "neutral_move",
    "replay_move",
    "scores",
    "timed_span",
    "view_event",
    "view_play",
    "waiting_for",
    "withdraw",
]
