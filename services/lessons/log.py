"""Reads lessons' streams, and commits to them."""

from collections.abc import Awaitable, Callable

from domain.actors import Actor, Matchmaker
from domain.lesson.commands import Command
from domain.lesson.decide import decide
from domain.lesson.state import Lesson
from domain.refusals import Refusal, RefusalCode
from domain.table.events import Organizer, OrganizerKind
from infra.postgres.clock import DatabaseClock
from projections.commits import Commit
from projections.history import History
from services.moderation.actions import known_refusal
from services.runtime.ids import is_id
from services.streams.committer import Committed, Decision
from services.streams.wiring import Streams

NO_SUCH_LESSON = Refusal(
    RefusalCode.NOT_FOUND,
    "NO_SUCH_LESSON",
    "There is no such lesson, or you are not in it. Check its code with the teacher.",
)

Check = Callable[[], Awaitable[Refusal | None]]


def organizer_of(lesson_id: str) -> Organizer:
    return Organizer(OrganizerKind.LESSON, lesson_id)


class LessonLog:
    def __init__(self, streams: Streams[Lesson], clock: DatabaseClock) -> None:
        self.histories, _, self.committer = streams
        self._clock = clock

    async def read(self, lesson_id: str) -> Lesson | None:
        history = await self.histories.read(lesson_id) if is_id(lesson_id) else None
        return history.state if history and history.steps else None

    async def read_each(self, lesson_ids: list[str]) -> dict[str, Lesson]:
        """Without those that are not in the log, or that need a later release."""
        histories = await self.histories.read_each(lesson_ids) if lesson_ids else []
        return {
            it.stream_id: it.state for it in histories if it.steps and not it.needs_later_release
        }

    async def send(
        self, lesson_id: str, command: Command, actor: Actor, before_append: Check | None = None
    ) -> Committed[Lesson] | Refusal:
        """`before_append` runs only if the rules accept the command, and it changes something."""

        async def decider(history: History[Lesson]) -> Decision | Commit | Refusal:
            if not history.steps:
                return NO_SUCH_LESSON
            events = decide(history.state, command, self._clock.now())
            if isinstance(events, Refusal):
                return events
            if not events:
                return history.steps[-1].commit
            refusal = await before_append() if before_append else None
            return refusal or Decision(actor, events)

        return await self.committer.commit(lesson_id, decider)

    async def send_as_server(self, lesson_id: str, command: Command) -> None:
        """Raises if the outcome is unknown, so that the caller's work is tried again."""
        outcome = await self.send(lesson_id, command, Matchmaker())
        if isinstance(outcome, Refusal):
            known_refusal(outcome)
