"""What the table makes of a game's descriptor, and the mistakes in one that stop the import."""

import dataclasses

import pytest
from msgspec import Struct

from domain import labyrinth, registry
from domain.actors import BotLevel
from domain.encoding import STORED_TYPES, check_stored_types
from domain.game import Event, Options, Stored
from domain.labyrinth.options import LabyrinthOptions
from domain.public_fields import check_listed
from domain.refusals import RefusalCode
from domain.table.commands import AddBot, Join, Start
from tests.domain.sitting import ANN, CLEO, Sitting, refusal_to_create

OPTIONS = LabyrinthOptions.chosen()


@pytest.fixture
def describe(monkeypatch):
    def change(**fields):
        game = dataclasses.replace(labyrinth.GAME, **fields)
        monkeypatch.setitem(registry._BY_OPTIONS, LabyrinthOptions, game)

    return change


def test_a_game_without_bots_is_refused_the_servers_but_not_a_third_partys(describe):
    describe(bots=None)

    assert "no bot for this game" in Sitting.created(OPTIONS).ask(ANN, AddBot()).message
    assert refusal_to_create(OPTIONS, takeover=BotLevel.EASY) is RefusalCode.INVALID_INPUT
    assert Sitting.created(OPTIONS, allows_programs=True).do(CLEO, Join(is_program=True))


def test_a_table_keeps_to_its_games_seat_range(describe):
    describe(min_seats=3, max_seats=3)
    sitting = Sitting.seated(OPTIONS)

    assert sitting.table.terms.max_players == 3
    assert sitting.refusal(ANN, Start()) is RefusalCode.TOO_FEW_PLAYERS
    assert refusal_to_create(OPTIONS, max_players=2) is RefusalCode.INVALID_INPUT
    assert refusal_to_create(OPTIONS, max_players=5) is RefusalCode.INVALID_INPUT


class DieRolled(Event, frozen=True):
    pass


class DieThrown(Event, frozen=True, tag="DieRolled"):
    pass


class OtherOptions(Options, frozen=True, tag="MAYAGE"):
    pass


@pytest.mark.parametrize("clashing", [DieRolled, DieThrown, OtherOptions])
def test_two_games_cannot_share_a_name_or_a_tag(clashing):
    with pytest.raises(TypeError, match=r"domain\.mayage.*the same name or tag"):
        check_stored_types([*STORED_TYPES, clashing])


class Loose(Struct):
    pass


class LooseDealt(Event, frozen=True):
    parts: list[Loose]


def test_a_part_of_an_event_must_refuse_unknown_fields():
    with pytest.raises(TypeError, match="Loose is in the log"):
        check_stored_types([LooseDealt])


class Hand(Stored, frozen=True):
    size: int
    cards: list[str]


class HandsDealt(Event, frozen=True):
    dealer: str
    hands: dict[str, Hand | None]


def test_a_private_field_cannot_hide_in_a_public_one():
    check_listed({HandsDealt: ("dealer",)}, [])
    with pytest.raises(TypeError, match=r"Hand\.cards would be exported"):
        check_listed({HandsDealt: ("hands",), Hand: ("size",)}, [])
    with pytest.raises(TypeError, match=r"HandsDealt\.hand is listed"):
        check_listed({HandsDealt: ("hand",)}, [])
