"""A table as its events leave it.

States and events are immutable and hold no cycle. Many are kept, so they are `gc=False`.
"""

from collections.abc import Hashable
from datetime import datetime
from enum import StrEnum

from msgspec import Struct

from domain.actors import BotLevel, PlayerId
from domain.colors import Color, clockwise
from domain.descriptor import AnyRules, Game
from domain.dice import Dice
from domain.game import Kit, Options, Party, Play, SeatedPupil
from domain.registry import game_of
from domain.table.events import (
    AbortReason,
    FinishReason,
    MaterialPin,
    Organizer,
    OrganizerKind,
    Rematch,
    Terms,
    Visibility,
)
from domain.table.versions import TABLE_RULES, TableRules


class Status(StrEnum):
    OPEN = "OPEN"
    PLAYING = "PLAYING"
    FINISHED = "FINISHED"
    ABORTED = "ABORTED"


class Seat(Struct, frozen=True):
    color: Color
    player: PlayerId
    entropy_digest: str | None
    bot_level: BotLevel | None = None
    nickname_version: int | None = None  # of the event whose command holds the nickname, if any
    is_program: bool = False  # a third party's bot, which sends its own commands
    pupil: str | None = None  # their id, while a pupil plays it

    @property
    def is_bot(self) -> bool:
        return self.is_program or self.bot_level is not None


class Timing(Struct, frozen=True, kw_only=True, gc=False):
    """What follows from when commands came, and from whom, rather than from their events."""

    last_command_at: datetime
    span: Hashable = None  # what the running clock covers
    deadline: datetime | None = None
    clock_set_at: datetime | None = None
    last_own_round: dict[Color, int | None] = {}  # for each seat that has made a move of its own
    missed_rounds: dict[Color, frozenset[int]] = {}  # since the seat's last move of its own


class Table(Struct, frozen=True, kw_only=True, gc=False):
    version: int
    terms: Terms
    options: Options
    rules_version: int
    table_rules_version: int = 1
    material: MaterialPin | None
    commitment: str
    seed: bytes | None  # None only in a view
    host: PlayerId | None
    rematch: Rematch | None = None
    organizer: Organizer | None = None
    pupils: dict[Color, SeatedPupil] | None = None  # as first seated. A view may leave them out.
    status: Status = Status.OPEN
    is_paused: bool = False
    pauses: int = 0
    seats: tuple[Seat, ...] = ()  # in the order taken
    resigned: tuple[Color, ...] = ()  # earliest first
    removed: frozenset[PlayerId] = frozenset()
    play: Play | None = None
    timing: Timing | None = None
    ranks: dict[Color, int] = {}
    finish_reason: FinishReason | None = None
    abort_reason: AbortReason | None = None

    @property
    def game(self) -> Game:
        return game_of(self.options)

    @property
    def rules(self) -> AnyRules:
        """The version of its game's rules that this table pinned when it opened."""
        return game_of(self.options).rules[self.rules_version]

    @property
    def table_rules(self) -> TableRules:
        return TABLE_RULES[self.table_rules_version]

    @property
    def dice(self) -> Dice:
        assert self.seed is not None, "a view cannot draw"
        digests = tuple(seat.entropy_digest for seat in self.seats if seat.entropy_digest)
        return Dice(self.seed, digests)

    @property
    def is_public(self) -> bool:
        return self.terms.visibility is Visibility.PUBLIC

    @property
    def is_in_lesson(self) -> bool:
        return self.organizer is not None and self.organizer.kind is OrganizerKind.LESSON

    @property
    def is_counted(self) -> bool:
        """In statistics and players' records."""
        return not (self.terms.seeded or self.is_in_lesson)

    @property
    def is_joinable(self) -> bool:
        """By a stranger."""
        has_room = len(self.seats) < self.terms.max_players
        return self.is_public and self.status is Status.OPEN and has_room and not self.rematch

    @property
    def has_ended(self) -> bool:
        return self.status in (Status.FINISHED, Status.ABORTED)

    @property
    def colors(self) -> tuple[Color, ...]:
        return clockwise([seat.color for seat in self.seats])

    @property
    def staying(self) -> tuple[Seat, ...]:
        return tuple(seat for seat in self.seats if seat.color not in self.resigned)

    @property
    def waiting_for(self) -> tuple[Color, ...]:
        if self.status is not Status.PLAYING or self.is_paused:
            return ()
        return self.rules.waiting_for(self.play)

    @property
    def deadline(self) -> datetime | None:
        return self.timing.deadline if self.timing else None

    @property
    def members(self) -> frozenset[PlayerId]:
        return frozenset(filter(None, [self.host, *(seat.player for seat in self.seats)]))

    def kit(self, material: object) -> Kit[object]:
        return Kit(self.dice, material, self.pupils or {})

    def seat(self, color: Color) -> Seat:
        for seat in self.seats:
            if seat.color == color:
                return seat
        raise KeyError(color)

    def colors_of(self, player: PlayerId | None) -> tuple[Color, ...]:
        return clockwise([seat.color for seat in self.seats if seat.player == player])

    def party_of(self, player: PlayerId | None) -> Party:
        colors = frozenset([seat.color for seat in self.seats if seat.player == player])
        is_host = player is not None and player == self.host
        return Party(colors, is_game_master=is_host and self.options.has_game_master)

    def has_member(self, player: PlayerId | None) -> bool:
        if player is None:
            return False
        return player == self.host or player in [seat.player for seat in self.seats]

    def is_open_to(self, player: PlayerId | None) -> bool:
        """Whether they may see it without its invite code."""
        return self.is_public or self.has_member(player)
