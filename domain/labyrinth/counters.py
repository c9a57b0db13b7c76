"""What statistics count in a game of Labyrinth."""

from collections.abc import Iterable, Iterator

from domain.analysis import TURNS, Hands, Mark
from domain.game import Event
from domain.labyrinth.events import PawnMoved, TileInserted
from domain.labyrinth.options import LabyrinthOptions

ARROWS = "arrows"  # by edge and lane
CELLS = "cells"  # by row and column: where a pawn ended its move


def marks(
    options: LabyrinthOptions, log: Iterable[tuple[Event, Hands]], material: None
) -> Iterator[Mark]:
    for event, hands in log:
        if isinstance(event, TileInserted):
            yield Mark(hands[event.color], TURNS)
            yield Mark(hands[event.color], ARROWS, event.arrow)
        elif isinstance(event, PawnMoved):
            yield Mark(hands[event.color], CELLS, event.path[-1])
