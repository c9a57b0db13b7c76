"""What teachers and devices ask of a lesson. Each can be sent again, and is applied once."""

from collections.abc import Awaitable, Callable
from typing import Annotated

import strawberry

from api.context import Info
from api.schema.common.descriptions import argument, resolver
from api.schema.common.guards import signed_in
from api.schema.common.refusals import Refusal
from api.schema.lessons.choices import OpenLessonInput
from api.schema.lessons.lesson import Lesson
from api.schema.lessons.queries import InviteCode, LessonId
from domain import refusals
from domain.actors import PlayerId
from domain.lesson import commands as c
from services.lessons.log import NO_SUCH_LESSON
from services.runtime.rate_limits import COMMANDS, NEW_TABLES, RateLimit

LessonResult = Annotated[
    Lesson | Refusal, strawberry.union("LessonResult", description="The lesson as it now stands.")
]
PupilId = Annotated[strawberry.ID, argument("A pupil of the class.")]

_Run = Callable[[PlayerId], Awaitable[str | refusals.Refusal]]  # gives the lesson's id


@strawberry.type
class LessonMutations:
    @resolver
    async def open_lesson(
        self, info: Info, input: Annotated[OpenLessonInput, argument("The choices.")]
    ) -> LessonResult:
        """For a teacher. A class has one open lesson at most."""

        async def run(teacher: PlayerId) -> str | refusals.Refusal:
            opening = info.context.services.lessons.opening
            opened = await opening.open(teacher, input.to_command(), input.command_id)
            return opened if isinstance(opened, refusals.Refusal) else opened.history.stream_id

        return await _answer(info, run, NEW_TABLES)

    @resolver
    async def join_lesson(
        self,
        info: Info,
        invite_code: InviteCode,
        pupil_ids: Annotated[
            list[strawberry.ID], argument("One to four. They replace those picked before.")
        ],
    ) -> LessonResult:
        """Says which pupils are at this device. It then plays their seats with the ordinary
        commands.
        """

        async def run(device: PlayerId) -> str | refusals.Refusal:
            if (lesson_id := await info.context.opened_by(invite_code)) is None:
                return NO_SUCH_LESSON
            pick, is_bot = c.Pick(device, tuple(pupil_ids)), await info.context.is_bot()
            commands = info.context.services.lessons.commands
            return await commands.join(lesson_id, pick, is_bot=is_bot) or lesson_id

        return await _answer(info, run)

    @resolver
    async def regroup_lesson(
        self,
        info: Info,
        lesson_id: LessonId,
        groups: Annotated[
            list[list[int]], argument("For each table, the numbers of the devices that share it.")
        ],
        table_size: Annotated[int | None, argument("A new table size, from 2 to 4.")] = None,
    ) -> LessonResult:
        """For a teacher, before the start. Devices that are in no group are dealt as usual."""
        return await _direct(info, lesson_id, c.Regroup(tuple(map(tuple, groups)), table_size))

    @resolver
    async def start_lesson(self, info: Info, lesson_id: LessonId) -> LessonResult:
        """For a teacher: deals the pupils who are present to tables, and starts their games."""
        return await _direct(info, lesson_id, c.Start())

    @resolver
    async def pause_lesson(self, info: Info, lesson_id: LessonId) -> LessonResult:
        """For a teacher: pauses every table, and the lesson's length."""
        return await _direct(info, lesson_id, c.Pause())

    @resolver
    async def resume_lesson(self, info: Info, lesson_id: LessonId) -> LessonResult:
        """For a teacher: lets every table play on."""
        return await _direct(info, lesson_id, c.Resume())

    @resolver
    async def end_lesson(self, info: Info, lesson_id: LessonId) -> LessonResult:
        """For a teacher: ends it, and ranks each game as it stands."""
        return await _direct(info, lesson_id, c.End())

    @resolver
    async def lock_lesson(self, info: Info, lesson_id: LessonId) -> LessonResult:
        """For a teacher: stops its code from working, but for freed pupils."""
        return await _direct(info, lesson_id, c.Lock())

    @resolver
    async def unlock_lesson(self, info: Info, lesson_id: LessonId) -> LessonResult:
        """For a teacher: lets its code work again; once it has started, for ten minutes."""
        return await _direct(info, lesson_id, c.Unlock())

    @resolver
    async def free_pupil(self, info: Info, lesson_id: LessonId, pupil_id: PupilId) -> LessonResult:
        """For a teacher: takes a pupil from their device, if any. Any device may then pick them,
        even in a locked lesson, and they play on in the same seat.
        """
        return await _direct(info, lesson_id, c.Free(pupil_id))

    @resolver
    async def hand_seat_to_bot(
        self, info: Info, lesson_id: LessonId, pupil_id: PupilId
    ) -> LessonResult:
        """For a teacher, when a pupil has left the room: they become ABSENT, and a bot plays on in
        their seat. A game that is left with no pupil ends.
        """
        return await _direct(info, lesson_id, c.Dismiss(pupil_id))

    @resolver
    async def send_device_away(
        self,
        info: Info,
        lesson_id: LessonId,
        device: Annotated[int, argument("The device's number.")],
    ) -> LessonResult:
        """For a teacher: the device loses the lesson, and cannot join it again. Its pupils become
        FREED if they have a seat, and otherwise ABSENT.
        """
        return await _direct(info, lesson_id, c.SendAway(device))

    @resolver
    async def pass_turn(
        self,
        info: Info,
        lesson_id: LessonId,
        pupil_id: PupilId,
        expected_version: Annotated[
            int | None, argument("Nothing is done unless the pupil's game is at this version.")
        ] = None,
    ) -> LessonResult:
        """For a teacher: plays for the pupil as if their time had run out, and for any others whom
        the same card is waiting for.
        """

        async def run(teacher: PlayerId) -> str | refusals.Refusal:
            commands = info.context.services.lessons.commands
            return (
                await commands.pass_turn(teacher, lesson_id, pupil_id, expected_version)
                or lesson_id
            )

        return await _answer(info, run)


async def _direct(info: Info, lesson_id: str, command: c.TeacherCommand) -> LessonResult:
    async def run(teacher: PlayerId) -> str | refusals.Refusal:
        return (
            await info.context.services.lessons.commands.direct(teacher, lesson_id, command)
            or lesson_id
        )

    return await _answer(info, run)


async def _answer(info: Info, run: _Run, limit: RateLimit = COMMANDS) -> LessonResult:
    async def run_and_read(player: PlayerId) -> Lesson | refusals.Refusal:
        outcome = await run(player)
        if isinstance(outcome, refusals.Refusal):
            return outcome
        view = await info.context.services.lessons.queries.find(outcome, player)
        return Lesson.whole(info, view) if view else NO_SUCH_LESSON

    answer = await signed_in(info, limit, run_and_read)
    return answer if isinstance(answer, Lesson) else Refusal.of(answer)
