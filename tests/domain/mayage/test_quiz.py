import pytest
from msgspec.structs import replace

from domain.actors import BotLevel
from domain.colors import Color
from domain.game import SeatedPupil
from domain.mayage.events import ActivityResolved, CardAnswered, CardDrawn, ChallengeResolved, Drawn
from domain.mayage.quiz import QUIZ
from domain.table.events import (
    AbortReason,
    BotTookOver,
    GameAborted,
    SeatMoved,
    SeatTaken,
    TurnTimedOut,
)

RED, YELLOW, GREEN = Color.RED, Color.YELLOW, Color.GREEN
SEATS = [
    SeatTaken(RED, "tablet", None, pupil=SeatedPupil("léa")),
    SeatTaken(YELLOW, "tablet", None, pupil=SeatedPupil("tom")),
    SeatTaken(GREEN, "bot", None, bot_level=BotLevel.EASY),
]
CHALLENGE = Drawn(1, "numbers", "a")
UMBRELLA = Drawn(1, "umbrella", "b")
MIME = replace(UMBRELLA, performed=True)
TO_BOT, ABORTED = BotTookOver(RED, "bot", BotLevel.EASY), GameAborted(AbortReason.OPERATOR)


def answer(color, card, correct):
    return CardAnswered(color, card, None, typed=True, correct=correct)


def settled(card, *winners):
    if card.drawn_for == "umbrella":
        return ActivityResolved(card, winners, winners)
    return ChallengeResolved(RED, card, success=bool(winners))


CASES = {
    "right": (CHALLENGE, [[answer(RED, CHALLENGE, True), settled(CHALLENGE, RED)]], "léa PASSED"),
    "wrong": (CHALLENGE, [[answer(RED, CHALLENGE, False), settled(CHALLENGE)]], "léa MISSED"),
    "out of time": (CHALLENGE, [[TurnTimedOut(RED), settled(CHALLENGE)]], "léa UNANSWERED"),
    "still in play": (CHALLENGE, [], ""),
    "in play at the end": (CHALLENGE, [[ABORTED]], "léa UNANSWERED"),
    "answered by the bot that took over": (
        CHALLENGE,
        [[TO_BOT], [answer(RED, CHALLENGE, True), settled(CHALLENGE, RED)]],
        "léa UNANSWERED",
    ),
    "answered on another device": (
        CHALLENGE,
        [[SeatMoved(RED, "other")], [answer(RED, CHALLENGE, True), settled(CHALLENGE, RED)]],
        "léa PASSED",
    ),
    "an umbrella card that one answers in time": (
        UMBRELLA,
        [[answer(RED, UMBRELLA, False)], [TurnTimedOut(YELLOW), settled(UMBRELLA, GREEN)]],
        "léa MISSED tom UNANSWERED",
    ),
    "an umbrella card that the end cuts short": (
        UMBRELLA,
        [[answer(YELLOW, UMBRELLA, True)], [ABORTED]],
        "léa UNANSWERED tom PASSED",
    ),
    "an umbrella card that waits for another": (
        UMBRELLA,
        [[answer(YELLOW, UMBRELLA, True)]],
        "tom PASSED",
    ),
    "a topic's card in an umbrella card's place": (
        replace(CHALLENGE, in_place_of="umbrella"),
        [[ABORTED]],
        "léa UNANSWERED tom UNANSWERED",
    ),
    "performed": (MIME, [[settled(MIME, YELLOW)]], "léa MISSED tom PASSED"),
    "performed by a bot": (MIME, [[TO_BOT], [settled(MIME, RED)]], "léa UNANSWERED tom MISSED"),
    "passed over": (MIME, [[TurnTimedOut(RED), settled(MIME)]], "léa UNANSWERED tom UNANSWERED"),
}


@pytest.mark.parametrize(("card", "commands", "expected"), CASES.values(), ids=CASES)
def test_c13_each_card_put_to_a_pupil_is_passed_missed_or_unanswered(card, commands, expected):
    found = QUIZ.results([SEATS, [CardDrawn(RED, card, reshuffled=False)], *commands])
    assert " ".join(f"{pupil} {it.outcome}" for pupil, (it,) in found.items()) == expected


def test_c13_a_card_drawn_after_a_bot_took_over_is_not_the_pupils():
    drawn = CardDrawn(RED, CHALLENGE, reshuffled=False)
    commands = [SEATS, [TO_BOT], [drawn], [answer(RED, CHALLENGE, True), settled(CHALLENGE, RED)]]
    assert QUIZ.results(commands) == {}
