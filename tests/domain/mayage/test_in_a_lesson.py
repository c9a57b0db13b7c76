"""How cards are drawn and judged for pupils (M21 to M23)."""

from collections import Counter, defaultdict

from domain.actors import BotLevel
from domain.mayage.decks import DECKS, playable
from domain.mayage.drawing import card_of
from domain.mayage.events import CardDrawn, ChallengeResolved
from domain.mayage.journey import Phase
from domain.mayage.moves import AnswerCard, AttemptCard, Judge, RollDie
from domain.mayage.pack import UMBRELLA
from domain.table.organized import PassTurn
from tests.domain.mayage.trips import (
    JUDGED,
    RIGHT,
    STANDARD,
    WRONG,
    card,
    pack_of,
    planned_walk,
)
from tests.domain.organized import TEACHER, OrganizedSitting, pupil
from tests.domain.sitting import GREEN, RED, YELLOW, of_type

LEVELLED = pack_of(*(card(f"{level}{twin}", level=level) for level in (1, 2, 3) for twin in "ab"))
MIMES = pack_of(card(performed=True))


def to_next_card(sitting):
    while sitting.play.card is None:
        sitting.move(RollDie() if sitting.play.phase is Phase.ROLL else planned_walk(sitting.play))


def fail_cards(sitting, count):
    for _ in range(count):
        to_next_card(sitting)
        for color in sitting.table.waiting_for:
            sitting.move(AnswerCard(WRONG, sitting.play.card.draw, color))
    return of_type(CardDrawn, sitting.events)


def to_challenge_of(color, sitting):
    """Passes every other card to perform."""
    while True:
        to_next_card(sitting)
        if sitting.play.phase is Phase.CHALLENGE and sitting.play.turns.current == color:
            return sitting.play.card.draw
        sitting.do(TEACHER, Judge(sitting.play.card.draw, ()))


def test_each_pupil_meets_their_own_level_and_the_table_its_lowest():
    pupils = pupil("a", level=3), pupil("b", level=2), pupil("c")
    sitting = OrganizedSitting.of_lesson(STANDARD, *pupils, content=LEVELLED)

    met = defaultdict(set)
    for drawn in fail_cards(sitting, 80):
        taker = UMBRELLA if drawn.card.deck == UMBRELLA else drawn.color
        met[taker].add(card_of(drawn.card, LEVELLED).level)

    assert met == {RED: {3}, YELLOW: {2}, GREEN: {1, 2, 3}, UMBRELLA: {2}}


def test_a_review_favours_a_missed_card_and_then_a_missed_skill():
    pack = pack_of(card("a", skill="sums"), card("b", skill="clocks"), card("c", skill="clocks"))
    needs = pupil("a", missed_cards=("time/c",), missed_skills=(1,)).pupil

    def weights(deck):
        return [each.weight for each in playable(STANDARD, pack, deck, [needs])]

    assert (weights("time"), weights("body")) == ([1, 3, 20], [1, 3, 3])


def test_a_missed_card_comes_back_first_far_more_often_than_by_chance():
    missed = tuple(f"{deck}/3b" for deck in DECKS)
    pupils = [pupil(name, missed_cards=missed) for name in "ab"]

    firsts = Counter()
    for seed in range(30):
        sitting = OrganizedSitting.of_lesson(
            STANDARD, *pupils, content=LEVELLED, seed=seed.to_bytes(32)
        )
        to_next_card(sitting)
        firsts[sitting.play.card.key] += 1

    assert firsts["3b"] >= 20  # 24 on average, and 5 without a review


def test_the_server_judges_questions_even_if_the_teacher_takes_cards_to_perform():
    sitting = OrganizedSitting.of_lesson(JUDGED, pupil("a"), pupil("b"), content=LEVELLED)
    to_next_card(sitting)
    draw = sitting.play.card.draw

    assert sitting.ask(TEACHER, Judge(draw, ())).reason == "SERVER_JUDGES"
    for color in sitting.table.waiting_for:
        answered, *_ = sitting.move(AnswerCard(RIGHT, draw, color))
        assert answered.correct is True
    assert sitting.play.card is None


def test_a_pupils_card_to_perform_waits_for_the_teacher_with_no_clock():
    sitting = OrganizedSitting.of_lesson(
        JUDGED, pupil("a"), pupil("b"), content=MIMES, turn_seconds=30
    )
    draw = to_challenge_of(RED, sitting)
    assert sitting.table.deadline is None

    assert len(sitting.move(AnswerCard("done", draw, RED))) == 1
    (resolved,) = sitting.do(TEACHER, Judge(draw, (RED,)))
    assert resolved.success


def test_a_card_to_perform_can_be_passed():
    sitting = OrganizedSitting.of_lesson(JUDGED, pupil("a"), pupil("b"), content=MIMES)
    to_challenge_of(RED, sitting)

    (resolved,) = of_type(ChallengeResolved, sitting.direct(PassTurn(RED)))

    assert not resolved.success


def test_a_bots_card_to_perform_does_not_wait_for_the_teacher():
    sitting = OrganizedSitting.of_lesson(JUDGED, pupil("a"), BotLevel.EASY, content=MIMES)
    draw = to_challenge_of(YELLOW, sitting)

    _, resolved = sitting.move(AttemptCard(draw, YELLOW, True))

    assert resolved.success
