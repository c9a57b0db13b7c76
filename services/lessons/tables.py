"""Opens and directs a lesson's tables until they are as its stream wants them.

It compares the two and mends the difference, so any replica can finish what another began.
"""

import asyncio
from collections.abc import Callable, Iterable
from weakref import WeakValueDictionary

from msgspec.structs import replace

from domain.actors import BotLevel, PlayerId
from domain.game import SeatedPupil
from domain.lesson.directives import directives
from domain.lesson.state import DealtTable, Lesson
from domain.refusals import Refusal
from domain.table.organized import Sitter
from domain.table.state import Table
from services.classes.wiring import ClassServices
from services.lessons.log import LessonLog, organizer_of
from services.lobby.organized_tables import OrganizedTables
from services.moderation.actions import known_refusal
from services.streams.histories import Histories


class LessonTables:
    def __init__(
        self,
        log: LessonLog,
        games: Histories[Table],
        organized: OrganizedTables,
        classes: ClassServices,
        announce: Callable[[str], None],
    ) -> None:
        self._log = log
        self._games = games
        self._organized = organized
        self._classes = classes
        self._announce = announce
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    def game_id(self, lesson_id: str, table: int) -> str:
        return self._organized.id_of(organizer_of(lesson_id), str(table))

    def game_ids(self, lesson_id: str, tables: Iterable[DealtTable]) -> list[str]:
        return [self.game_id(lesson_id, table.number) for table in tables]

    async def reconcile(self, lesson_id: str) -> bool:
        """False if the rules refuse to open a table. Raises `Unavailable` if work may be left."""
        async with self._locks.setdefault(lesson_id, asyncio.Lock()):
            lesson = await self._log.read(lesson_id)
            unchecked, done, can_open = lesson and lesson.unchecked, 0, True
            # Again if the lesson changed meanwhile, as this pass may have undone another replica's,
            # even after that one's check.
            while lesson and unchecked and lesson.version != done:
                if lesson.unchecked and lesson.unchecked.includes_pause:
                    unchecked = lesson.unchecked
                try:
                    can_open = await self._reconcile_all(
                        lesson_id, replace(lesson, unchecked=unchecked)
                    )
                finally:
                    self._announce(lesson_id)
                done, lesson = lesson.version, await self._log.read(lesson_id)
            return can_open

    async def _reconcile_all(self, lesson_id: str, lesson: Lesson) -> bool:
        if not (dealt := lesson.running_tables):
            return True
        games = await self._games.read_each(self.game_ids(lesson_id, dealt))
        tables = [game.state if game.steps else None for game in games]
        unopened = [each for each, table in zip(dealt, tables, strict=True) if table is None]
        pupils = await self._as_seated(lesson, unopened) if unopened else {}
        outcomes = await asyncio.gather(
            *(
                self._reconcile_one(lesson_id, lesson, each, table, pupils)
                for each, table in zip(dealt, tables, strict=True)
            ),
            return_exceptions=True,  # one table's failure must not leave the others in flight
        )
        for outcome in outcomes:
            if isinstance(outcome, BaseException):
                raise outcome
        return all(outcomes)

    async def _reconcile_one(
        self,
        lesson_id: str,
        lesson: Lesson,
        dealt: DealtTable,
        table: Table | None,
        pupils: dict[str, SeatedPupil],
    ) -> bool:
        nobody = PlayerId(lesson_id)  # no player has this id
        # Even a lesson that has ended opens it, or a slower replica might, and leave it running.
        if table is None:
            sitters = [Sitter(it.device or nobody, pupil=pupils[it.pupil]) for it in dealt.seats]
            bots = [BotLevel.EASY] * (lesson.game.min_seats - len(sitters))
            organizer, key = organizer_of(lesson_id), str(dealt.number)
            opened = await self._organized.open(
                organizer, key, lesson.setup, [*sitters, *bots], lesson.host
            )
            if isinstance(opened, Refusal):
                known_refusal(opened)
                return False
            table = opened.history.state
        game_id = self.game_id(lesson_id, dealt.number)
        for directive in directives(lesson, dealt, table, nobody):
            # A refusal with a known outcome means that the game has just ended.
            known_refusal(await self._organized.direct(game_id, directive))
        return True

    async def _as_seated(self, lesson: Lesson, tables: list[DealtTable]) -> dict[str, SeatedPupil]:
        """With their levels as they are now (C12). One who has just been erased has none."""
        ids = [seat.pupil for table in tables for seat in table.seats]
        pupils = list(filter(None, await self._classes.directory.pupils(ids)))
        if lesson.choices.is_review:
            setup = lesson.setup
            seated = await self._classes.reviews.seated(pupils, setup.options, setup.material)
        else:
            seated = [SeatedPupil(pupil.id, pupil.level) for pupil in pupils]
        return {id_: SeatedPupil(id_) for id_ in ids} | {pupil.id: pupil for pupil in seated}
