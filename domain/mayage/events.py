"""What happens in a game of Mayage. A card's words are in the pack, and never in an event."""

from msgspec import Struct

from domain.colors import Color
from domain.game import Event, Opening, Stored
from domain.mayage.board import Board, Space, Steps
from domain.mayage.options import MayageOptions


class MayageOpening(Opening, frozen=True, tag="MAYAGE"):
    board: Board
    umbrellas: int


class Drawn(Stored, frozen=True, omit_defaults=True):
    """One draw of a card."""

    draw: int  # counts the game's draws, from 1
    deck: str
    key: str
    numbers: tuple[int, int] | None = None  # for a template
    order: tuple[int, ...] = ()  # the card's choices, by their index, as they are shown
    shows_solution: bool = False  # True only in a view
    performed: bool = False  # never set under version 1 of the rules
    in_place_of: str | None = None  # another deck, for which a topic has given this card

    @property
    def drawn_for(self) -> str:
        """The world whose object is at stake, or the umbrella deck."""
        return self.in_place_of or self.deck


class DieRolled(Event, frozen=True):
    color: Color
    die: int
    opening: bool


class ExplorerWalked(Event, frozen=True):
    color: Color
    steps: Steps
    used_umbrella: bool


class CardDrawn(Event, frozen=True):
    color: Color
    card: Drawn
    reshuffled: bool


class CardAnswered(Event, frozen=True):
    """A view leaves out the answer, or the verdict, that its viewer may not know."""

    color: Color
    card: Drawn
    choice: int | None  # an index into the card's choices
    typed: bool
    correct: bool | None  # None when it is left to a game master

    @property
    def refers_to_typed_text(self) -> bool:
        return self.typed


class ChallengeResolved(Event, frozen=True):
    color: Color
    card: Drawn
    success: bool


class ActivityResolved(Event, frozen=True):
    card: Drawn
    winners: tuple[Color, ...]
    awarded: tuple[Color, ...]  # the winners for whom the supply had an umbrella


class DepartureAnnounced(Event, frozen=True):
    color: Color


EVENTS: tuple[type[Event], ...] = (
    DieRolled,
    ExplorerWalked,
    CardDrawn,
    CardAnswered,
    ChallengeResolved,
    ActivityResolved,
    DepartureAnnounced,
)

PUBLIC: dict[type[Struct], tuple[str, ...]] = {
    MayageOptions: (
        "game_master",
        "umbrella_award",
        "level",
        "worlds",
        "skills",
        "server_judges_questions",
    ),
    MayageOpening: ("board", "umbrellas"),
    Space: ("kind", "neighbors", "x", "y"),
    Drawn: (
        "draw",
        "deck",
        "key",
        "numbers",
        "order",
        "shows_solution",
        "performed",
        "in_place_of",
    ),
    DieRolled: ("color", "die", "opening"),
    ExplorerWalked: ("color", "steps", "used_umbrella"),
    CardDrawn: ("color", "card", "reshuffled"),
    CardAnswered: ("color", "card", "correct"),  # a player's own answer stays private
    ChallengeResolved: ("color", "card", "success"),
    ActivityResolved: ("card", "winners", "awarded"),
    DepartureAnnounced: ("color",),
}
