"""What a lesson's games ask of it: who hosts them, who sits there, and to hear of their end."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from domain.actors import PlayerId
from domain.lesson.commands import End, NoteEnded
from domain.table.events import AbortReason
from domain.table.state import Table
from infra.postgres.clock import DatabaseClock
from infra.stores.classes import Pupil
from projections.history import History
from services.classes.wiring import ClassServices
from services.lessons.log import LessonLog
from services.lessons.tables import LessonTables
from services.play.organizers import Role


class SeatRequest(NamedTuple):
    lesson_id: str
    pupil: str
    member: PlayerId | None  # who asks, as the table knows them


class LessonOrganizer:
    def __init__(
        self, log: LessonLog, tables: LessonTables, classes: ClassServices, clock: DatabaseClock
    ) -> None:
        self._log = log
        self._tables = tables
        self._directory = classes.directory
        self._answers = classes.answers
        self._clock = clock

    async def role_of(self, organizer_id: str, player: PlayerId) -> Role | None:
        lesson = await self._log.read(organizer_id)
        teaches = lesson and await self._directory.taught(lesson.class_id, player)
        return Role.HOST if teaches else None

    async def nickname_of(
        self, organizer_id: str, player: PlayerId, reader: Callable[[], PlayerId | None]
    ) -> str | None:
        """A pupil's name leaves only by `seated_pupils`, which an app needs a scope for."""
        return None

    async def seated_pupils(self, requests: Sequence[SeatRequest]) -> list[Pupil | None]:
        """For a DataLoader. None for one who is erased, or whom the member may not name (C3)."""
        lessons = await self._log.read_each(list({request.lesson_id for request in requests}))
        pupils = await self._directory.pupils([request.pupil for request in requests])
        now = self._clock.now()

        def may_name(request: SeatRequest) -> bool:
            if (lesson := lessons.get(request.lesson_id)) is None:
                return False
            is_device = lesson.has_device(request.member) and lesson.is_recent(now)
            return is_device or request.member == lesson.host

        return [it if may_name(asked) else None for asked, it in zip(requests, pupils, strict=True)]

    async def on_games_ended(self, organizer_id: str, games: Sequence[History[Table]]) -> None:
        await self._answers.keep(games)
        if (lesson := await self._log.read(organizer_id)) is None:
            return
        if any(game.state.abort_reason is AbortReason.MATERIAL_ERASED for game in games):
            await self._log.send_as_server(organizer_id, End())
        ended = {game.stream_id for game in games}
        running = (table.number for table in lesson.running_tables)
        numbers = tuple(n for n in running if self._tables.game_id(organizer_id, n) in ended)
        await self._log.send_as_server(organizer_id, NoteEnded(numbers))
