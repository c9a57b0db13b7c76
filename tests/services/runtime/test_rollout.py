"""The gate, and what it takes release 1 to know."""

import pytest

from domain import labyrinth
from domain.actors import BotLevel
from domain.colors import Color
from domain.encoding import STORED_TYPES
from domain.game import SeatedPupil
from domain.labyrinth.board import Cell
from domain.labyrinth.events import PawnMoved
from domain.labyrinth.options import LabyrinthOptions
from domain.registry import GAMES
from domain.table.commands import Create
from domain.table.creation import decide_create
from domain.table.events import EVENTS, Organizer, RulesPinned, SeatMoved, Visibility
from domain.table.versions import Versions
from domain.vocabulary import names_of, vocabulary_of
from infra.errors import StartupError
from infra.stores.replicas import Registration
from services.runtime.rollout import Gate
from services.simulation import simulate
from services.simulation.bot_games import Lineup, play
from tests.support.newer_rules import LABYRINTH_2

LINEUP = Lineup(LabyrinthOptions.chosen(), (BotLevel.HARD, BotLevel.HARD))


def test_a_new_field_waits_only_where_it_is_stored():
    gate, path = Gate({"PawnMoved.homecoming"}), (Cell(0, 0),)

    assert gate.check([PawnMoved(Color.RED, path)]) is None
    assert gate.check([PawnMoved(Color.RED, path, homecoming=True)])


@pytest.mark.parametrize(
    "name", ["LabyrinthOptions", "Terms.rated", "Tile.token", "LABYRINTH rules 1"]
)
def test_the_gate_sees_all_that_an_event_holds(name):
    opening = play(LINEUP, 0).commands[0].events

    assert Gate({name}).check(opening)
    assert Gate({"MayageOptions", "Terms.takeover"}).check(opening) is None


async def test_events_change_only_with_a_new_version_of_the_rules(database):
    """Otherwise release 1, after a rollback, would ignore a new field in a game that it plays."""
    known = set(await database.fetch_value("SELECT release_1_names()"))
    assert known <= vocabulary_of(STORED_TYPES, GAMES), "something stored has been renamed"

    # Most tables still open under version 1, and version 2 has the same events.
    # A table that is organized or seeded opens with `RulesPinned`, whatever its version.
    only_if_pinned = names_of([RulesPinned, Organizer, SeatedPupil, SeatMoved])
    only_if_pinned |= {"GameCreated.organizer", "SeatTaken.pupil", "Terms.seeded"}
    assert names_of(EVENTS) - known == only_if_pinned
    seeded = Create(LabyrinthOptions.chosen(), visibility=Visibility.PRIVATE, seed="0" * 64)
    assert isinstance(decide_create(seeded, "host", bytes(32))[1], RulesPinned)
    for game in GAMES:
        if game.release_1_options and list(game.rules) == [1]:
            assert names_of([game.opening, *game.events]) <= known


async def test_simulated_games_are_stored_as_every_replica_can_read_them(database, monkeypatch):
    await Registration(database, vocabulary_of(STORED_TYPES, GAMES)).report()
    monkeypatch.setitem(labyrinth.GAME.rules, 2, LABYRINTH_2)

    await simulate(LINEUP, 1, store_in=database)
    assert await database.fetch_value("SELECT rules_version FROM analytics.games") == 1

    newer = Lineup(LINEUP.options, LINEUP.levels, versions=Versions(game=2))
    with pytest.raises(StartupError, match="upgrade is complete"):
        await simulate(newer, 1, store_in=database)
