"""What statistics count in a game of Labyrinth."""

from collections.abc import Iterable, Iterator

from domain.analysis import TURNS, ActorKinds, Increment
from domain.game import Event
from domain.labyrinth.events import PawnMoved, TileInserted
from domain.labyrinth.options import LabyrinthOptions

ARROWS = "arrows"  # by edge and lane
CELLS = "cells"  # by row and column: where a pawn ended its move


def increments(
    options: LabyrinthOptions, log: Iterable[tuple[Event, ActorKinds]], material: None
) -> Iterator[Increment]:
    for event, actor_kinds in log:
        if isinstance(event, TileInserted):
            yield Increment(actor_kinds[event.color], TURNS)
            yield Increment(actor_kinds[event.color], ARROWS, event.arrow)
        elif isinstance(event, PawnMoved):
            yield Increment(actor_kinds[event.color], CELLS, event.path[-1])
