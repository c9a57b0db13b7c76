"""From a logged event back to the move that must give it."""

from domain.analysis import Evidence, ReplayedMove
from domain.game import Event, Move
from domain.labyrinth.events import PawnMoved, TileInserted
from domain.labyrinth.rules import InsertTile, MovePawn


def replay_move(event: Event, evidence: Evidence[None]) -> ReplayedMove[Move] | None:
    match event:
        case TileInserted(arrow=arrow, quarter_turns=quarter_turns):
            return ReplayedMove(InsertTile(arrow, quarter_turns))
        case PawnMoved(path=(*_, to)):
            return ReplayedMove(MovePawn(to))
        case _:
            return None
