"""Connect Four's options, board, move and event, as clients see them."""

from typing import Self

import strawberry

from api.schema.common.descriptions import described
from api.schema.common.enums import Color
from api.schema.common.events import GameEvent, from_event, shows
from api.schema.common.inputs import MoveInput, OptionsInput
from domain.connect_four import events
from domain.connect_four.events import ConnectFourOptions
from domain.connect_four.grid import Grid
from domain.connect_four.rules import DropDisc
from domain.table.state import Table


@strawberry.input(description="How to play Connect Four.")
class ConnectFourRulesInput(OptionsInput):
    columns: int = described("4 to 9.", default=7)

    def to_options(self) -> ConnectFourOptions:
        return ConnectFourOptions(self.columns)


@strawberry.type(description="How a table plays Connect Four.")
class ConnectFourRules:
    columns: int = described("The width of the grid.")

    @classmethod
    def of(cls, table: Table) -> Self:
        assert isinstance(table.options, ConnectFourOptions)
        return cls(columns=table.options.columns)


@strawberry.type(description="The grid of a game of Connect Four.")
class ConnectFourState:
    columns: list[list[Color]] = described("From the left, each with its bottom disc first.")

    @classmethod
    def of(cls, table: Table) -> Self:
        assert isinstance(table.play, Grid)
        return cls(columns=[list(discs) for discs in table.play.columns])


@strawberry.input(description="A disc to drop.")
class DropDiscInput(MoveInput):
    column: int = described("From 0 at the left.")

    def to_move(self) -> DropDisc:
        """Connect Four: a whole turn."""
        return DropDisc(self.column)


@shows(events.DiscDropped, "A disc fell into a column.")
class DiscDropped(GameEvent):
    color: Color = from_event("The seat in turn.", "color")
    column: int = from_event("From 0 at the left.", "column")
    row: int = from_event("From 0 at the bottom.", "row")
