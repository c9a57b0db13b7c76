"""The moves of Labyrinth."""

from typing import Annotated

import strawberry

from api.context import Info
from api.schema.common.descriptions import described, resolver
from api.schema.labyrinth.board import Arrow
from api.schema.play.commands import INPUT, CommandInput, CommandResult, send
from domain.labyrinth.board import Cell
from domain.labyrinth.rules import InsertTile, MovePawn


@strawberry.input(description="An insertion of the spare tile.")
class InsertTileInput(CommandInput):
    arrow: Arrow = described("Where it goes in.")
    quarter_turns: int = described("0 to 3: turns the spare clockwise from how it lies.", default=0)


@strawberry.input(description="A place on the board.")
class CellInput:
    row: int = described("From 0 at the top.")
    column: int = described("From 0 at the left.")


@strawberry.input(description="A move of the pawn in turn.")
class MovePawnInput(CommandInput):
    to: CellInput = described("Where it stops. Give its own cell to stay.")


@strawberry.type
class LabyrinthMutations:
    @resolver
    async def insert_tile(
        self, info: Info, input: Annotated[InsertTileInput, INPUT]
    ) -> CommandResult:
        """Labyrinth: the first half of a turn."""
        return await send(info, input, InsertTile(input.arrow.value, input.quarter_turns))

    @resolver
    async def move_pawn(self, info: Info, input: Annotated[MovePawnInput, INPUT]) -> CommandResult:
        """Labyrinth: the second half of a turn."""
        return await send(info, input, MovePawn(Cell(input.to.row, input.to.column)))
