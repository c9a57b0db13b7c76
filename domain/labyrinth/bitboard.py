"""The board as sets of bits, on which a bot tries hundreds of insertions in a millisecond or two.

Each row is followed by an unused bit, so that no corridor wraps round to the next row.
"""

from collections.abc import Container, Iterator
from functools import cache
from typing import Self

from msgspec import Struct

from domain.labyrinth.board import Arrow, Board, Cell, Edge
from domain.labyrinth.tiles import COMPASS, EAST, NORTH, SOUTH, WEST, Openings, Tile, Token

Places = int  # a bit for each cell, and one for the spare

SPARE: Places = 1


def place_of(cell: Cell, size: int) -> Places:
    return SPARE << 1 + cell.row * (size + 1) + cell.column


def places_of(tokens: Container[Token | None], board: Board) -> Places:
    on_board = sum(place for place, tile in _placed_tiles(board) if tile.token in tokens)
    return on_board | SPARE if board.spare.token in tokens else on_board


class Slide(Struct, frozen=True):
    """What a push at one arrow does to places."""

    arrow: Arrow
    opposite: Arrow
    lane: Places
    entry: Places
    exit: Places
    step: int

    def shifted(self, places: Places) -> Places:
        """Drops what falls off the end, and leaves the entry empty."""
        moving = places & self.lane & ~self.exit
        moved = moving << self.step if self.step > 0 else moving >> -self.step
        return places & ~self.lane | moved

    def pawn_after(self, pawn: Places) -> Places:
        return self.shifted(pawn) or self.entry

    def tiles_after(self, tiles: Places) -> Places:
        inserted = self.entry if tiles & SPARE else 0
        dropped = SPARE if tiles & self.exit else 0
        return self.shifted(tiles & ~SPARE) | inserted | dropped


class Bitboard(Struct, frozen=True):
    """For each direction, the cells that are open that way."""

    size: int
    slides: dict[Arrow, Slide]
    north: Places
    east: Places
    south: Places
    west: Places
    spare: Openings

    @classmethod
    def of(cls, board: Board) -> Self:
        open_to = dict.fromkeys(COMPASS, 0)
        for place, tile in _placed_tiles(board):
            for direction in tile.openings:
                open_to[direction] |= place
        north, east, south, west = open_to.values()
        slides = _slides(board.size, board.lanes)
        return cls(board.size, slides, north, east, south, west, board.spare.openings)

    def allowed_slides(self, forbidden: Arrow | None) -> list[Slide]:
        return [slide for arrow, slide in self.slides.items() if arrow != forbidden]

    def pushed(self, slide: Slide) -> Iterator[tuple[int, "Bitboard"]]:
        """For each way that the spare can lie: its quarter turns, and the board."""
        sides = (self.north, self.east, self.south, self.west)
        dropped = tuple(way for way, side in zip(COMPASS, sides, strict=True) if side & slide.exit)
        north, east, south, west = map(slide.shifted, sides)
        for quarter_turns, openings in _ways_to_lie(self.spare):
            yield (
                quarter_turns,
                Bitboard(
                    self.size,
                    self.slides,
                    north | slide.entry if NORTH in openings else north,
                    east | slide.entry if EAST in openings else east,
                    south | slide.entry if SOUTH in openings else south,
                    west | slide.entry if WEST in openings else west,
                    dropped,
                ),
            )

    def reach(self, start: Places) -> Places:
        row = self.size + 1
        joined_east, joined_south = self.east & self.west >> 1, self.south & self.north >> row
        reached, before = start, 0
        while reached != before:
            before = reached
            reached |= (reached & joined_east) << 1 | reached >> 1 & joined_east
            reached |= (reached & joined_south) << row | reached >> row & joined_south
        return reached

    def gap(self, places: Places, goal: Places) -> int:
        """The fewest steps between them if there were no walls. The spare is farthest of all."""
        farthest = 2 * self.size
        if goal == SPARE:
            return farthest
        row, cells = self.size + 1, _all_cells(self.size)
        for steps in range(farthest):
            if places & goal:
                return steps
            places |= (places << 1 | places >> 1 | places << row | places >> row) & cells
        return farthest


def _placed_tiles(board: Board) -> Iterator[tuple[Places, Tile]]:
    return zip(_places(board.size), (tile for row in board.rows for tile in row), strict=True)


@cache
def _places(size: int) -> tuple[Places, ...]:
    return tuple(place_of(Cell(row, column), size) for row in range(size) for column in range(size))


@cache
def _all_cells(size: int) -> Places:
    return sum(_places(size))


@cache
def _ways_to_lie(openings: Openings) -> tuple[tuple[int, Openings], ...]:
    tile = Tile(0, openings)
    return tuple((turns, tile.turned(turns).openings) for turns in tile.distinct_turns())


@cache
def _slides(size: int, lanes: tuple[int, ...]) -> dict[Arrow, Slide]:
    arrows = (Arrow(edge, lane) for edge in Edge for lane in lanes)
    return {arrow: _slide(arrow, size) for arrow in arrows}


def _slide(arrow: Arrow, size: int) -> Slide:
    if arrow.edge in (Edge.TOP, Edge.BOTTOM):
        lane = [place_of(Cell(row, arrow.lane), size) for row in range(size)]
    else:
        lane = [place_of(Cell(arrow.lane, column), size) for column in range(size)]
    if arrow.edge in (Edge.BOTTOM, Edge.RIGHT):
        lane.reverse()
    step = lane[1].bit_length() - lane[0].bit_length()
    return Slide(arrow, arrow.opposite, sum(lane), lane[0], lane[-1], step)
