"""How the games' descriptors become one schema, and the mistakes that stop the server."""

from dataclasses import replace

import pytest
import strawberry

from api.schema import labyrinth, mayage, schema
from api.schema.common.merging import merged_enum, merged_type
from api.schema.registry import GAMES
from domain import registry
from domain.refusals import RefusalCode


def test_every_game_of_the_domain_is_served():
    assert {served.game for served in GAMES} == set(registry.GAMES)


def test_every_refusal_code_is_served():
    assert set(RefusalCode) <= set(schema.type_map["RefusalCode"].values)


def test_an_event_without_a_type_is_named():
    with pytest.raises(TypeError, match="List a type for TileInserted in the events of LABYRINTH"):
        replace(labyrinth.SCHEMA, events=labyrinth.SCHEMA.events[1:])


def test_a_game_that_the_domain_does_not_list_is_named():
    unlisted = replace(mayage.SCHEMA.game)

    with pytest.raises(TypeError, match=r"Add MAYAGE to domain/registry\.py"):
        replace(mayage.SCHEMA, game=unlisted)


def test_two_games_cannot_add_the_same_field():
    @strawberry.input
    class OtherVariants:
        level: int | None = None

    with pytest.raises(TypeError, match="VariantFields and OtherVariants both add `level`"):
        merged_type("Filter", "", *mayage.SCHEMA.variant_filters, OtherVariants, is_input=True)


def test_two_games_can_share_an_enum_value():
    phase = merged_enum("Phase", "", [{"MOVE": "Chess: move."}, {"MOVE": "Go: place."}])

    (value,) = phase.__strawberry_definition__.values
    assert (value.name, value.description) == ("MOVE", "Chess: move. Go: place.")
