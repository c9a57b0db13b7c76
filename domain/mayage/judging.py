"""Answers and verdicts: the server's (M17), or a game master's (M16)."""

import unicodedata
from collections.abc import Callable, Collection

from domain.colors import Color, clockwise
from domain.game import Event, Party
from domain.mayage.drawing import card_of
from domain.mayage.events import ActivityResolved, CardAnswered, ChallengeResolved
from domain.mayage.journey import Journey, Phase, waiting_for
from domain.mayage.moves import AnswerCard, AttemptCard, Judge
from domain.mayage.pack import MAX_ANSWER_LENGTH, AnswerKind, Card, Pack
from domain.mayage.spelling import same_answer
from domain.refusals import Refusal, RefusalCode

Accepts = Callable[[Card, str, str], bool]  # given the typed text, and the pack's language

_SETTLED = Refusal(
    RefusalCode.CARD_SETTLED, "CARD_SETTLED", "That card is settled. Wait for the next one."
)
_NO_CARD = Refusal.wrong_phase("NO_CARD_IN_PLAY", "No card is in play. Wait until one is drawn.")


def decide_answer(
    journey: Journey, move: AnswerCard, party: Party, pack: Pack, accepts: Accepts
) -> list[Event] | Refusal:
    if _is_settled(journey, move.draw):
        return _SETTLED
    colors = [color for color in _taking_part(journey) if color in party.colors]
    if move.color is not None:
        colors = [color for color in colors if color == move.color]
    if not colors:
        return Refusal.not_your_turn(journey.turns.current)
    if journey.card is None:
        return _NO_CARD
    if refusal := _check_draw(journey, move.draw) or _check_text(move.text):
        return refusal
    if len(colors) > 1:
        return Refusal.invalid(
            "SEAT_NOT_NAMED", "You have several seats. Set color to the one that answers."
        )

    card = card_of(journey.card, pack)
    choice = _choice_in(card, move.text, pack.language)
    if card.kind is AnswerKind.CHOICE and choice is None:
        return Refusal.invalid("NOT_A_CHOICE", "That is none of the choices. Send the text of one.")
    if colors[0] in journey.verdicts:
        return Refusal(
            RefusalCode.ALREADY_ANSWERED,
            "ALREADY_ANSWERED",
            "You have had your try. Wait for the result.",
        )
    is_right = (
        accepts(card, move.text, pack.language)
        if choice is None
        else card.choices[choice] == card.answers[0]
    )
    correct = None if journey.is_for_game_master else is_right
    return [CardAnswered(colors[0], journey.card, choice, typed=choice is None, correct=correct)]


def decide_attempt(journey: Journey, move: AttemptCard, party: Party) -> list[Event] | Refusal:
    if journey.card is None or not journey.is_in_play(move.draw):
        return _SETTLED
    if move.color not in party.colors or move.color not in waiting_for(journey):
        return Refusal.not_your_turn(journey.turns.current)
    return [CardAnswered(move.color, journey.card, None, typed=False, correct=move.succeeds)]


def decide_judge(journey: Journey, move: Judge) -> list[Event] | Refusal:
    if _is_settled(journey, move.draw):
        return _SETTLED
    if journey.card is None:
        return _NO_CARD
    if refusal := _check_draw(journey, move.draw):
        return refusal
    if not journey.is_for_game_master:
        return Refusal.not_allowed(
            "SERVER_JUDGES", "In a lesson, the server judges this card. Judge those to perform."
        )
    winners, players = set(move.winners), _taking_part(journey)
    if not winners.issubset(players):
        return Refusal.invalid(
            "WINNER_NOT_PLAYING",
            f"Name winners among those who play this card: {', '.join(players)}.",
        )
    if journey.options.is_race and len(winners) > 1:
        return Refusal.invalid(
            "RACE_HAS_ONE_WINNER", "A race has one winner at most. Name the first."
        )
    return [_resolution(journey, winners)]


def servers_verdict(journey: Journey) -> list[Event]:
    """Settles the card in play, if the server judges and no answer can change the result."""
    if journey.is_for_game_master and not _spares_the_teacher(journey):
        return []
    race_is_won = journey.options.is_race and _right_so_far(journey)
    if waiting_for(journey) and not race_is_won:
        return []
    return [_resolution(journey, _right_so_far(journey))]


def out_of_time(journey: Journey) -> list[Event]:
    """The card fails for those who have not answered. A game master still judges the others."""
    assert journey.card is not None
    if journey.is_for_game_master and journey.verdicts:
        return [
            CardAnswered(color, journey.card, None, typed=False, correct=False)
            for color in waiting_for(journey)
        ]
    return [_resolution(journey, _right_so_far(journey))]


def performers(journey: Journey) -> tuple[Color, ...]:
    return _taking_part(journey) if journey.card and journey.is_for_game_master else ()


def _spares_the_teacher(journey: Journey) -> bool:
    """A lesson's card to perform, which only bots have tried."""
    return bool(journey.options.server_judges_questions) and None not in journey.verdicts.values()


def _right_so_far(journey: Journey) -> list[Color]:
    return [color for color, correct in journey.verdicts.items() if correct]


def _resolution(journey: Journey, winners: Collection[Color]) -> Event:
    assert journey.card is not None
    turn = journey.turns.current
    if journey.phase is Phase.CHALLENGE:
        return ChallengeResolved(turn, journey.card, success=turn in winners)
    awarded = clockwise(winners, start=turn)[: journey.umbrella_supply]
    return ActivityResolved(journey.card, clockwise(winners), clockwise(awarded))


def _taking_part(journey: Journey) -> tuple[Color, ...]:
    return journey.turns.playing if journey.phase is Phase.ACTIVITY else (journey.turns.current,)


def _is_settled(journey: Journey, draw: int) -> bool:
    return 1 <= draw <= journey.cards_drawn and not journey.is_in_play(draw)


def _check_draw(journey: Journey, draw: int) -> Refusal | None:
    if journey.is_in_play(draw):
        return None
    return Refusal.invalid(
        "CARD_NOT_DRAWN", f"Set draw to {journey.cards_drawn}, which is the card in play."
    )


def _check_text(text: str) -> Refusal | None:
    if not text.strip() or len(text) > MAX_ANSWER_LENGTH:
        return Refusal.invalid(
            "ANSWER_LENGTH",
            f"Give an answer of 1 to {MAX_ANSWER_LENGTH} characters.",
            limit=MAX_ANSWER_LENGTH,
        )
    if any(unicodedata.category(letter) == "Cc" and letter not in "\t\r\n" for letter in text):
        return Refusal.invalid("ANSWER_CHARACTERS", "Give the answer without control characters.")
    return None


def _choice_in(card: Card, text: str, language: str) -> int | None:
    """The exact text comes first, as the choices of a spelling card may differ only in case."""
    if text in card.choices:
        return card.choices.index(text)
    alike = [
        index
        for index, choice in enumerate(card.choices)
        if same_answer(choice, text, accents_count=card.accents_count, language=language)
    ]
    return alike[0] if len(alike) == 1 else None


def is_spelt_alike(card: Card, text: str, language: str) -> bool:
    """How version 1 of the rules judges a typed answer."""
    return any(
        same_answer(answer, text, accents_count=card.accents_count, language=language)
        for answer in card.answers
    )
