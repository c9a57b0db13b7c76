"""From a logged event back to the move that must give it."""

from domain.analysis import Evidence, Recalled
from domain.game import Event, Move
from domain.labyrinth.events import PawnMoved, TileInserted
from domain.labyrinth.rules import InsertTile, MovePawn


def recall(event: Event, evidence: Evidence[None]) -> Recalled[Move] | None:
    match event:
        case TileInserted(arrow=arrow, quarter_turns=quarter_turns):
            return Recalled(InsertTile(arrow, quarter_turns))
        case PawnMoved(path=(*_, to)):
            return Recalled(MovePawn(to))
        case _:
            return None
