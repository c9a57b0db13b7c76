"""Every version must read these games, and their pack, as they were played."""

import pytest

from domain.mayage.drawing import card_of
from domain.mayage.events import CardDrawn
from domain.table.evolve import fold
from services.play.materials import encode_material
from tests.domain.mayage.trips import STORED_PACK
from tests.domain.sitting import GREEN, RED, of_type
from tests.domain.stored_logs import events_of

NAMES = ["mayage-standard", "mayage-race", "mayage-game-master"]


@pytest.mark.parametrize("name", NAMES)
def test_the_stored_pack_still_has_the_hash_that_a_game_pinned(name):
    assert encode_material(STORED_PACK)[0] == fold(None, events_of(name)).material.hash


def test_the_stored_games_drew_cards_of_every_kind_from_the_stored_pack():
    drawn = [event.card for name in NAMES for event in of_type(CardDrawn, events_of(name))]

    kinds = {card_of(card, STORED_PACK).kind for card in drawn}

    assert kinds == {"CHOICE", "NUMBER", "TEXT", "PERFORMED"}
    assert any(card.numbers for card in drawn)


def test_a_whole_stored_game_still_leaves_each_explorer_as_it_did():
    journey = fold(None, events_of("mayage-standard")).play

    assert {color: (each.space, each.score) for color, each in journey.explorers.items()} == {
        RED: ("numbers", (6, 1)),
        GREEN: ("shapes", (7, 0)),
    }
    assert (journey.final_object, journey.turns.rounds_completed) == ((GREEN,), 12)
