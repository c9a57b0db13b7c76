"""Who has arrived, and at which device."""

from collections.abc import Iterable
from typing import Self

import strawberry

from api.schema.classes.answers import PupilAnswer
from api.schema.common.descriptions import described, publish_enum, resolver
from api.schema.common.pupils import Pupil
from domain.lesson.state import AttendanceStatus
from infra.stores import classes
from services.lessons.updates import LessonUpdate
from services.lessons.views import DeviceView, GroupView, LessonView

publish_enum(
    AttendanceStatus,
    "Where a pupil stands in a lesson.",
    {
        AttendanceStatus.ABSENT: "At no device. One may pick them, unless the lesson is locked.",
        AttendanceStatus.WAITING: "At a device, and waiting for a table.",
        AttendanceStatus.PLAYING: "At a device, and at a table.",
        AttendanceStatus.FREED: "At no device. One may pick them, even if the lesson is locked.",
    },
)


def present_pupils(view: LessonView, pupils: Iterable[classes.Pupil]) -> list[Pupil]:
    return [Pupil.of(pupil, for_teacher=view.teaches) for pupil in pupils]


@strawberry.type(description="One pupil's part in a lesson.")
class Attendance:
    update: strawberry.Private[LessonUpdate]
    pupil: Pupil = described("Who it is.")
    status: AttendanceStatus = described("Whether they are there, and playing.")
    device: int | None = described("For a teacher: the number of their device.")
    table: int | None = described("For a teacher: the running table at which they have a seat.")
    online: bool | None = described("For a teacher: whether their device has `lessonUpdates` open.")

    @classmethod
    def of(cls, update: LessonUpdate, pupil: classes.Pupil) -> Self:
        view = update.view
        return cls(
            update=update,
            pupil=Pupil.of(pupil, for_teacher=view.teaches),
            status=view.lesson.status_of(pupil.id),
            device=view.device_of(pupil.id),
            table=view.table_of(pupil.id),
            online=view.is_online(pupil.id),
        )

    @resolver
    async def last_answers(self) -> list[PupilAnswer]:
        """For a teacher: up to three from the pupil's last two games, newest first. Empty from five
        minutes after the lesson's end.
        """
        answers = await self.update.answers.of(self.update.view, self.pupil.id)
        return list(map(PupilAnswer.of, answers))


@strawberry.type(description="A device that has joined a lesson.")
class LessonDevice:
    number: int = described("From 1, in the order of arrival.")
    pupils: list[Pupil] = described("Those who are at it.")
    online: bool = described("Whether it has `lessonUpdates` open.")

    @classmethod
    def of(cls, view: LessonView, device: DeviceView) -> Self:
        pupils = present_pupils(view, device.pupils)
        return cls(number=device.number, pupils=pupils, online=device.is_online)


@strawberry.type(description="Pupils who will share a table when the lesson starts.")
class LessonGroup:
    devices: list[int] = described("The numbers of their devices.")
    pupils: list[Pupil] = described("In the order of their seats.")
    with_bot: bool = described("Whether a bot keeps them company.")

    @classmethod
    def of(cls, view: LessonView, group: GroupView) -> Self:
        pupils = present_pupils(view, group.pupils)
        return cls(devices=group.devices, pupils=pupils, with_bot=group.has_bot)
