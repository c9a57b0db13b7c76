"""Reads all that a lesson's screens show, in the same few statements for any number of lessons."""

from collections.abc import Hashable

from msgspec import Struct

from domain.lesson.state import Lesson
from domain.table.state import Table
from infra.postgres.clock import DatabaseClock
from infra.redis.presence_counts import PresenceCounts
from infra.stores.classes import Pupil, SchoolClass
from infra.stores.lessons import LessonStore
from services.classes.directory import Directory
from services.lessons.log import LessonLog
from services.lessons.tables import LessonTables
from services.runtime.ids import is_id
from services.streams.histories import Histories, LiveHistory

COUNT_PREFIX = "lesson:"  # and its id: the name of its presence count

Games = dict[int, LiveHistory[Table]]  # by table


class LessonSnapshot(Struct, frozen=True):
    """Nothing is hidden here: `LessonView` does that. A move does not change it."""

    id: str
    number: int
    lesson: Lesson
    school_class: SchoolClass
    pupils: dict[str, Pupil]  # by id, in the class's order
    is_recent: bool
    online: frozenset[str]  # devices
    games: Games  # those that run, and each pupil's last two, if they are in the log
    seating: Hashable  # of those games, whose histories compare equal as they grow
    revision: int = 0  # see `LiveSnapshots`


class Snapshots:
    def __init__(
        self,
        log: LessonLog,
        store: LessonStore,
        directory: Directory,
        tables: LessonTables,
        games: Histories[Table],
        presence_counts: PresenceCounts,
        clock: DatabaseClock,
    ) -> None:
        self._log = log
        self._store = store
        self._directory = directory
        self._tables = tables
        self._games = games
        self._presence_counts = presence_counts
        self._clock = clock

    async def read(self, lesson_id: str) -> LessonSnapshot | None:
        return (await self.read_each([lesson_id])).get(lesson_id) if is_id(lesson_id) else None

    async def read_each(self, lesson_ids: list[str]) -> dict[str, LessonSnapshot]:
        """In order, without those whose class has been erased."""
        if not (lessons := await self._log.read_each(lesson_ids)):
            return {}
        now, ids = self._clock.now(), list(lessons)
        recent = {id_: lesson for id_, lesson in lessons.items() if lesson.is_recent(now)}
        games = await self._games_of(recent)
        counts = await self._presence_counts.read_each([COUNT_PREFIX + id_ for id_ in ids])
        numbers = await self._store.numbers(ids)
        rosters = await self._directory.rosters({it.class_id for it in lessons.values()})

        snapshots = {}
        for (id_, lesson), online in zip(lessons.items(), counts, strict=True):
            if lesson.class_id in rosters and id_ in numbers:
                school_class, pupils = rosters[lesson.class_id]
                own = games.get(id_, {})
                snapshots[id_] = LessonSnapshot(
                    id=id_,
                    number=numbers[id_],
                    lesson=lesson,
                    school_class=school_class,
                    pupils={pupil.id: pupil for pupil in pupils},
                    is_recent=id_ in recent,
                    online=frozenset(online),
                    games=own,
                    seating=tuple((it.state.seats, it.state.has_ended) for it in own.values()),
                )
        return snapshots

    async def _games_of(self, lessons: dict[str, Lesson]) -> dict[str, Games]:
        wanted = [(id_, table) for id_, it in lessons.items() for table in _current_tables(it)]
        ids = [self._tables.game_id(*each) for each in wanted]
        histories = await self._games.read_each(ids) if ids else []
        games: dict[str, Games] = {id_: {} for id_ in lessons}
        for (id_, table), history in zip(wanted, histories, strict=True):
            if history.steps:
                games[id_][table] = history
        return games


def _current_tables(lesson: Lesson) -> list[int]:
    last = {number for numbers in lesson.last_tables.values() for number in numbers}
    return sorted(last | {table.number for table in lesson.running_tables})
