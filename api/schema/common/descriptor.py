"""What a game gives the GraphQL schema. docs/adding-a-game.md explains each field."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Protocol, Self

from api.graphql.prices import Prices
from api.schema.common.audiences import Audience
from api.schema.common.events import GameEvent
from api.schema.common.inputs import MoveInput, OptionsInput
from domain.descriptor import Game
from domain.registry import GAMES
from domain.table.state import Table
from services.accounts.scopes import Scope


class TableView(Protocol):
    """A GraphQL type that shows part of a table, from which the viewer's secrets are removed."""

    @classmethod
    def of(cls, table: Table) -> Self: ...


@dataclass(frozen=True, kw_only=True)
class GameSchema:
    game: Game
    title: str
    summary: str  # follows the title, as in "Chess, a war of two armies."

    rules_input: type[OptionsInput]
    rules: type[TableView]
    state: type[TableView]
    events: Sequence[type[GameEvent]]
    moves: Sequence[type[MoveInput]]  # DropDiscInput gives the mutation dropDisc

    # Descriptions of the game's rating pools. The default is its title.
    pools: Mapping[str, str] = field(default_factory=dict)
    # Values that the game adds to the enums Phase and RefusalCode, with their descriptions.
    phases: Mapping[str, str] = field(default_factory=dict)
    refusals: Mapping[str, str] = field(default_factory=dict)

    # Classes whose fields are added to Query, Mutation, Statistics and VariantFilter.
    queries: Sequence[type] = ()
    mutations: Sequence[type] = ()
    statistics: Sequence[type] = ()
    variant_filters: Sequence[type] = ()

    # For apps: the scope of each `Query.field` and `Mutation.field` of its own. A move needs PLAY.
    scopes: Mapping[str, Scope] = field(default_factory=dict)
    # Who may use each of those on a private site. By default, nobody.
    audiences: Mapping[str, Audience] = field(default_factory=dict)
    prices: Prices = field(default_factory=Prices)

    def __post_init__(self) -> None:
        """Fails at startup for what would otherwise fail in the middle of a game."""
        if self.game not in GAMES:
            raise TypeError(f"Add {self.kind} to domain/registry.py too.")
        shown = {event_type.shown for event_type in self.events}
        if missing := [event.__name__ for event in self.game.events if event not in shown]:
            raise TypeError(f"List a type for {', '.join(missing)} in the events of {self.kind}.")

    @property
    def kind(self) -> str:
        return self.game.kind

    @property
    def described_pools(self) -> dict[str, str]:
        return {pool: self.pools.get(pool, f"{self.title}.") for pool in self.game.pools}
