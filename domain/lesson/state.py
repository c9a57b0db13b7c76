"""A lesson as its events leave it."""

from datetime import datetime, timedelta
from enum import StrEnum

from msgspec import Struct

from domain.actors import PlayerId
from domain.descriptor import Game
from domain.lesson.events import Choices
from domain.lesson.limits import NAMES_OUTLAST_END
from domain.registry import game_of
from domain.table.organized import AnySetup


class LessonStatus(StrEnum):
    GATHERING = "GATHERING"
    PLAYING = "PLAYING"
    PAUSED = "PAUSED"
    ENDED = "ENDED"


class AttendanceStatus(StrEnum):
    ABSENT = "ABSENT"
    WAITING = "WAITING"
    PLAYING = "PLAYING"
    FREED = "FREED"


class Device(Struct, frozen=True):
    number: int  # from 1, in the order of arrival
    picks: int = 0
    is_sent_away: bool = False


class Wait(Struct, frozen=True):
    since: datetime
    follows_game: bool = False


class DealtSeat(Struct, frozen=True):
    pupil: str
    device: PlayerId | None  # None while the pupil is freed, or once they have left
    has_left: bool = False


class DealtTable(Struct, frozen=True):
    """What the lesson wants of a table. The game's own stream follows."""

    number: int  # from 1
    seats: tuple[DealtSeat, ...]  # clockwise from RED, without bots
    has_ended: bool = False


class Unchecked(Struct, frozen=True):
    """A decision that some table may not have followed yet."""

    since: datetime  # the latest such decision
    # Otherwise a table that a teacher has paused by itself is left paused.
    includes_pause: bool


class Lesson(Struct, frozen=True, kw_only=True):
    version: int = 0
    class_id: str
    host: PlayerId
    setup: AnySetup
    choices: Choices
    status: LessonStatus = LessonStatus.GATHERING
    opened_at: datetime
    started_at: datetime | None = None
    ended_at: datetime | None = None
    ends_at: datetime | None = None  # while its length is running
    time_left: timedelta | None = None  # of its length, when that last stood still
    is_locked: bool = False
    locks_at: datetime | None = None
    devices: dict[PlayerId, Device] = {}
    groups: tuple[tuple[int, ...], ...] = ()  # the teacher's, by devices' numbers
    tables: tuple[DealtTable, ...] = ()
    unchecked: Unchecked | None = None
    # These are by pupil. One who is present is either waiting or seated.
    present: dict[str, PlayerId] = {}
    freed: frozenset[str] = frozenset()
    waiting: dict[str, Wait] = {}  # longest first
    seated: dict[str, int] = {}  # at a table that is running
    last_tables: dict[str, tuple[int, ...]] = {}  # up to two, newest first

    @property
    def game(self) -> Game:
        return game_of(self.setup.options)

    @property
    def has_ended(self) -> bool:
        return self.status is LessonStatus.ENDED

    @property
    def running_tables(self) -> list[DealtTable]:
        return [table for table in self.tables if not table.has_ended]

    def has_device(self, player: PlayerId | None) -> bool:
        return player in self.devices and not self.has_sent_away(player)

    def has_sent_away(self, player: PlayerId | None) -> bool:
        device = self.devices.get(player) if player else None
        return device is not None and device.is_sent_away

    def device_numbered(self, number: int) -> PlayerId | None:
        return next((id_ for id_, each in self.devices.items() if each.number == number), None)

    def pupils_at(self, device: PlayerId | None) -> list[str]:
        return [pupil for pupil, at in self.present.items() if at == device]

    def status_of(self, pupil: str) -> AttendanceStatus:
        if pupil in self.freed:
            return AttendanceStatus.FREED
        if pupil in self.seated:
            return AttendanceStatus.PLAYING
        return AttendanceStatus.WAITING if pupil in self.present else AttendanceStatus.ABSENT

    def is_recent(self, now: datetime) -> bool:
        """Whether its devices may still see names (C3)."""
        return self.ended_at is None or now < self.ended_at + NAMES_OUTLAST_END
