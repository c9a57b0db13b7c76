"""Mayage, as a `domain.game.Game`. See docs/rules/mayage.md."""

from domain.mayage.bot import bot_move
from domain.mayage.counters import increments
from domain.mayage.events import EVENTS, MayageOpening
from domain.mayage.journey import begin, deal, evolve, scores, timed_span, waiting_for, withdraw
from domain.mayage.options import MayageOptions, check_options
from domain.mayage.pack import Pack
from domain.mayage.replay import replay_move
from domain.mayage.rules import decide, follow_up, legal_moves, neutral_move
from domain.mayage.view import view_event, view_play

OPTIONS = MayageOptions
OPENING = MayageOpening
MATERIAL = Pack
RULES_VERSION = 1
HOST_MAY_NAME_FIRST = False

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
