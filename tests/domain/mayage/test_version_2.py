"""What version 2 of the rules changes, and that version 1 does not."""

import pytest

from domain.mayage.events import DieRolled, MayageOpening
from domain.mayage.moves import Judge
from domain.mayage.pack import Card
from domain.mayage.typed_answers import is_accepted
from domain.table.commands import Create, Join
from domain.table.creation import Material, decide_create
from domain.table.events import GameStarted, MaterialPin, Visibility
from domain.table.versions import Versions
from tests.domain.mayage.trips import GAME_MASTER, JUDGED, SQUARE, STANDARD, Trip, card, pack_of
from tests.domain.sitting import ANN, BOB, EVE, RED, SEED, YELLOW, TimedSitting


class TimedTrip(Trip, TimedSitting):
    pass


def facing(only_card, version, options=STANDARD):
    """Red has a challenge, with a clock."""
    pack = pack_of(only_card)
    create = Create(options, sit=False, visibility=Visibility.PRIVATE, turn_seconds=30)
    material = Material(MaterialPin("id", "hash"), pack, is_private=False)
    game = TimedTrip(decide_create(create, ANN, SEED, material, Versions(game=version)), pack)
    game.players = {RED: EVE, YELLOW: BOB}
    for color, player in game.players.items():
        game.do(player, Join(color))
    rolls = [DieRolled(RED, 6, True), DieRolled(YELLOW, 1, True)]
    game.record([GameStarted(MayageOpening(SQUARE, 50)), *rolls])
    game.visit("words")
    return game


def accepts(answer, typed, prompt="Which?", language="fr", **details):
    return is_accepted(
        Card.written(key="", prompt=prompt, answers=[answer], **details), typed, language
    )


@pytest.mark.parametrize(
    ("answer", "typed"),
    [
        ("chevaux", "Chevaux. "),
        ("chevaux", "chevaux !"),
        ("chevaux", "« chevaux »"),
        ("chevaux", "chevaux…"),
        ("chevaux", "ｃｈｅｖａｕｘ"),
        ("Il fait beau.", "il fait beau"),
        ("Il fait beau.", "il fait. Beau"),
        ("Tu viens ?", "tu viens"),
        ("l'été", "L’ete."),
        ("2,5", "2.5."),
        ("2,50 €", "2.5€"),
        ("2,50 €", "2,50 euros"),
        ("2,50 €", "2,5"),
        ("1250 m", "1 250 m"),
        ("3 × 4", "3x4"),
        ("3 1/2", "3½"),
        ("4 m²", "4 m2"),
        ("08:30", "8 h 30"),
        ("⭐", "⭐\ufe0f"),
    ],
)
def test_m17_what_a_keyboard_adds_or_changes_decides_nothing(answer, typed):
    assert accepts(answer, typed)


@pytest.mark.parametrize(
    ("answer", "typed"),
    [
        ("chevaux", "chevals."),
        ("chevaux", "."),
        ("5", ".5"),
        ("5", "-5"),
        ("25", "2.5"),
        ("32", "3²"),
        ("3 1/2", "31/2"),
        ("1/2", "1"),
        ("90 cm", "90 m"),
        ("90 cm", "90"),
        ("90", "90 €"),
        ("8:30", "18:30"),
        ("?", "!"),
        (".", ","),
    ],
)
def test_m17_a_different_answer_is_still_wrong(answer, typed):
    assert not accepts(answer, typed)


def test_m17_a_card_may_test_punctuation_capitals_or_accents():
    punctuate, capitalise = "Ajoute le bon point : tu viens", "Add the capital letter: in paris"
    assert accepts("Tu viens ?", "tu viens?", punctuate)
    assert not accepts("Tu viens ?", "Tu viens.", punctuate)
    assert not accepts("Tu viens ?", "tu viens", punctuate)
    assert accepts("trois", "trois.", "Combien de points ?")
    assert accepts("in Paris", "in Paris.", capitalise)
    assert not accepts("in Paris", "in paris", capitalise)
    assert accepts("Paris", "paris", "What is the capital of France?")
    assert not accepts("été", "ete.", accents_count=True)


def test_m17_a_comma_marks_thousands_in_english_only():
    assert accepts("$1250", "$1,250", language="en")
    assert accepts("1,25 €", "1,250 €")


@pytest.mark.parametrize(("version", "success"), [(1, False), (2, True)])
def test_m17_a_game_keeps_the_verdicts_of_its_version(version, success):
    game = facing(card(answers=["chevaux"]), version)

    answered, resolved, *_ = game.answer(RED, "chevaux.")

    assert answered.correct is resolved.success is success


@pytest.mark.parametrize(
    ("version", "performed", "has_clock"), [(1, True, True), (2, True, False), (2, False, True)]
)
def test_t4_a_card_to_perform_has_no_clock(version, performed, has_clock):
    game = facing(card(performed=performed), version, JUDGED)
    assert (game.table.deadline is not None) is has_clock

    game.wait(20)
    game.do(GAME_MASTER, Judge(1, (RED,)))

    assert (game.table.deadline - game.now).total_seconds() == 30
