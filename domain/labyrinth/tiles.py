"""Tiles and their corridors."""

from enum import StrEnum
from functools import cache
from typing import NewType

from msgspec.structs import replace

from domain.game import Stored

Token = NewType("Token", int)


class Direction(StrEnum):
    NORTH = "NORTH"
    EAST = "EAST"
    SOUTH = "SOUTH"
    WEST = "WEST"


COMPASS = NORTH, EAST, SOUTH, WEST = tuple(Direction)
QUARTER_TURNS = range(len(COMPASS))

Openings = tuple[Direction, ...]  # always in the order of COMPASS

SHAPES: dict[str, Openings] = {
    "│": (NORTH, SOUTH),
    "─": (EAST, WEST),
    "└": (NORTH, EAST),
    "┌": (EAST, SOUTH),
    "┐": (SOUTH, WEST),
    "┘": (NORTH, WEST),
    "├": (NORTH, EAST, SOUTH),
    "┬": (EAST, SOUTH, WEST),
    "┤": (NORTH, SOUTH, WEST),
    "┴": (NORTH, EAST, WEST),
    "┼": (NORTH, EAST, SOUTH, WEST),
}


class Tile(Stored, frozen=True, omit_defaults=True, gc=False, cache_hash=True):
    number: int
    openings: Openings
    token: Token | None = None
    fixed: bool = False

    def turned(self, quarter_turns: int) -> "Tile":
        """Clockwise."""
        return _tile_turned(self, quarter_turns)

    def distinct_turns(self) -> list[int]:
        """The fewest quarter turns that give each different way to lie."""
        ways = [_turned(self.openings, turns) for turns in QUARTER_TURNS]
        return [turns for turns in QUARTER_TURNS if ways.index(ways[turns]) == turns]


@cache
def _tile_turned(tile: Tile, quarter_turns: int) -> Tile:
    """There are few, so all games share them."""
    return _the_one(replace(tile, openings=_turned(tile.openings, quarter_turns)))


@cache
def _the_one(tile: Tile) -> Tile:
    return tile


@cache
def _turned(openings: Openings, quarter_turns: int) -> Openings:
    return tuple(
        direction
        for index, direction in enumerate(COMPASS)
        if COMPASS[index - quarter_turns] in openings
    )
