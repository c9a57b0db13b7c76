"""Who sent a command."""

from enum import StrEnum
from typing import NewType

from msgspec import Struct, json

from domain.colors import CLOCKWISE, Color

PlayerId = NewType("PlayerId", str)


class BotLevel(StrEnum):
    EASY = "EASY"
    MEDIUM = "MEDIUM"
    HARD = "HARD"


def bot_player(level: BotLevel, color: Color) -> PlayerId:
    """A player for each level and colour, so that two bots at a table share no secret."""
    digits = f"{list(BotLevel).index(level) + 1}{CLOCKWISE.index(color) + 1}"
    return PlayerId(f"00000000-0000-4000-8000-{digits:0>12}")


BOT_LEVELS = {bot_player(level, color): level for level in BotLevel for color in CLOCKWISE}


class Person(Struct, frozen=True, tag="person"):
    player: PlayerId


class Bot(Struct, frozen=True, tag="bot"):
    player: PlayerId
    level: BotLevel | None  # None for a third party's program


class Clock(Struct, frozen=True, tag="clock"):
    pass


class Matchmaker(Struct, frozen=True, tag="matchmaker"):
    """The server, acting for quick match, a lesson or a tournament."""


class Operator(Struct, frozen=True, tag="operator"):
    pass


Actor = Person | Bot | Clock | Matchmaker | Operator

_actors: json.Decoder[Actor] = json.Decoder(Actor)


def decode_actor(stored: bytes) -> Actor:
    return _actors.decode(stored)
