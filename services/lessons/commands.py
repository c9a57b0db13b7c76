"""What teachers and devices ask of a lesson. These are the checks that need the class."""

from contextlib import suppress

from domain.actors import Person, PlayerId
from domain.colors import CLOCKWISE
from domain.lesson.commands import Dismiss, Free, Pick, Start, TeacherCommand
from domain.lesson.decide import LESSON_ENDED
from domain.lesson.state import Lesson, LessonStatus
from domain.refusals import Refusal
from domain.table.organized import PassTurn
from infra.errors import Unavailable
from infra.postgres.clock import DatabaseClock
from infra.stores.lessons import LessonStore
from services.classes.directory import NO_SUCH_PUPIL, Directory
from services.lessons.log import NO_SUCH_LESSON, LessonLog
from services.lessons.tables import LessonTables
from services.lobby.organized_tables import OrganizedTables
from services.site.state import Site
from services.streams.committer import Committed

_TEACHERS_ONLY = Refusal.not_allowed(
    "LESSON_TEACHERS_ONLY", "Only a teacher of the class can do that. Ask one."
)
_TEACHER_CANNOT_JOIN = Refusal.not_allowed(
    "TEACHER_CANNOT_JOIN",
    "This device is signed in as a teacher of the class. Sign out before pupils use it.",
)
_NO_BOTS = Refusal.not_allowed("LESSON_TAKES_NO_BOT", "A bot cannot join a lesson. Join a game.")
_NOT_PLAYING = Refusal.wrong_phase(
    "PUPIL_NOT_PLAYING", "That pupil is at no table. Wait until they are dealt to one."
)


class LessonCommands:
    """Each gives None once it is done."""

    def __init__(
        self,
        log: LessonLog,
        store: LessonStore,
        directory: Directory,
        tables: LessonTables,
        organized: OrganizedTables,
        site: Site,
        clock: DatabaseClock,
    ) -> None:
        self._log = log
        self._store = store
        self._directory = directory
        self._tables = tables
        self._organized = organized
        self._site = site
        self._clock = clock

    async def join(self, lesson_id: str, pick: Pick, *, is_bot: bool) -> Refusal | None:
        """For a device that has given the lesson's code."""
        lesson = await self._log.read(lesson_id)
        school_class = await self._directory.get(lesson.class_id) if lesson else None
        if school_class is None:
            return NO_SUCH_LESSON
        if is_bot or pick.device in school_class.teachers:
            return _NO_BOTS if is_bot else _TEACHER_CANNOT_JOIN

        async def admit() -> Refusal | None:
            if refusal := await self._check_pupils(school_class.id, *pick.pupils):
                return refusal
            await self._store.note_device(pick.device, lesson_id, self._clock.now())
            return None

        return await self._finish(await self._log.send(lesson_id, pick, Person(pick.device), admit))

    async def direct(
        self, teacher: PlayerId, lesson_id: str, command: TeacherCommand
    ) -> Refusal | None:
        lesson = await self._taught(lesson_id, teacher)
        if isinstance(lesson, Refusal):
            return lesson
        is_starting = isinstance(command, Start) and lesson.status is LessonStatus.GATHERING
        if is_starting and (refusal := self._site.check_new_game()):
            return refusal
        if isinstance(command, Free | Dismiss) and (
            refusal := await self._check_pupils(lesson.class_id, command.pupil)
        ):
            return refusal
        return await self._finish(await self._log.send(lesson_id, command, Person(teacher)))

    async def pass_turn(
        self, teacher: PlayerId, lesson_id: str, pupil: str, game_version: int | None
    ) -> Refusal | None:
        """Only the game's stream records it."""
        lesson = await self._taught(lesson_id, teacher)
        if isinstance(lesson, Refusal):
            return lesson
        if lesson.has_ended or pupil not in lesson.seated:
            return LESSON_ENDED if lesson.has_ended else _NOT_PLAYING
        table = lesson.tables[lesson.seated[pupil] - 1]
        color = CLOCKWISE[[seat.pupil for seat in table.seats].index(pupil)]
        game_id = self._tables.game_id(lesson_id, table.number)
        outcome = await self._organized.direct(game_id, PassTurn(color), game_version)
        return outcome if isinstance(outcome, Refusal) else None

    async def _taught(self, lesson_id: str, player: PlayerId) -> Lesson | Refusal:
        lesson = await self._log.read(lesson_id)
        if lesson is None:
            return NO_SUCH_LESSON
        if await self._directory.taught(lesson.class_id, player):
            return lesson
        return _TEACHERS_ONLY if lesson.has_device(player) else NO_SUCH_LESSON

    async def _check_pupils(self, class_id: str, *ids: str) -> Refusal | None:
        pupils = await self._directory.pupils(ids)
        return None if all(it and it.class_id == class_id for it in pupils) else NO_SUCH_PUPIL

    async def _finish(self, outcome: Committed[Lesson] | Refusal) -> Refusal | None:
        """Waits for the tables, so that the answer shows them. If that fails, the timer does it."""
        if isinstance(outcome, Refusal):
            return outcome
        if outcome.history.steps and outcome.history.state.unchecked:
            with suppress(Unavailable):
                await self._tables.reconcile(outcome.history.stream_id)
        return None
