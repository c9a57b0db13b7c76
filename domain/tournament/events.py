"""What can happen to a tournament. No event holds a name, a nickname or a block."""

from datetime import datetime
from enum import StrEnum
from typing import TYPE_CHECKING

from domain.actors import BotLevel, PlayerId
from domain.game import Event, Stored
from domain.table.events import MaterialPin, Terms

if TYPE_CHECKING:
    from domain.game import Options as AnyOptions
else:
    from domain.encoding import AnyOptions  # the union of every game's, for the decoder


class Format(StrEnum):
    ROUNDS = "ROUNDS"
    ARENA = "ARENA"


class Repeat(StrEnum):
    DAILY = "DAILY"
    WEEKLY = "WEEKLY"


class Series(Stored, frozen=True):
    repeat: Repeat
    time_zone: str
    first_start: datetime  # every start has its local time of day
    cancelled_in_a_row: int = 0  # just before this one


class Plan(Stored, frozen=True, omit_defaults=True):
    """The options that belong to the tournament rather than to its tables."""

    format: Format
    rounds: int | None = None
    minutes: int | None = None
    break_seconds: int = 0
    starts_at: datetime | None = None
    series: Series | None = None


class TournamentCreated(Event, frozen=True):
    host: PlayerId
    plan: Plan
    options: AnyOptions
    terms: Terms  # of a full table
    material: MaterialPin | None


class EntrantJoined(Event, frozen=True, omit_defaults=True):
    player: PlayerId
    bot_level: BotLevel | None = None


class EntrantLeft(Event, frozen=True):
    player: PlayerId


class EntrantReturned(Event, frozen=True, omit_defaults=True):
    player: PlayerId
    has_lost_seat: bool = False  # for missed turns, in a game that is still running


class EntrantRemoved(Event, frozen=True):
    """By the host, for good."""

    player: PlayerId


class EntrantDropped(Event, frozen=True):
    """Their account is banned or erased."""

    player: PlayerId


class TournamentStarted(Event, frozen=True):
    pass


class TournamentCancelled(Event, frozen=True):
    pass


class Pairing(Stored, frozen=True):
    game_id: str
    players: tuple[PlayerId, ...]  # seated clockwise from RED


class TablesPaired(Event, frozen=True, omit_defaults=True):
    """A whole round, or an arena's next games. Tables are indexed from 0, across all rounds."""

    tables: tuple[Pairing, ...]
    round: int | None = None
    byes: tuple[PlayerId, ...] = ()


class TablesOpened(Event, frozen=True):
    count: int  # since the start


class GameScored(Event, frozen=True, omit_defaults=True):
    """Seats are given by their place in the pairing."""

    table: int
    points: tuple[int, ...] | None  # None if the game was aborted
    timed_out: tuple[int, ...] = ()
    resigned_early: tuple[int, ...] = ()


class WaitBegan(Event, frozen=True):
    """A round is due, and fewer than two entrants are in."""


class EndCalled(Event, frozen=True):
    """Nobody is paired any more, and the running games are to end as they stand."""


class Standing(Stored, frozen=True):
    player: PlayerId
    rank: int
    points: int
    tie_break: float
    played: int
    byes: int


class TournamentFinished(Event, frozen=True):
    standings: tuple[Standing, ...]


class RepeatStopped(Event, frozen=True):
    pass


class NextOpened(Event, frozen=True):
    """The next tournament of its series."""

    id: str


AnyEvent = (
    TournamentCreated
    | EntrantJoined
    | EntrantLeft
    | EntrantReturned
    | EntrantRemoved
    | EntrantDropped
    | TournamentStarted
    | TournamentCancelled
    | TablesPaired
    | TablesOpened
    | GameScored
    | WaitBegan
    | EndCalled
    | TournamentFinished
    | RepeatStopped
    | NextOpened
)
