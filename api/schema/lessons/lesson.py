"""A lesson, as the viewer may see it."""

import math
from collections.abc import Awaitable, Hashable
from datetime import datetime
from functools import cached_property
from typing import Self

import strawberry

from api.context import Info
from api.schema.common.descriptions import loaded, publish_enum, resolver
from api.schema.common.pupils import Pupil
from api.schema.lessons.attendance import Attendance, LessonDevice, LessonGroup, present_pupils
from api.schema.lessons.choices import LessonChoices
from api.schema.lessons.tables import CardToPerform, LessonTable
from api.schema.play.game import Game
from api.schema.play.lookahead import detail_at
from domain.lesson import state
from domain.lesson.state import LessonStatus
from services.lessons.updates import LessonUpdate
from services.lessons.views import LessonView

publish_enum(
    LessonStatus,
    "How far a lesson has come.",
    {
        LessonStatus.GATHERING: "Devices are joining, and no table is dealt yet.",
        LessonStatus.PLAYING: "Its tables are playing.",
        LessonStatus.PAUSED: "Its tables and its length stand still.",
        LessonStatus.ENDED: "Its games are ranked as they stood, and its code no longer works.",
    },
)


@strawberry.type(description="One sitting of a class, at as many tables as it needs.")
class Lesson:
    update: strawberry.Private[LessonUpdate]
    view: strawberry.Private[LessonView]
    lesson: strawberry.Private[state.Lesson]

    @classmethod
    def of(cls, update: LessonUpdate) -> Self:
        return cls(update=update, view=update.view, lesson=update.view.lesson)

    @classmethod
    def whole(cls, info: Info, view: LessonView) -> Self:
        return cls.of(LessonUpdate.whole(view, info.context.services.classes.answers))

    @cached_property
    def identity(self) -> Hashable:
        """No two subscribers share an answer."""
        return object()

    @resolver
    def id(self) -> strawberry.ID:
        """Opaque, and never changes."""
        return strawberry.ID(self.view.id)

    @resolver
    def class_id(self) -> strawberry.ID:
        """Its class."""
        return strawberry.ID(self.lesson.class_id)

    @resolver
    def class_name(self) -> str | None:
        """Null once the viewer may not name the pupils."""
        return self.view.class_name

    @resolver
    def number(self) -> int:
        """From 1, among the lessons of its class."""
        return self.view.number

    @resolver
    def status(self) -> LessonStatus:
        """How far it has come."""
        return self.lesson.status

    @resolver
    def viewer_teaches(self) -> bool:
        """Whether the viewer is one of the class's teachers."""
        return self.view.teaches

    @loaded(str | None)
    def invite_code(self, info: Info) -> Awaitable[str | None] | str | None:
        """What a device gives to join. Null once the lesson has ended."""
        if self.lesson.has_ended:
            return None
        key = (self.view.id, self.lesson.opened_at)
        known = info.context.services.lobby.invites.known_code(key)
        return known or info.context.loaders.invite_codes.load(key)

    @resolver
    def locked(self) -> bool:
        """Whether only freed pupils can be picked."""
        return self.lesson.is_locked

    @resolver
    def locks_at(self) -> datetime | None:
        """Ten minutes after the start, or after it was unlocked since."""
        return self.lesson.locks_at

    @resolver
    def choices(self) -> LessonChoices:
        """What the teacher chose."""
        return LessonChoices.of(self.lesson)

    @resolver
    def opened_at(self) -> datetime:
        """When it was opened."""
        return self.lesson.opened_at

    @resolver
    def started_at(self) -> datetime | None:
        """When its first tables were dealt."""
        return self.lesson.started_at

    @resolver
    def ended_at(self) -> datetime | None:
        """When it ended."""
        return self.lesson.ended_at

    @resolver
    def ends_at(self) -> datetime | None:
        """When its length is up. Null unless it has one, and is PLAYING."""
        return self.lesson.ends_at

    @resolver
    def seconds_left(self, info: Info) -> int | None:
        """Of its length, as of this answer. Null if it has none, or has ended."""
        lesson, now = self.lesson, info.context.services.runtime.clock.now()
        left = lesson.ends_at - now if lesson.ends_at else lesson.time_left
        return None if left is None else max(0, math.ceil(left.total_seconds()))

    @resolver
    def pupils(self) -> list[Pupil]:
        """The whole class. While the lesson is locked, a device that has not joined gets only the
        freed pupils. From five minutes after the end, a device gets none.
        """
        return present_pupils(self.view, self.view.pupils.values())

    @resolver
    def my_pupils(self) -> list[Pupil]:
        """Those of `pupils` who are at the viewer's device."""
        return present_pupils(self.view, self.view.my_pupils)

    @resolver
    def attendance(self) -> list[Attendance]:
        """One for each of `pupils`."""
        return [Attendance.of(self.update, pupil) for pupil in self.view.pupils.values()]

    @resolver
    def devices(self) -> list[LessonDevice]:
        """For a teacher: those that have joined, and were not sent away."""
        return [LessonDevice.of(self.view, device) for device in self.view.devices]

    @resolver
    def groups(self) -> list[LessonGroup]:
        """For a teacher, before the start: the tables that it would deal now."""
        return [LessonGroup.of(self.view, group) for group in self.view.groups]

    @resolver
    def tables(self) -> list[LessonTable]:
        """Those that are running, and a finished one until its pupils have their next. A device
        gets its own. Empty from five minutes after the end.
        """
        return [LessonTable(view=self.view, table=table) for table in self.view.tables]

    @resolver
    def changed_tables(self) -> list[LessonTable]:
        """For a teacher: those of `tables` that are new, or have moved, since the last update of
        this subscription. What is selected here is not sent again for the others.
        """
        changed = self.update.changed_tables if self.view.teaches else []
        return [LessonTable(view=self.view, table=table) for table in changed]

    @resolver
    def cards_to_perform(self) -> list[CardToPerform]:
        """For a teacher: the queue, oldest first. A paused table has none in it."""
        return CardToPerform.all_of(self.view) if self.view.teaches else []

    @resolver
    async def games(self, info: Info) -> list[Game]:
        """All of them for a teacher, and its own for a device. Newest first."""
        views = await info.context.services.lessons.queries.games(self.view, detail_at(info))
        return [Game(view=view) for view in views]
