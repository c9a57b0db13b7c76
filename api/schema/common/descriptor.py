"""What a game gives the GraphQL schema. docs/adding-a-game.md explains each field."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Protocol, Self

from api.graphql.prices import Prices
from api.schema.common.events import GameEvent
from api.schema.common.inputs import MoveInput, OptionsInput
from domain.table.state import Table


class TableView(Protocol):
    """A GraphQL type that shows part of a table, from which the viewer's secrets are removed."""

    @classmethod
    def of(cls, table: Table) -> Self: ...


@dataclass(frozen=True, kw_only=True)
class GameSchema:
    kind: str
    title: str
    summary: str  # follows the title, as in "Chess, a war of two armies."

    rules_input: type[OptionsInput]
    rules: type[TableView]
    state: type[TableView]
    events: Sequence[type[GameEvent]]
    moves: Mapping[str, type[MoveInput]]  # by the name of the mutation

    # Values that the game adds to the shared enums, with their descriptions.
    pools: Mapping[str, str]
    phases: Mapping[str, str] = field(default_factory=dict)
    refusals: Mapping[str, str] = field(default_factory=dict)

    # Classes whose fields are added to Query, Mutation, Statistics and VariantFilter.
    queries: Sequence[type] = ()
    mutations: Sequence[type] = ()
    statistics: Sequence[type] = ()
    variant_filters: Sequence[type] = ()

    prices: Prices = field(default_factory=Prices)
