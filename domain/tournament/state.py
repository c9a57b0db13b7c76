"""A tournament as its events leave it. Entrants and tables refer to each other by index."""

from datetime import datetime, timedelta
from enum import Enum, StrEnum, auto

from msgspec import Struct

from domain.actors import BotLevel, PlayerId
from domain.registry import game_of
from domain.table.events import Visibility
from domain.table.organized import AnySetup
from domain.table.state import Table
from domain.tournament.events import Format, Plan
from domain.tournament.vector import Vector

MIN_ENTRANTS = 2


class Status(StrEnum):
    OPEN = "OPEN"
    RUNNING = "RUNNING"
    FINISHED = "FINISHED"
    CANCELLED = "CANCELLED"


class Attendance(Enum):
    IN = auto()
    WITHDRAWN = auto()  # before the start
    STEPPED_OUT = auto()
    TIMED_OUT = auto()
    DROPPED = auto()
    REMOVED = auto()


class Entrant(Struct, frozen=True, kw_only=True, gc=False):
    index: int
    player: PlayerId
    bot_level: BotLevel | None
    attendance: Attendance = Attendance.IN
    returns: int = 0
    points: int = 0
    played: int = 0
    bye_rounds: tuple[int, ...] = ()
    tables: Vector[int] = Vector()
    rivals: Vector[int] = Vector()  # once for each game that counted
    table: int | None = None  # while its game runs
    is_back: bool = False  # since losing their seat at that table
    free_since: datetime  # in the future during a penalty
    early_resignations: int = 0

    @property
    def is_in(self) -> bool:
        return self.attendance is Attendance.IN

    @property
    def is_free(self) -> bool:
        return self.attendance is Attendance.IN and self.table is None

    @property
    def is_member(self) -> bool:
        return self.attendance in (Attendance.IN, Attendance.STEPPED_OUT, Attendance.TIMED_OUT)

    @property
    def is_listed(self) -> bool:
        """In the standings."""
        return self.is_member or bool(self.tables or self.bye_rounds)


class PairedTable(Struct, frozen=True, gc=False):
    index: int
    round: int | None
    game_id: str
    entrants: tuple[int, ...]
    ended_at: datetime | None = None
    points: tuple[int, ...] | None = None

    @property
    def is_playing(self) -> bool:
        return self.ended_at is None


class Tournament(Struct, frozen=True, kw_only=True, gc=False):
    host: PlayerId
    plan: Plan
    setup: AnySetup
    created_at: datetime
    status: Status = Status.OPEN
    started_at: datetime | None = None
    ended_at: datetime | None = None
    entrants: Vector[Entrant] = Vector()
    tables: Vector[PairedTable] = Vector()
    tables_opened: int = 0
    tables_playing: int = 0
    round: int = 0
    first_table_of_round: int = 0
    paired_at: datetime | None = None
    idle_since: datetime | None = None  # when the last running game ended
    waiting_since: datetime | None = None  # for more entrants
    is_ending: bool = False
    repeats: bool = False
    next_id: str | None = None

    @property
    def is_arena(self) -> bool:
        return self.plan.format is Format.ARENA

    @property
    def is_public(self) -> bool:
        return self.setup.terms.visibility is Visibility.PUBLIC

    @property
    def is_for_bots(self) -> bool:
        return self.setup.terms.allows_programs

    @property
    def has_ended(self) -> bool:
        return self.status in (Status.FINISHED, Status.CANCELLED)

    @property
    def table_sizes(self) -> range:
        return range(game_of(self.setup.options).min_seats, self.setup.terms.max_players + 1)

    @property
    def empty_table(self) -> Table:
        """What any of its tables has before it is seated, for showing the options."""
        options = self.setup.options
        return Table(
            version=0,
            terms=self.setup.terms,
            options=options,
            rules_version=max(game_of(options).rules),
            material=self.setup.material,
            commitment="",
            seed=None,
            host=None,
        )

    @property
    def ends_at(self) -> datetime | None:
        if self.started_at is None or self.plan.minutes is None:
            return None
        return self.started_at + timedelta(minutes=self.plan.minutes)

    @property
    def owes_next(self) -> bool:
        """Whether the next of its series has yet to be opened."""
        return self.repeats and self.status is not Status.OPEN and self.next_id is None

    @property
    def still_in(self) -> list[Entrant]:
        return [entrant for entrant in self.entrants if entrant.is_in]

    @property
    def running_tables(self) -> list[PairedTable]:
        indexes = {entrant.table for entrant in self.entrants if entrant.table is not None}
        return [self.tables[index] for index in sorted(indexes)]

    def entrant(self, player: str | None) -> Entrant | None:
        return next((entrant for entrant in self.entrants if entrant.player == player), None)
