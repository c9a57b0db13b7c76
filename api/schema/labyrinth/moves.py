"""The moves of Labyrinth."""

import strawberry

from api.schema.common.descriptions import described
from api.schema.common.inputs import MoveInput
from api.schema.labyrinth.board import Arrow
from domain.labyrinth.board import Cell
from domain.labyrinth.rules import InsertTile, MovePawn


@strawberry.input(description="An insertion of the spare tile.")
class InsertTileInput(MoveInput):
    arrow: Arrow = described("Where it goes in.")
    quarter_turns: int = described("0 to 3: turns the spare clockwise from how it lies.", default=0)

    def to_move(self) -> InsertTile:
        """Labyrinth: the first half of a turn."""
        return InsertTile(self.arrow.value, self.quarter_turns)


@strawberry.input(description="A place on the board.")
class CellInput:
    row: int = described("From 0 at the top.")
    column: int = described("From 0 at the left.")


@strawberry.input(description="A move of the pawn in turn.")
class MovePawnInput(MoveInput):
    to: CellInput = described("Where it stops. Give its own cell to stay.")

    def to_move(self) -> MovePawn:
        """Labyrinth: the second half of a turn."""
        return MovePawn(Cell(self.to.row, self.to.column))
