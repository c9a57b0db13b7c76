"""Finding a lesson, and following it."""

from collections.abc import AsyncGenerator
from typing import Annotated

import strawberry

from api.context import Info
from api.schema.common.descriptions import argument, resolver, subscription
from api.schema.common.presented import presented
from api.schema.lessons.lesson import Lesson

LessonId = Annotated[strawberry.ID, argument("The lesson.")]
InviteCode = Annotated[str, argument("The lesson's code.")]


@strawberry.type
class LessonQueries:
    @resolver
    async def lesson(self, info: Info, id: LessonId) -> Lesson | None:
        """Null unless the viewer teaches it, or is a device that has joined it."""
        view = await info.context.services.lessons.queries.find(id, await info.context.viewer())
        return Lesson.whole(info, view) if view else None

    @resolver
    async def lesson_invitation(self, info: Info, invite_code: InviteCode) -> Lesson | None:
        """The open lesson that has this code. While it is locked, null for a device that has not
        joined, unless a pupil is freed. Wrong codes are limited as a game's are.
        """
        context = info.context
        if (lesson_id := await context.opened_by(invite_code)) is None:
            return None
        view = await context.services.lessons.queries.invitation(lesson_id, await context.viewer())
        return Lesson.whole(info, view) if view else None

    @resolver
    async def my_lesson(self, info: Info) -> Lesson | None:
        """The open lesson that the viewer has joined as a device; the last, if several."""
        viewer = await info.context.viewer()
        view = await info.context.services.lessons.queries.joined_by(viewer) if viewer else None
        return Lesson.whole(info, view) if view else None

    @resolver
    async def lessons(
        self,
        info: Info,
        class_id: Annotated[strawberry.ID, argument("The class.")],
        first: Annotated[int, argument("How many to give, at most 50.")] = 10,
        before: Annotated[int | None, argument("Only those of a lower `number`.")] = None,
    ) -> list[Lesson]:
        """A class's lessons, newest first. Only its last can be open. Empty unless the viewer
        teaches it.
        """
        viewer, queries = await info.context.viewer(), info.context.services.lessons.queries
        views = await queries.of_class(class_id, viewer, first, before)
        return [Lesson.whole(info, view) for view in views]


@strawberry.type
class LessonSubscriptions:
    @subscription
    async def lesson_updates(self, info: Info, lesson_id: LessonId) -> AsyncGenerator[Lesson, None]:
        """The lesson at once, then whenever it changes. A teacher is also told of moves, at most
        twice a second. It completes once the lesson and its games have ended, and ends with an
        error if the viewer is sent away or no longer teaches the class.
        """
        updates = info.context.services.lessons.updates
        return presented(updates.updates(lesson_id, await info.context.viewer()), Lesson.of)
