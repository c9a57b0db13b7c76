"""The shape of the packs that ship, and that the rules can play each of their cards."""

import re
from collections import Counter

import pytest

from domain.mayage.moves import AnswerCard
from domain.mayage.options import MayageOptions
from domain.mayage.pack import UMBRELLA, WORLD_KEYS, Card
from services.packs.shipped import figure_for, shipped_pack
from tests.domain.mayage.trips import Trip, pack_of
from tests.domain.sitting import ANN
from tests.services.packs.entries import series_of

DECKS = (*WORLD_KEYS, UMBRELLA)


@pytest.fixture(params=["fr", "en"])
def pack(request):
    return shipped_pack(request.param)


def cards_of(pack):
    return [card for key in DECKS for card in pack.deck(key)]


def test_each_world_has_its_own_name_and_object(pack):
    assert [world.key for world in pack.worlds] == list(WORLD_KEYS)
    assert len({text for world in pack.worlds for text in (world.name, world.object) if text}) == 14


def questions(deck):
    """Templates and cards to perform come on top."""
    return [card for card in deck if isinstance(card, Card) and not card.needs_game_master]


@pytest.mark.parametrize("level", [1, 2, 3])
def test_each_level_of_each_world_has_sixty_questions_in_many_wordings(pack, level):
    for world in pack.worlds:
        cards = [card for card in questions(world.cards) if card.level == level]
        wordings = Counter(series_of(card) or card.key for card in cards)

        assert len({(card.prompt, card.answers) for card in cards}) >= 60, world.key
        assert max(wordings.values()) <= len(cards) / 4, world.key


def test_each_world_has_five_cards_to_perform(pack):
    for world in pack.worlds:
        assert sum(card.needs_game_master for card in world.cards) >= 5


def test_the_server_can_judge_a_hundred_and_fifty_umbrella_cards(pack):
    cards = questions(pack.umbrella)

    assert len({(card.prompt, card.answers) for card in cards}) >= 150
    assert min(Counter(card.level for card in cards).values()) >= 50


def test_no_deck_asks_a_question_twice(pack):
    for key in DECKS:
        asked = Counter((card.prompt, card.answers) for card in questions(pack.deck(key)))

        assert [question for question, times in asked.items() if times > 1] == []


def test_a_card_offers_two_to_four_different_choices_or_none(pack):
    for card in questions(cards_of(pack)):
        assert len(set(card.choices)) == len(card.choices), card.key
        assert len(card.choices) in (0, 2, 3, 4), card.key


def test_a_card_with_a_figure_has_choices(pack):
    for card in questions(cards_of(pack)):
        if figure_for(card.prompt):
            assert card.choices, "a phone has no room for a figure and a keypad"


def test_every_card_has_a_key_of_its_own_a_skill_and_a_level(pack):
    assert len({card.key for card in cards_of(pack)}) == len(cards_of(pack))
    for key in DECKS:
        for card in pack.deck(key):
            assert re.fullmatch(rf"{key}-([a-z]?|[a-z-]+-)\d+", card.key)
            assert card.skill
            assert card.level in (1, 2, 3)


@pytest.mark.parametrize("level", [1, 2, 3])
def test_every_deck_gives_eight_cards_of_the_tables_level_before_any_repeats(pack, level):
    for key in DECKS:
        game = Trip.begun(MayageOptions(level=level), pack=pack_of(*pack.deck(key)))
        drawn = []

        for _ in range(8):
            game.visit_red()
            drawn.append(game.card)
            for color in game.table.waiting_for:
                game.answer(color, drawn[-1].answers[0])

        assert {card.level for card in drawn} == {level}
        assert len({card.key for card in drawn}) == 8


def test_the_rules_judge_each_cards_own_answers_right_and_all_else_wrong(pack):
    one_of_each_series = {series_of(card) or card.key: card for card in cards_of(pack)}
    for written in one_of_each_series.values():
        if written.needs_game_master:
            continue
        game = Trip.begun(pack=pack_of(written))
        game.visit("nature")
        card = game.card

        tried = [*card.answers, *(card.choices or ["98765"])]
        right = {text for text in tried if game.ask(ANN, AnswerCard(text, 1))[-1].success}

        assert right == set(card.answers), card.key
