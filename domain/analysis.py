"""The types with which a game reports on its log: for statistics, and for `verify`."""

from collections.abc import Mapping
from enum import StrEnum
from typing import Generic, NamedTuple, TypeVar

from msgspec import Struct

from domain.colors import Color

MoveT = TypeVar("MoveT")
MaterialT = TypeVar("MaterialT")

TURNS = "turns"  # the measure that every game counts, once for each turn that is begun


class ActorKind(StrEnum):
    """Who acted for a seat."""

    PERSON = "PERSON"
    BOT = "BOT"
    CLOCK = "CLOCK"


ActorKinds = Mapping[Color, ActorKind]  # for the seats that have not resigned


class Increment(NamedTuple):
    """One more of something that is counted across games."""

    actor_kind: ActorKind
    measure: str
    key: tuple[str | int, ...] = ()


class Evidence(Struct, Generic[MaterialT], frozen=True):
    """What is known of a logged command besides its events."""

    by_bot: bool  # one of the server's own
    typed_text: str | None  # None once it has expired
    material: MaterialT | None  # None once its words are erased


class ReplayedMove(NamedTuple, Generic[MoveT]):
    """The move that must give a logged command's events again."""

    move: MoveT
    on_trust: str | None = None  # what kind of verdict it carries, if nothing can confirm that
