"""The grid of tiles: sliding its lanes, and finding ways through it."""

from enum import StrEnum
from functools import cache
from typing import NamedTuple, Self

from msgspec.structs import replace

from domain.game import Stored
from domain.labyrinth.tiles import EAST, NORTH, SOUTH, WEST, Direction, Tile


class Cell(NamedTuple):
    row: int
    column: int

    def __str__(self) -> str:
        return f"({self.row}, {self.column})"


Path = tuple[Cell, ...]


class Edge(StrEnum):
    TOP = "TOP"
    RIGHT = "RIGHT"
    BOTTOM = "BOTTOM"
    LEFT = "LEFT"


_ACROSS = {
    Edge.TOP: Edge.BOTTOM,
    Edge.BOTTOM: Edge.TOP,
    Edge.LEFT: Edge.RIGHT,
    Edge.RIGHT: Edge.LEFT,
}

# For each way out of a tile: the step in rows and columns, and the way into the next tile.
_STEPS = {NORTH: (-1, 0, SOUTH), EAST: (0, 1, WEST), SOUTH: (1, 0, NORTH), WEST: (0, -1, EAST)}


class Arrow(NamedTuple):
    """Where the spare goes in: an edge, and a row or a column."""

    edge: Edge
    lane: int

    def __str__(self) -> str:
        return f"{self.edge}_{self.lane}"

    @property
    def opposite(self) -> "Arrow":
        return Arrow(_ACROSS[self.edge], self.lane)


class Board(Stored, frozen=True, gc=False):
    rows: tuple[tuple[Tile, ...], ...]
    spare: Tile
    lanes: tuple[int, ...]  # the rows, and the columns, that slide

    def __getitem__(self, cell: Cell) -> Tile:
        return self.rows[cell.row][cell.column]

    def __contains__(self, cell: Cell) -> bool:
        return 0 <= cell.row < self.size and 0 <= cell.column < self.size

    @property
    def size(self) -> int:
        return len(self.rows)

    @property
    def arrows(self) -> list[Arrow]:
        return [Arrow(edge, lane) for edge in Edge for lane in self.lanes]

    def pushed(self, arrow: Arrow, quarter_turns: int) -> Self:
        rows = list(self.rows)  # those that do not slide are shared with this board
        carried = self.spare.turned(quarter_turns)
        for row, column in _lane(arrow, self.size):
            tiles = rows[row]
            carried, rows[row] = tiles[column], (*tiles[:column], carried, *tiles[column + 1 :])
        return replace(self, rows=tuple(rows), spare=carried)

    def after_push(self, cell: Cell, arrow: Arrow) -> Cell:
        """Where a pawn ends up. One that is pushed off lands on the tile just inserted."""
        lane = _lane(arrow, self.size)
        return lane[(lane.index(cell) + 1) % self.size] if cell in lane else cell

    def reach_from(self, start: Cell) -> dict[Cell, Cell]:
        """Each cell in reach, nearest first, with the one before it on a shortest path."""
        rows, neighbors = self.rows, _neighbors(self.size)
        before = {start: start}
        frontier = [start]
        for cell in frontier:
            row, column = cell
            beside = neighbors[row][column]
            for way_out in rows[row][column].openings:
                if way_out in beside:
                    there, row, column, way_in = beside[way_out]
                    if way_in in rows[row][column].openings and there not in before:
                        before[there] = cell
                        frontier.append(there)
        return before

    def paths_from(self, start: Cell) -> dict[Cell, Path]:
        """A shortest path to each cell in reach, `start` included."""
        paths: dict[Cell, Path] = {}
        for cell, before in self.reach_from(start).items():
            paths[cell] = (*paths.get(before, ()), cell)
        return paths


@cache
def _lane(arrow: Arrow, size: int) -> Path:
    """Its cells, from the one where the spare goes in."""
    if arrow.edge in (Edge.TOP, Edge.BOTTOM):
        cells = tuple(Cell(row, arrow.lane) for row in range(size))
    else:
        cells = tuple(Cell(arrow.lane, column) for column in range(size))
    return cells if arrow.edge in (Edge.TOP, Edge.LEFT) else cells[::-1]


@cache
def _neighbors(size: int) -> list[list[dict[Direction, tuple[Cell, int, int, Direction]]]]:
    """By row, column and way out: the next cell, its row and column, and the way into it."""
    return [
        [
            {
                way_out: (Cell(row + down, column + right), row + down, column + right, way_in)
                for way_out, (down, right, way_in) in _STEPS.items()
                if 0 <= row + down < size and 0 <= column + right < size
            }
            for column in range(size)
        ]
        for row in range(size)
    ]
