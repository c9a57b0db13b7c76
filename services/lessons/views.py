"""A lesson as one person may see it (C3). The API is given nothing else of a lesson."""

from collections.abc import Hashable, Iterable
from datetime import datetime
from enum import Enum, auto
from functools import cached_property
from typing import NamedTuple, Self

from domain.actors import PlayerId
from domain.colors import Color
from domain.lesson.dealing import first_deal
from domain.lesson.state import LessonStatus
from domain.table.state import Table
from infra.stores.classes import Pupil
from projections.history import History
from services.lessons.snapshots import Games, LessonSnapshot
from services.play.views import GameView


class Audience(Enum):
    TEACHER = auto()
    DEVICE = auto()
    CODE_HOLDER = auto()  # has not joined


class DeviceView(NamedTuple):
    number: int
    pupils: list[Pupil]
    is_online: bool


class GroupView(NamedTuple):
    devices: list[int]
    pupils: list[Pupil]
    has_bot: bool


class TableView:
    def __init__(self, number: int, history: History[Table], player: PlayerId | None) -> None:
        self.number = number
        self.game = GameView(history, player)
        self._steps = history.steps
        self._length = len(history.steps)

    @property
    def performers(self) -> list[Color]:
        """The pupils' seats that wait for a teacher's verdict."""
        table = self.game.table
        return [color for color in table.rules.performers(table.play) if table.seat(color).pupil]

    @cached_property
    def waiting_since(self) -> datetime | None:
        """When the turn or the card began, or play was last resumed."""
        steps, first = self._steps, self._length - 1
        table = steps[first].state
        if table.has_ended or table.is_paused:
            return None
        span = table.rules.timed_span(table.play)
        while first and not (before := steps[first - 1].state).is_paused:
            if before.rules.timed_span(before.play) != span:
                break
            first -= 1
        return steps[first].commit.at


class LessonView:
    def __init__(
        self, snapshot: LessonSnapshot, player: PlayerId | None, audience: Audience
    ) -> None:
        self._snapshot = snapshot
        self._player = player
        self._audience = audience
        self.id, self.number, self.lesson = snapshot.id, snapshot.number, snapshot.lesson
        self.teaches = audience is Audience.TEACHER
        # Whom the games take the viewer for. Every teacher acts as their host (C9).
        self.member = self.lesson.host if self.teaches else player
        self.tables = [TableView(n, snapshot.games[n], self.member) for n in self._shown_tables()]

    @classmethod
    def of(
        cls, snapshot: LessonSnapshot, player: PlayerId | None, *, has_code: bool = False
    ) -> Self | None:
        lesson = snapshot.lesson
        if player in snapshot.school_class.teachers:
            return cls(snapshot, player, Audience.TEACHER)
        if lesson.has_device(player):
            return cls(snapshot, player, Audience.DEVICE)
        is_closed = lesson.has_ended or (lesson.is_locked and not lesson.freed)
        if has_code and not (is_closed or lesson.has_sent_away(player)):
            return cls(snapshot, player, Audience.CODE_HOLDER)
        return None

    @property
    def class_name(self) -> str | None:
        return self._snapshot.school_class.name if self.pupils or self.teaches else None

    @cached_property
    def pupils(self) -> dict[str, Pupil]:
        """By id. Those whom the viewer may name."""
        everybody, lesson = self._snapshot.pupils, self.lesson
        if self._audience is Audience.CODE_HOLDER and lesson.is_locked:
            return {id_: pupil for id_, pupil in everybody.items() if id_ in lesson.freed}
        return everybody if self.teaches or self._snapshot.is_recent else {}

    @property
    def my_pupils(self) -> list[Pupil]:
        return self._named(self.lesson.pupils_at(self._player))

    @property
    def has_games(self) -> bool:
        return self._audience is not Audience.CODE_HOLDER

    @property
    def device_key(self) -> Hashable:
        """Changes when a device must be told. What happens at other tables plays no part."""
        lesson, own = self.lesson, self.lesson.pupils_at(self._player)
        return (
            (lesson.status, lesson.is_locked, lesson.locks_at, lesson.ends_at, lesson.choices),
            (self.class_name, tuple((it.id, it.name, it.picture) for it in self.pupils.values())),
            (frozenset(lesson.present), lesson.freed),
            tuple((pupil, lesson.status_of(pupil)) for pupil in own),
            tuple((it.number, it.game.table.seats, it.game.table.status) for it in self.tables),
        )

    # The rest is empty for all but a teacher.

    @property
    def recent_games(self) -> Games:
        return self._snapshot.games if self.teaches else {}

    def device_of(self, pupil: str) -> int | None:
        device = self.lesson.present.get(pupil) if self.teaches else None
        return self.lesson.devices[device].number if device else None

    def table_of(self, pupil: str) -> int | None:
        return self.lesson.seated.get(pupil) if self.teaches else None

    def is_online(self, pupil: str) -> bool | None:
        return self.lesson.present.get(pupil) in self._snapshot.online if self.teaches else None

    @property
    def devices(self) -> list[DeviceView]:
        lesson, online = self.lesson, self._snapshot.online
        return [
            DeviceView(device.number, self._named(lesson.pupils_at(id_)), id_ in online)
            for id_, device in lesson.devices.items()
            if self.teaches and not device.is_sent_away
        ]

    @property
    def groups(self) -> list[GroupView]:
        if not (self.teaches and self.lesson.status is LessonStatus.GATHERING):
            return []
        return [
            GroupView(
                devices=list(dict.fromkeys(filter(None, map(self.device_of, group)))),
                pupils=self._named(group),
                has_bot=len(group) < self.lesson.game.min_seats,
            )
            for group in first_deal(self.lesson)
        ]

    def _named(self, ids: Iterable[str]) -> list[Pupil]:
        return [self.pupils[id_] for id_ in ids if id_ in self.pupils]

    def _shown_tables(self) -> list[int]:
        """A pupil's last table stays until the viewer can open their next."""
        lesson = self.lesson
        games = {n for n, it in self._snapshot.games.items() if it.state.has_member(self.member)}
        pupils = lesson.present if self.teaches else lesson.pupils_at(self._player)
        latest = (
            next((n for n in lesson.last_tables.get(it, ()) if n in games), 0) for it in pupils
        )
        running = {table.number for table in lesson.running_tables if self.teaches}
        return sorted(games & {*latest, *running})
