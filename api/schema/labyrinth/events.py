"""The events of Labyrinth."""

from api.schema.common.descriptions import resolver
from api.schema.common.enums import Color
from api.schema.common.events import GameEvent, from_event, shows
from api.schema.labyrinth.board import Arrow, Cell, Token
from domain.labyrinth import events
from domain.labyrinth.options import LabyrinthOptions
from services.play.views import GameView


@shows(events.TileInserted, "The spare went in, and a lane slid.")
class TileInserted(GameEvent):
    color: Color = from_event("The seat in turn.", "color")
    quarter_turns: int = from_event("How far the spare was turned, clockwise.", "quarter_turns")

    @resolver
    def arrow(self) -> Arrow:
        """Where it went in."""
        return Arrow(self.event.arrow)


@shows(events.PawnMoved, "A pawn moved or stayed, which ends its turn.")
class PawnMoved(GameEvent):
    color: Color = from_event("The seat in turn.", "color")

    @resolver
    def path(self) -> list[Cell]:
        """Starts where the pawn stood; a pawn that stays has a path of one cell."""
        return [Cell.of(cell) for cell in self.event.path]


@shows(events.TargetRevealed, "A token became a target.")
class TargetRevealed(GameEvent):
    owner: Color | None = from_event("Whose target it is. Null if it is everybody's.", "owner")

    @resolver
    def target(self) -> Token | None:
        """Null for a viewer who may not know it."""
        return Token.if_any(self.event.token, _theme(self.view))


@shows(events.TokenWon, "A pawn ended its move on its target.")
class TokenWon(GameEvent):
    color: Color = from_event("The seat that won it.", "color")

    @resolver
    def token(self) -> Token:
        """What it won."""
        return Token.of(self.event.token, _theme(self.view))


def _theme(view: GameView) -> str:
    assert isinstance(view.table.options, LabyrinthOptions)
    return view.table.options.theme
