"""How a game that asks questions reports on pupils. See docs/classes.md."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, NamedTuple

from msgspec import Struct

from domain.game import Event


class Outcome(StrEnum):
    """C13. Only the first two are tries."""

    PASSED = "PASSED"
    MISSED = "MISSED"
    UNANSWERED = "UNANSWERED"


class CardResult(Struct, frozen=True, array_like=True, omit_defaults=True, gc=False):
    """How a pupil did at one card. It holds no words, and is stored in this order."""

    card: str  # as in `SeatedPupil.missed_cards`
    outcome: Outcome
    command: int  # the version before the command that answered it, or else that drew it
    numbers: tuple[int, ...] = ()  # those drawn for the card
    choice: int | None = None  # an index into the question's choices
    is_typed: bool = False  # the text is kept beside that command


class Question(NamedTuple):
    prompt: str
    solution: str | None
    choices: tuple[str, ...]
    skill: str | None
    level: int | None


# The words of a card, with the numbers that were drawn. None if there is no such card.
FindQuestion = Callable[[str, tuple[int, ...]], Question | None]


@dataclass(frozen=True, kw_only=True)
class Quiz:
    # By pupil and oldest first, from the events of each of a game's commands so far.
    results: Callable[[Iterable[Sequence[Event]]], dict[str, list[CardResult]]]
    # `results` can change only with a command that holds one of these.
    settling: tuple[type[Event], ...]
    # Gives the way to look up the cards of that material.
    questions: Callable[[Any], FindQuestion]
