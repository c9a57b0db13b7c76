"""What a teacher learns from a game: what each seat answered, and how it did at each skill."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from enum import StrEnum

from msgspec import Struct

from domain.colors import Color
from domain.game import Event
from domain.mayage.drawing import card_of
from domain.mayage.events import ActivityResolved, CardAnswered, ChallengeResolved, Drawn
from domain.mayage.options import MayageOptions
from domain.mayage.pack import Card, Pack
from domain.table.events import BotTookOver, PlayerResigned, SeatFreed, SeatTaken, TurnTimedOut


class Outcome(StrEnum):
    PASSED = "PASSED"
    FAILED = "FAILED"
    TIMED_OUT = "TIMED_OUT"
    UNANSWERED = "UNANSWERED"


class Answer(Struct, frozen=True):
    """How one seat did at one settled card."""

    color: Color
    drawn: Drawn
    card: Card
    outcome: Outcome
    command: int  # the index of the one that answered, or else of the one that settled the card
    choice: str | None = None
    is_typed: bool = False  # the text is kept beside that command


class SkillResult(Struct, frozen=True):
    skill: str | None  # None for the cards that name none
    tried: int
    missed: tuple[Answer, ...]

    @property
    def passed(self) -> int:
        return self.tried - len(self.missed)


class _Given(Struct, frozen=True):
    event: CardAnswered
    command: int
    by_clock: bool


def answers(
    options: MayageOptions, commands: Iterable[Sequence[Event]], pack: Pack
) -> Iterator[Answer]:
    """A seat's answers end when its player leaves, even if a bot plays on."""
    present: set[Color] = set()
    given: dict[tuple[int, Color], _Given] = {}
    for command, events in enumerate(commands):
        by_clock = isinstance(events[0], TurnTimedOut)
        for event in events:
            match event:
                case SeatTaken(color):
                    present.add(color)
                case SeatFreed(color) | PlayerResigned(color) | BotTookOver(color):
                    present.discard(color)
                case CardAnswered(color, drawn) if color in present:
                    given[drawn.draw, color] = _Given(event, command, by_clock)
                case ChallengeResolved() | ActivityResolved():
                    card = card_of(event.card, pack)
                    for color, passed in _verdicts(event).items():
                        own = given.get((event.card.draw, color))
                        lost_race = options.is_race and isinstance(event, ActivityResolved)
                        if own:
                            yield _answered(own, card, passed)
                        elif color in present and (passed or not lost_race):
                            outcome = _without_answer(card, passed=passed, by_clock=by_clock)
                            yield Answer(color, event.card, card, outcome, command)


def by_skill(answers: Iterable[Answer]) -> list[SkillResult]:
    grouped: dict[str, list[Answer]] = defaultdict(list)
    for answer in answers:
        if answer.outcome is not Outcome.UNANSWERED:
            grouped[answer.card.skill or ""].append(answer)
    return [
        SkillResult(
            skill or None, len(group), tuple(it for it in group if it.outcome is not Outcome.PASSED)
        )
        for skill, group in sorted(grouped.items())
    ]


def _verdicts(event: ChallengeResolved | ActivityResolved) -> dict[Color, bool]:
    if isinstance(event, ChallengeResolved):
        return {event.color: event.success}
    return {color: color in event.winners for color in Color}


def _answered(given: _Given, card: Card, passed: bool) -> Answer:
    event = given.event
    outcome = Outcome.PASSED if passed else Outcome.TIMED_OUT if given.by_clock else Outcome.FAILED
    choice = None if event.choice is None else card.choices[event.choice]
    return Answer(event.color, event.card, card, outcome, given.command, choice, event.typed)


def _without_answer(card: Card, *, passed: bool, by_clock: bool) -> Outcome:
    """A game master may settle a card early. One to perform never has an answer to wait for."""
    if passed:
        return Outcome.PASSED
    if by_clock:
        return Outcome.TIMED_OUT
    return Outcome.FAILED if card.needs_game_master else Outcome.UNANSWERED
