"""Opens a class's next lesson. A class has one open lesson at most."""

from msgspec.structs import replace

from domain.actors import Person, PlayerId
from domain.lesson.commands import Open
from domain.lesson.events import LessonOpened
from domain.lesson.opening import check_choices
from domain.lesson.state import Lesson
from domain.refusals import Refusal
from domain.table.events import Visibility
from infra.postgres.clock import DatabaseClock
from infra.stores.lessons import LessonStore
from projections.commits import Commit, Receipt
from projections.history import History
from services.classes.directory import NO_SUCH_CLASS, Directory
from services.lessons.log import LessonLog, organizer_of
from services.lobby.wiring import LobbyServices
from services.streams.committer import Committed, Decision
from services.streams.receipts import ID_REUSED, check_command_id, receipt_for

_ALREADY_OPEN = Refusal.wrong_phase(
    "LESSON_ALREADY_OPEN", "This class has a lesson that is open. Go on with it, or end it first."
)


class LessonOpening:
    def __init__(
        self,
        log: LessonLog,
        store: LessonStore,
        directory: Directory,
        lobby: LobbyServices,
        clock: DatabaseClock,
    ) -> None:
        self._log = log
        self._store = store
        self._directory = directory
        self._lobby = lobby
        self._clock = clock

    async def open(
        self, teacher: PlayerId, command: Open, command_id: str | None
    ) -> Committed[Lesson] | Refusal:
        school_class = await self._directory.taught(command.class_id, teacher)
        if school_class is None:
            return NO_SUCH_CLASS
        options = command.table.options.for_lesson()
        if refusal := check_command_id(command_id) or check_choices(options, command.choices):
            return refusal
        receipt = receipt_for(teacher, command_id, command)
        lesson_id = await self._id_for(school_class.id, receipt)
        if lesson_id is None:
            return NO_SUCH_CLASS
        table = replace(
            command.table,
            options=options,
            visibility=Visibility.PRIVATE,
            sit=False,
            organizer=organizer_of(lesson_id),
        )

        async def decide(history: History[Lesson]) -> Decision | Commit | Refusal:
            if history.steps:
                earlier = history.commit_with(receipt)
                if earlier is None:
                    return _ALREADY_OPEN
                return earlier if earlier.receipt == receipt else ID_REUSED
            setup = await self._lobby.organized.prepare(table, teacher)
            if isinstance(setup, Refusal):
                return setup
            await self._lobby.invites.issue(lesson_id)  # first, so that none is left without one
            await self._directory.note_lesson(school_class.id, self._clock.now())
            host = PlayerId(school_class.owner)
            opened = LessonOpened(school_class.id, host, setup, command.choices)
            return Decision(Person(teacher), [opened], receipt)

        return await self._log.committer.commit(lesson_id, decide)

    async def _id_for(self, class_id: str, receipt: Receipt | None) -> str | None:
        """Two teachers who open a lesson at once get the same id, and the log takes one."""
        if receipt and (retried := await self._store.opened_with(class_id, receipt.key)):
            return retried
        last = await self._store.last_of(class_id)
        if last is None:
            return await self._store.reserve(class_id, 1)
        lesson = await self._log.read(last.id)
        if lesson and lesson.has_ended:
            return await self._store.reserve(class_id, last.number + 1)
        return last.id
