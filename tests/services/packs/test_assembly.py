from itertools import product

import pytest

from domain.mayage.decks import check_options
from domain.mayage.options import MayageOptions
from domain.mayage.pack import UMBRELLA, WORLD_KEYS
from services.packs.assembly import assemble, is_own
from services.packs.sheets import read_sheet
from services.packs.shipped import shipped_pack

DECKS = (*WORLD_KEYS, UMBRELLA)


def assembled(*rows, language=None, only_my_cards=False):
    sheet = read_sheet("\n".join(["world;question;answer;type;wrong", *rows]).encode())
    return assemble(sheet, pack_id="p", name="Mine", language=language, only_my_cards=only_my_cards)


def pack_of(*rows, **options):
    return assembled(*rows, **options).pack


def own_prompts(pack):
    prompts = {key: [card.prompt for card in pack.deck(key) if is_own(card)] for key in DECKS}
    return {key: "".join(deck) for key, deck in prompts.items() if deck}


def test_filled_decks_hold_only_the_teachers_cards_and_the_rest_keep_theirs():
    pack = pack_of("Mots;a;1", "Parapluie;b;1", "MOTS.;c;1")
    assert own_prompts(pack) == {"words": "ac", UMBRELLA: "b"}
    assert (len(pack.deck("words")), len(pack.umbrella)) == (2, 1)
    assert pack.world("time") == shipped_pack("fr").world("time")
    assert (pack.id, pack.name, pack.world("words").name) == ("p", "Mine", "Mots")


@pytest.mark.parametrize("language", ["fr", "en"])
def test_every_shipped_world_is_known_by_its_name_and_its_key(language):
    for world in shipped_pack(language).worlds:
        pack = pack_of(f"{world.name};a;1", f"{world.key};b;1")
        assert own_prompts(pack) == {world.key: "ab"}


@pytest.mark.parametrize(
    ("name", "key"),
    [
        ("Formes", "shapes"),
        ("shapes & measures", "shapes"),
        ("Le corps", "body"),
        ("Ｔｉｍｅ", "time"),
        ("Les parapluies", UMBRELLA),
    ],
)
def test_a_world_is_known_by_its_short_forms(name, key):
    assert own_prompts(pack_of(f"{name};a;1")) == {key: "a"}


def test_an_unknown_world_takes_over_the_first_that_the_whole_sheet_leaves_unfilled():
    pack = pack_of("Géo;a;1", "Art;b;1", "Nombres;c;1", "la geo;d;1")
    assert own_prompts(pack) == {"numbers": "c", "words": "ad", "shapes": "b"}
    assert [world.name for world in pack.worlds[:4]] == ["Nombres", "Géo", "Art", "Temps"]


@pytest.mark.parametrize(
    ("worlds", "asked", "language"),
    [
        (["Words", "Nature"], None, "en"),
        (["Nature"], None, "fr"),
        (["History", "Umbrella"], None, "en"),
        (["Mots", "Umbrella"], None, "fr"),
        (["Words"], "fr", "fr"),
        ([""], None, "fr"),
    ],
)
def test_the_language_is_the_one_asked_for_or_that_of_the_worlds(worlds, asked, language):
    assert pack_of(*(f"{world};a;1" for world in worlds), language=asked).language == language


def test_with_no_world_the_cards_are_dealt_round_all_eight_decks():
    pack = pack_of(*(f";{prompt};1" for prompt in "abcdefghij"))
    assert list(own_prompts(pack).values()) == ["ai", "bj", *"cdefgh"]


def test_with_only_my_cards_umbrella_rows_stay_the_umbrella_deck():
    pack = pack_of("Mots;a;1", "Art;b;1", "Parapluie;u;1", only_my_cards=True)
    assert list(own_prompts(pack).values()) == [*"abababa", "u"]


@pytest.mark.parametrize("world", ["Mots", "Parapluie"])
@pytest.mark.parametrize(("judged", "performed"), [(0, 1), (1, 0), (1, 9), (3, 2), (9, 20)])
def test_dealing_loses_no_card_and_leaves_no_deck_unplayable(world, judged, performed):
    rows = ["Mots;Mime;;mime"] * performed + [f"{world};Q;1"] * judged
    decks = list(map(pack_of(*rows, only_my_cards=True).deck, DECKS))
    assert len({card.key for deck in decks for card in deck if is_own(card)}) == len(rows)
    for deck in decks:
        assert 0 < len(deck) == len({card.key for card in deck})
        assert all(map(is_own, deck)) == (judged > 0)
        assert any(not card.needs_game_master for card in deck)


@pytest.mark.parametrize("world", ["Corps", "Parapluie", "Théâtre", ""])
@pytest.mark.parametrize("only_my_cards", [False, True])
def test_a_deck_of_cards_to_perform_borrows_questions_and_opens_any_table(world, only_my_cards):
    made = assembled(f"{world};Mime;;mime", only_my_cards=only_my_cards)

    assert (made.warnings[-1].row, made.warnings[-1].code) == (2, "ONLY_CARDS_TO_PERFORM")
    for game_master, level in product([False, True], [None, 1, 2, 3]):
        assert check_options(MayageOptions(game_master, level=level), made.pack) is None


def test_a_new_world_is_named_with_the_one_that_it_replaces_and_a_misspelling_is_pointed_out():
    rows = "Numbers;a;1", "Nombers;b;1", "History;c;1"
    misspelt, new = assembled(*rows).warnings

    assert (misspelt.row, new.row) == (3, 4)
    assert 'the place of "Words". If you mean "Numbers"' in misspelt.message
    assert 'the place of "Shapes and measures". To keep' in new.message
    assert assembled(*rows, only_my_cards=True).warnings == ()


@pytest.mark.parametrize(("language", "shown"), [("fr", "1,5"), ("en", "1.5")])
def test_decimals_are_shown_in_the_packs_language(language, shown):
    (card,) = pack_of("Mots;Q;1.5;;M. Un", language=language).deck("words")
    assert (card.answers, card.choices) == ((shown,), (shown, "M. Un"))


def test_a_sheet_with_a_problem_makes_no_pack():
    with pytest.raises(ValueError, match="no problem"):
        pack_of("Mots;a;1", "Mots;b;")
