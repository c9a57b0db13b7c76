"""The parts of a Labyrinth board."""

from enum import Enum
from functools import cache
from typing import Self

import strawberry

from api.graphql.execution import Constant
from api.schema.common.descriptions import described, publish_enum
from domain.labyrinth import board, tiles
from domain.labyrinth.board import Edge
from domain.labyrinth.themes import THEMES
from domain.labyrinth.tiles import Direction

publish_enum(
    Direction,
    "A side of a tile.",
    {
        Direction.NORTH: "Towards row 0.",
        Direction.EAST: "Towards the last column.",
        Direction.SOUTH: "Towards the last row.",
        Direction.WEST: "Towards column 0.",
    },
)


class Arrow(Enum):
    TOP_1 = board.Arrow(Edge.TOP, 1)
    TOP_3 = board.Arrow(Edge.TOP, 3)
    RIGHT_1 = board.Arrow(Edge.RIGHT, 1)
    RIGHT_3 = board.Arrow(Edge.RIGHT, 3)
    BOTTOM_1 = board.Arrow(Edge.BOTTOM, 1)
    BOTTOM_3 = board.Arrow(Edge.BOTTOM, 3)
    LEFT_1 = board.Arrow(Edge.LEFT, 1)
    LEFT_3 = board.Arrow(Edge.LEFT, 3)


_PUSHES = {
    Edge.TOP: "Pushes column {} down.",
    Edge.RIGHT: "Pushes row {} to the left.",
    Edge.BOTTOM: "Pushes column {} up.",
    Edge.LEFT: "Pushes row {} to the right.",
}
publish_enum(
    Arrow,
    "The edge where the spare goes in, and the row or column.",
    {arrow: _PUSHES[arrow.value.edge].format(arrow.value.lane) for arrow in Arrow},
)


@strawberry.type(description="A place on the board.")
class Cell(Constant):
    row: int = described("From 0 at the top.")
    column: int = described("From 0 at the left.")

    @classmethod
    @cache
    def of(cls, cell: board.Cell) -> Self:
        return cls(row=cell.row, column=cell.column)


@strawberry.type(description="One of the twelve things to find.")
class Token(Constant):
    number: int = described("From 0 to 11.")
    name: str = described("Its name in the game's theme.")

    @classmethod
    @cache
    def of(cls, token: tiles.Token, theme: str) -> Self:
        return cls(number=token, name=THEMES[theme][token])

    @classmethod
    def if_any(cls, token: tiles.Token | None, theme: str) -> Self | None:
        return None if token is None else cls.of(token, theme)


@strawberry.type(description="A square of corridors.")
class Tile(Constant):
    number: int = described("Stays with the tile as it slides, for animation.")
    openings: list[Direction] = described("The sides that a corridor reaches, clockwise.")
    token: Token | None = described("The token pictured on it, whether or not it has been won.")
    fixed: bool = described("Whether it never slides.")

    @classmethod
    @cache
    def of(cls, tile: tiles.Tile, theme: str) -> Self:
        return cls(
            number=tile.number,
            openings=list(tile.openings),
            token=Token.if_any(tile.token, theme),
            fixed=tile.fixed,
        )
