"""M16 to M18: who judges, how, and what stays secret meanwhile."""

import pytest
from msgspec.structs import replace

from domain.mayage.decks import check_options
from domain.mayage.drawing import face_of
from domain.mayage.events import CardAnswered, CardDrawn
from domain.mayage.moves import AnswerCard, Judge, RollDie
from domain.table.commands import Join
from tests.domain.mayage.trips import (
    GAME_MASTER,
    JUDGED,
    RACE,
    RIGHT,
    STANDARD,
    WRONG,
    Trip,
    card,
    pack_of,
)
from tests.domain.sitting import (
    ANN,
    BOB,
    EVE,
    GREEN,
    RED,
    SPECTATOR,
    YELLOW,
    of_type,
    refusal_to_create,
)

MIME = card("mime", answers=(), performed=True)
CHOICE = card(wrong=(WRONG, "heron"))


def facing(written, options=STANDARD, space="nature"):
    game = Trip.begun(options, pack=pack_of(written))
    game.visit(space)
    return game


def solutions_seen_by(game, player):
    cards = [event.card for event in game.events_seen_by(player) if hasattr(event, "card")]
    cards += [table.play.card for table in game.tables_seen_by(player) if table.play]
    return {face_of(drawn, game.material).solution for drawn in cards if drawn}


@pytest.mark.parametrize(("options", "keys"), [(STANDARD, {"card"}), (JUDGED, {"card", "mime"})])
def test_m16_cards_to_perform_are_drawn_only_before_a_game_master(options, keys):
    game = Trip.begun(options, pack=pack_of(card(), MIME))

    for draw in range(1, 7):
        game.visit_red()
        game.answer_all()
        if options.game_master:
            game.do(GAME_MASTER, Judge(draw, ()))

    assert {drawn.card.key for drawn in of_type(CardDrawn, game.events)} == keys


def test_m16_a_deck_of_cards_to_perform_needs_a_game_master():
    assert refusal_to_create(STANDARD, pack_of(MIME)) == "INVALID_INPUT"
    assert check_options(STANDARD, pack_of(MIME)).reason == "DECK_NEEDS_GAME_MASTER"
    assert check_options(JUDGED, pack_of(MIME)) is None


def test_m16_the_game_master_takes_no_seat_and_makes_no_move():
    assert Trip.at_table(JUDGED).refusal(GAME_MASTER, Join()) == "NOT_ALLOWED"
    assert Trip.begun(JUDGED).refusal(GAME_MASTER, RollDie()) == "NOT_ALLOWED"


@pytest.mark.parametrize(("text", "winners"), [(RIGHT, ()), (WRONG, (RED,))])
def test_m16_the_game_master_reads_the_answer_and_has_the_last_word(text, winners):
    game = facing(CHOICE, JUDGED)

    game.answer(RED, text)
    assert CHOICE.choices[game.events_seen_by(GAME_MASTER)[-1].choice] == text
    game.do(GAME_MASTER, Judge(1, winners))

    assert game.play.explorers[RED].suitcase == ("nature",) * len(winners)
    assert game.turn == YELLOW


def test_m16_the_game_master_need_not_wait_for_answers():
    game = facing(MIME, JUDGED, "red")

    game.do(GAME_MASTER, Judge(1, (RED, YELLOW)))

    assert game.umbrellas == {RED: 1, YELLOW: 1}


def test_m16_only_a_game_master_judges():
    assert facing(card(), JUDGED).refusal(EVE, Judge(1, (RED,))) == "NOT_ALLOWED"
    assert facing(card()).refusal(ANN, Judge(1, (RED,))) == "NOT_ALLOWED"


@pytest.mark.parametrize(
    ("options", "space", "winners"),
    [
        (JUDGED, "nature", (YELLOW,)),
        (JUDGED, "red", (GREEN,)),
        (replace(RACE, game_master=True), "red", (RED, YELLOW)),
    ],
    ids=["another's challenge", "an empty seat", "two in a race"],
)
def test_m16_impossible_winners_are_refused(options, space, winners):
    assert facing(card(), options, space).refusal(GAME_MASTER, Judge(1, winners)) == "INVALID_INPUT"


@pytest.mark.parametrize(
    ("solution", "typed", "is_right"),
    [
        ("Paris", "pARIS", True),
        ("le chat", "  le \u00a0 chat ", True),
        ("le chat", "lechat", False),
        ("cœur", "COEUR", True),
        ("oeuf", "Œuf", True),
        ("l’eau", "l'eau", True),
        ("l'eau", "l ‘ eau", True),
        ("l'eau", "leau", False),
        ("élève", "eleve", True),
        ("garçon", "garcon", True),
        ("7", "07", True),
        ("7", "7,0", True),
        ("7,0", "7", True),
        ("1,5", "1.50", True),
        ("1000", "1 000", True),
        ("7", "70", False),
        ("7", "-7", False),
        ("15", "1,5", False),
        ("15", "1 5", False),
        ("7", "sept", False),
    ],
)
def test_m17_a_typed_answer_is_judged_kindly(solution, typed, is_right):
    assert facing(card(answers=[solution])).answer(RED, typed)[-1].success is is_right


@pytest.mark.parametrize(
    ("typed", "is_right"),
    [("ÉTÉ", True), ("e\u0301te\u0301", True), ("ete", False), ("ètè", False)],
)
def test_m17_accents_matter_on_a_card_that_says_so(typed, is_right):
    game = facing(card(answers=["été"], accents_count=True))

    assert game.answer(RED, typed)[-1].success is is_right


def test_m17_any_of_several_answers_is_right():
    assert facing(card(answers=["7", "seven"])).answer(RED, "Seven")[-1].success


@pytest.mark.parametrize(("text", "is_right"), [("à", True), ("a", False)])
def test_m17_choices_that_differ_by_an_accent_are_told_apart(text, is_right):
    game = facing(card(answers=["à"], wrong=["a"]))

    assert game.answer(RED, text)[-1].success is is_right


def test_m17_choices_are_shuffled_at_each_draw():
    game, orders = Trip.begun(pack=pack_of(CHOICE)), set()

    for _ in range(40):
        orders.add(face_of(game.visit_red()[1].card, game.material).choices)
        game.answer_all()

    assert len(orders) == 6
    assert {frozenset(order) for order in orders} == {frozenset([RIGHT, WRONG, "heron"])}


def test_m17_an_answer_that_is_none_of_the_choices_costs_no_try():
    game = facing(CHOICE)

    assert game.refusal(ANN, AnswerCard("stoat", 1)) == "INVALID_INPUT"
    assert game.answer(RED, " Otter")[-1].success


@pytest.mark.parametrize("text", ["", "  ", "x" * 201, "ot\0ter"], ids=len)
def test_an_empty_long_or_unprintable_answer_is_refused(text):
    assert facing(card()).refusal(ANN, AnswerCard(text, 1)) == "INVALID_INPUT"


@pytest.mark.parametrize("viewer", [ANN, BOB, SPECTATOR])
def test_m18_a_solution_is_hidden_until_its_card_is_settled(viewer):
    game = facing(card(), space="red")

    game.answer(RED, RIGHT)
    assert solutions_seen_by(game, viewer) == {None}
    game.answer(YELLOW, WRONG)

    assert solutions_seen_by(game, viewer) == {RIGHT}


def test_m18_the_game_master_alone_sees_the_solution_at_once():
    game = facing(card(), JUDGED)

    assert solutions_seen_by(game, GAME_MASTER) == {RIGHT}
    assert solutions_seen_by(game, EVE) == {None}


def test_m10_a_rival_never_sees_an_answer_even_once_the_card_is_settled():
    game = facing(CHOICE, space="red")

    game.answer_all(right=[RED])

    own, rivals = of_type(CardAnswered, game.events_seen_by(ANN))
    assert (CHOICE.choices[own.choice], rivals.choice) == (RIGHT, None)
