"""C13: what became of each card that was put to a pupil."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache

from msgspec.structs import replace

from domain.colors import Color
from domain.game import Event
from domain.mayage.events import ActivityResolved, CardAnswered, CardDrawn, ChallengeResolved
from domain.mayage.pack import UMBRELLA, Card, Pack, Template
from domain.quiz import CardResult, FindQuestion, Outcome, Question, Quiz
from domain.table.events import (
    BotTookOver,
    GameAborted,
    GameFinished,
    PlayerResigned,
    SeatTaken,
    TurnTimedOut,
)


class _Results:
    """Follows a game, event by event."""

    def __init__(self) -> None:
        self.by_pupil: dict[str, list[CardResult]] = defaultdict(list)
        self._pupils: dict[Color, str] = {}  # who still play their seats
        self._in_play: dict[Color, tuple[str, CardResult]] = {}
        self._answered: set[Color] = set()

    def add(self, event: Event, command: int, *, by_clock: bool) -> None:
        match event:
            case SeatTaken(color=color, pupil=pupil) if pupil:
                self._pupils[color] = pupil.id
            case BotTookOver(color) | PlayerResigned(color):
                self._pupils.pop(color, None)
            case CardDrawn():
                self._put(event, command)
            case CardAnswered(color) if color in self._pupils and not by_clock:
                self._answer(event, command)
            case ChallengeResolved(color, card, success):
                self._settle([color] if success else [], is_judged=card.performed and not by_clock)
            case ActivityResolved(card, winners):
                self._settle(winners, is_judged=card.performed and not by_clock)
            case GameFinished() | GameAborted():
                self._close()

    def _put(self, event: CardDrawn, command: int) -> None:
        self._close()  # a card is dropped if its seat resigns
        drawn = event.card
        put = CardResult(
            f"{drawn.deck}/{drawn.key}", Outcome.UNANSWERED, command, drawn.numbers or ()
        )
        self._in_play = {
            color: (pupil, put)
            for color, pupil in self._pupils.items()
            if drawn.drawn_for == UMBRELLA or color == event.color
        }

    def _answer(self, event: CardAnswered, command: int) -> None:
        pupil, put = self._in_play[event.color]
        outcome = Outcome.UNANSWERED if event.correct is None else _outcome(event.correct)
        given = replace(
            put, outcome=outcome, command=command, choice=event.choice, is_typed=event.typed
        )
        self._in_play[event.color] = (pupil, given)
        self._answered.add(event.color)

    def _settle(self, winners: Sequence[Color], *, is_judged: bool) -> None:
        """A card to perform has no answer to wait for: the teacher's verdict is the try."""
        for color, (pupil, result) in self._in_play.items():
            if color in self._answered or (is_judged and color in self._pupils):
                self._in_play[color] = (pupil, replace(result, outcome=_outcome(color in winners)))
        self._close()

    def keep_answered(self) -> None:
        """In a game that goes on, an answer that has its verdict does not wait for the others."""
        for pupil, result in self._in_play.values():
            if result.outcome is not Outcome.UNANSWERED:
                self.by_pupil[pupil].append(result)

    def _close(self) -> None:
        for pupil, result in self._in_play.values():
            self.by_pupil[pupil].append(result)
        self._in_play, self._answered = {}, set()


def _outcome(is_right: bool) -> Outcome:
    return Outcome.PASSED if is_right else Outcome.MISSED


def results(commands: Iterable[Sequence[Event]]) -> dict[str, list[CardResult]]:
    """The card in play is left out for a pupil who has no verdict on it yet."""
    found, version = _Results(), 0
    for events in commands:
        for event in events:
            found.add(event, version, by_clock=isinstance(events[0], TurnTimedOut))
        version += len(events)
    found.keep_answered()
    return dict(found.by_pupil)


def questions(pack: Pack) -> FindQuestion:
    @cache
    def by_key(deck: str) -> dict[str, Card | Template]:
        return {card.key: card for card in pack.deck(deck)}

    def find(name: str, numbers: tuple[int, ...]) -> Question | None:
        deck, _, key = name.partition("/")
        card = by_key(deck).get(key)
        return _question(card, numbers) if card else None

    return find


def _question(card: Card | Template, numbers: tuple[int, ...]) -> Question:
    """A template with no numbers keeps its `{a}` and `{b}`."""
    if isinstance(card, Template):
        if not numbers:
            return Question(card.prompt, None, (), card.skill, card.level)
        card = card.filled(*numbers)
    solution = card.answers[0] if card.answers else None
    return Question(card.prompt, solution, card.choices, card.skill, card.level)


QUIZ = Quiz(
    results=results,
    settling=(
        CardAnswered,
        ChallengeResolved,
        ActivityResolved,
        PlayerResigned,
        GameFinished,
        GameAborted,
    ),
    questions=questions,
)
