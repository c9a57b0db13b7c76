"""What happens at a table, whatever the game."""

from collections.abc import Iterable
from datetime import datetime
from enum import StrEnum
from typing import Generic

from msgspec import Struct

from domain.actors import BotLevel, PlayerId
from domain.colors import Color
from domain.game import Event, OpeningT, OptionsT, SeatedPupil, Stored


class Visibility(StrEnum):
    PUBLIC = "PUBLIC"
    PRIVATE = "PRIVATE"


class Terms(Stored, frozen=True, omit_defaults=True):
    """The options that belong to the table rather than to its game."""

    max_players: int
    visibility: Visibility
    rated: bool
    turn_seconds: int
    takeover: BotLevel | None = None  # of the bot that plays on for somebody who leaves
    allows_programs: bool = False  # third parties' bots
    seeded: bool = False  # by its host, who could know every draw


class Rematch(Stored, frozen=True):
    """A table that keeps its seats for the players of an earlier game."""

    of: str
    seats: dict[Color, PlayerId]


class MaterialPin(Stored, frozen=True):
    """The material that a game is played with. What `id` names may change; the hash fixes it."""

    id: str
    hash: str


class OrganizerKind(StrEnum):
    LESSON = "LESSON"
    TOURNAMENT = "TOURNAMENT"


class Organizer(Stored, frozen=True):
    """The lesson or tournament that has opened a table."""

    kind: OrganizerKind
    id: str


class RatedGame(Stored, frozen=True):
    pool: str
    players: dict[Color, PlayerId]


class FinishReason(StrEnum):
    PLAYED_OUT = "PLAYED_OUT"
    ONE_SEAT_LEFT = "ONE_SEAT_LEFT"
    ROUND_LIMIT = "ROUND_LIMIT"
    ENDED_BY_HOST = "ENDED_BY_HOST"


class AbortReason(StrEnum):
    DESERTED = "DESERTED"
    GAME_MASTER_LEFT = "GAME_MASTER_LEFT"
    IDLE = "IDLE"
    OPERATOR = "OPERATOR"
    MATERIAL_ERASED = "MATERIAL_ERASED"


class GameCreated(Event, Generic[OptionsT], frozen=True, omit_defaults=True):
    host: PlayerId | None
    terms: Terms
    options: OptionsT
    rules_version: int  # of the game's own rules
    commitment: str
    seed: bytes | None  # None only in a view
    material: MaterialPin | None = None
    rematch: Rematch | None = None
    organizer: Organizer | None = None


class RulesPinned(Event, frozen=True):
    """Follows `GameCreated` unless release 1 can play the game. Without it, the version is 1.

    Release 1 would ignore a new version or option, but it refuses an event that it does not know.
    """

    table_rules_version: int


class SeatTaken(Event, frozen=True, omit_defaults=True):
    color: Color
    player: PlayerId
    entropy_digest: str | None
    bot_level: BotLevel | None = None
    has_nickname: bool = False
    is_program: bool = False
    pupil: SeatedPupil | None = None  # `player` is then their device. Never in a view.

    @property
    def refers_to_typed_text(self) -> bool:
        return self.has_nickname


class SeatFreed(Event, frozen=True, omit_defaults=True):
    color: Color
    removed: bool = False  # by the host


class BotTookOver(Event, frozen=True):
    color: Color
    player: PlayerId
    level: BotLevel


class SeatMoved(Event, frozen=True):
    """A pupil plays on from another device."""

    color: Color
    player: PlayerId


class HostChanged(Event, frozen=True):
    host: PlayerId


class GameStarted(Event, Generic[OpeningT], frozen=True):
    opening: OpeningT | None  # None only in a view


class PlayerResigned(Event, frozen=True):
    color: Color


class TurnTimedOut(Event, frozen=True):
    color: Color


class ClockExtended(Event, frozen=True):
    """The players have back the time that an outage took."""

    deadline: datetime


class GamePaused(Event, frozen=True):
    pass


class GameResumed(Event, frozen=True):
    pass


class GameFinished(Event, frozen=True, omit_defaults=True):
    reason: FinishReason
    ranks: dict[Color, int]
    rated: RatedGame | None = None  # None unless the result counts


class GameAborted(Event, frozen=True):
    reason: AbortReason


# The events that change who sits where or how far the game is. Only these enter the feed.
MILESTONES: tuple[type[Event], ...] = (
    GameCreated,
    SeatTaken,
    SeatFreed,
    BotTookOver,
    SeatMoved,
    HostChanged,
    GameStarted,
    PlayerResigned,
    GameFinished,
    GameAborted,
)
EVENTS: tuple[type[Event], ...] = (
    *MILESTONES,
    RulesPinned,
    TurnTimedOut,
    ClockExtended,
    GamePaused,
    GameResumed,
)
# Looking a class up is far quicker than `isinstance` with each of a dozen.
_MILESTONE_TYPES, _EVENT_TYPES = frozenset(MILESTONES), frozenset(EVENTS)


def is_table_event(event: Event) -> bool:
    """Rather than one of a game's own."""
    return type(event) in _EVENT_TYPES


def has_milestone(events: Iterable[Event]) -> bool:
    return not _MILESTONE_TYPES.isdisjoint(map(type, events))


# The view `analytics.events` puts pseudonyms in the place of the players' ids that are here.
PUBLIC: dict[type[Struct], tuple[str, ...]] = {
    GameCreated: (
        "host",
        "terms",
        "options",
        "rules_version",
        "commitment",
        "seed",
        "material",
        "rematch",
    ),
    Terms: (
        "max_players",
        "visibility",
        "rated",
        "turn_seconds",
        "takeover",
        "allows_programs",
        "seeded",
    ),
    MaterialPin: ("id", "hash"),
    Rematch: ("of", "seats"),
    RulesPinned: ("table_rules_version",),
    SeatTaken: ("color", "player", "entropy_digest", "bot_level", "is_program"),
    SeatFreed: ("color", "removed"),
    BotTookOver: ("color", "player", "level"),
    SeatMoved: ("color",),
    HostChanged: ("host",),
    GameStarted: ("opening",),
    PlayerResigned: ("color",),
    TurnTimedOut: ("color",),
    ClockExtended: ("deadline",),
    GamePaused: (),
    GameResumed: (),
    GameFinished: ("reason", "ranks", "rated"),
    RatedGame: ("pool", "players"),
    GameAborted: ("reason",),
}
