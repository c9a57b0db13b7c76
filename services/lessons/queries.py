"""Answers questions about lessons, from the log as it stands."""

from domain.actors import PlayerId
from infra.stores.lessons import LessonStore
from services.classes.directory import Directory
from services.lessons.log import LessonLog
from services.lessons.snapshots import Snapshots
from services.lessons.tables import LessonTables
from services.lessons.views import LessonView
from services.play.games import Detail, Games
from services.play.views import GameView
from services.runtime.errors import require_between

MAX_LESSONS_PER_PAGE = 50
LESSONS_TRIED = 10  # of a device's latest, for one that is still open


class LessonQueries:
    def __init__(
        self,
        log: LessonLog,
        store: LessonStore,
        directory: Directory,
        snapshots: Snapshots,
        tables: LessonTables,
        games: Games,
    ) -> None:
        self._log = log
        self._store = store
        self._directory = directory
        self._snapshots = snapshots
        self._tables = tables
        self._games = games

    async def find(
        self, lesson_id: str, player: PlayerId | None, *, has_code: bool = False
    ) -> LessonView | None:
        snapshot = await self._snapshots.read(lesson_id)
        return LessonView.of(snapshot, player, has_code=has_code) if snapshot else None

    async def invitation(self, lesson_id: str, player: PlayerId | None) -> LessonView | None:
        view = await self.find(lesson_id, player, has_code=True)
        return None if view is None or view.lesson.has_ended else view

    async def joined_by(self, device: PlayerId) -> LessonView | None:
        """The open lesson in which it last picked pupils."""
        joined = await self._store.joined_by(device, LESSONS_TRIED)
        for lesson_id, lesson in (await self._log.read_each(list(joined))).items():
            if lesson.has_device(device) and not lesson.has_ended:
                return await self.find(lesson_id, device)
        return None

    async def of_class(
        self, class_id: str, player: PlayerId | None, first: int, before: int | None
    ) -> list[LessonView]:
        """Newest first, for its teachers."""
        require_between("first", first, 0, MAX_LESSONS_PER_PAGE)
        if not await self._directory.taught(class_id, player):
            return []
        # One more, since the last may not be in the log.
        listed = await self._store.newest(class_id, first + 1, before)
        snapshots = await self._snapshots.read_each([each.id for each in listed])
        views = (LessonView.of(snapshot, player) for snapshot in snapshots.values())
        return list(filter(None, views))[:first]

    async def games(self, view: LessonView, detail: Detail) -> list[GameView]:
        """Newest first."""
        if not view.has_games:
            return []
        tables = [
            table
            for table in reversed(view.lesson.tables)
            if view.teaches or any(seat.device == view.member for seat in table.seats)
        ]
        games = await self._games.views(self._tables.game_ids(view.id, tables), view.member, detail)
        return [game for game in games if game.is_member]
