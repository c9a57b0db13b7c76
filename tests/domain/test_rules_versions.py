"""A game is decided, replayed and audited under the versions that it pinned."""

import dataclasses
import json

import msgspec
import pytest
from msgspec import DecodeError
from msgspec.structs import replace

from domain import labyrinth, registry
from domain.actors import BotLevel, Person
from domain.analysis import Evidence
from domain.encoding import decode_events
from domain.labyrinth.events import TokenWon
from domain.labyrinth.options import LabyrinthOptions
from domain.table.audit import audit
from domain.table.commands import Create
from domain.table.creation import decide_create
from domain.table.events import FinishReason, GameCreated, RulesPinned
from domain.table.evolve import fold
from domain.table.versions import TABLE_RULES, Versions
from services.simulation.bot_games import Lineup, play
from tests.domain.sitting import ANN, SEED, of_type
from tests.domain.stored_logs import NAMES, rows_of
from tests.support.newer_rules import LABYRINTH_2, NEXT_TABLE, NEXT_TABLE_RULES

OPTIONS = LabyrinthOptions.chosen()


@pytest.fixture
def upgrade(monkeypatch):
    def add_second_versions():
        monkeypatch.setitem(labyrinth.GAME.rules, 2, LABYRINTH_2)
        monkeypatch.setitem(TABLE_RULES, NEXT_TABLE, replace(NEXT_TABLE_RULES, max_rounds=3))

    return add_second_versions


def played(versions=None):
    """Each command's sender, and its events as they come back from storage."""
    game = play(Lineup(OPTIONS, (BotLevel.HARD, BotLevel.HARD), versions=versions), 0)
    return [
        (actor, decode_events(msgspec.json.encode(events))) for actor, events, _ in game.commands
    ]


def events_of(log):
    return [event for _, events in log for event in events]


def first_fault(log):
    table = None
    for actor, events in log:
        if fault := audit(table, actor, events, None, Evidence(True, None, None)).fault:
            return fault
        table = fold(table, events)
    return None


def test_a_game_of_the_first_versions_is_the_same_after_an_upgrade(upgrade):
    before = played()
    table = fold(None, events_of(before))
    upgrade()

    assert played(Versions(table=1, game=1)) == before
    assert fold(None, events_of(before)) == table
    assert first_fault(before) is None
    assert not of_type(RulesPinned, events_of(before))


def test_each_version_decides_its_own_games(upgrade):
    upgrade()
    usual, short, two_tokens = map(
        played, [Versions(1, 1), Versions(NEXT_TABLE, 1), Versions(1, 2)]
    )

    assert len(of_type(TokenWon, events_of(usual))) == 12
    assert len(of_type(TokenWon, events_of(two_tokens))) == 2
    assert events_of(short)[-1].reason is FinishReason.ROUND_LIMIT
    assert fold(None, events_of(short)).play.turns.rounds_completed == 3
    assert [first_fault(log) for log in (usual, short, two_tokens)] == [None] * 3


def test_a_game_fails_its_audit_under_a_version_that_it_was_not_played_by(upgrade):
    upgrade()
    (actor, (created, pinned, *others)), *moves = played(Versions(table=NEXT_TABLE, game=1))
    as_game_2 = (replace(created, rules_version=2), pinned, *others)
    assert first_fault([(actor, as_game_2), *moves])

    (actor, (created, *others)), *moves = played(Versions(table=1, game=1))
    assert first_fault([(actor, (created, RulesPinned(NEXT_TABLE), *others)), *moves])


def test_a_table_opens_under_the_newest_versions(upgrade):
    upgrade()
    table = fold(None, decide_create(Create(OPTIONS), ANN, SEED))
    assert (table.table_rules_version, table.rules_version) == (NEXT_TABLE, 2)


@pytest.mark.parametrize(
    ("rated", "seats", "newest_known", "pins"),
    [(True, 4, 2, [2]), (True, 3, 2, [2]), (True, 2, 2, []), (False, 4, 2, []), (True, 4, 1, [])],
)
def test_only_a_table_that_it_can_matter_to_pins_the_averaging_of_ties(
    rated, seats, newest_known, pins
):
    command = Create(OPTIONS, max_players=seats, rated=rated)

    events = decide_create(command, ANN, SEED, versions=Versions(table=newest_known))

    assert of_type(RulesPinned, events) == list(map(RulesPinned, pins))
    assert first_fault([(Person(ANN), tuple(events))]) is None


@pytest.mark.parametrize("known", [None, ("expert", "crossroads", "allow_reversal")])
def test_a_game_or_an_option_that_release_1_lacks_opens_with_rules_pinned(monkeypatch, known):
    game = dataclasses.replace(labyrinth.GAME, release_1_options=known)
    monkeypatch.setitem(registry._BY_OPTIONS, LabyrinthOptions, game)

    created, pinned, _ = decide_create(Create(OPTIONS), ANN, SEED)

    assert (type(created), pinned) == (GameCreated, RulesPinned(1))
    assert first_fault(played()) is None


@pytest.mark.parametrize("versions", [Versions(NEXT_TABLE, 1), Versions(1, 2)])
def test_a_version_that_this_release_lacks_cannot_be_read(upgrade, monkeypatch, versions):
    upgrade()
    stored = msgspec.json.encode(decide_create(Create(OPTIONS), ANN, SEED, versions=versions))
    monkeypatch.undo()

    with pytest.raises(DecodeError, match=f"lacks version {max(versions)}"):
        decode_events(stored)


def objects_in(stored):
    if isinstance(stored, dict):
        yield stored
        stored = list(stored.values())
    for part in stored if isinstance(stored, list) else ():
        yield from objects_in(part)


@pytest.mark.parametrize("name", NAMES)
def test_an_unknown_field_is_never_ignored(name):
    for events in (row["events"] for row in rows_of(name)):
        for part in list(objects_in(events)):
            part["classic"] = True
            with pytest.raises(DecodeError):
                decode_events(json.dumps(events).encode())
            del part["classic"]
