"""Takes a class, a pupil or a player out of an open lesson, just before they are erased."""

from collections.abc import Mapping
from datetime import datetime

from domain.actors import Person, PlayerId
from domain.lesson.commands import Command, Dismiss, End, SendAway
from domain.lesson.limits import FORGOTTEN_AFTER
from infra.stores.lessons import LessonStore
from services.classes.wiring import ClassServices
from services.lessons.live_snapshots import LiveSnapshots
from services.lessons.log import LessonLog
from services.lessons.tables import LessonTables
from services.play.games import Games
from services.runtime.ids import is_id


class LessonErasure:
    """It is both a `ClassListener` and a `DataHolder`."""

    def __init__(
        self,
        log: LessonLog,
        store: LessonStore,
        tables: LessonTables,
        live: LiveSnapshots,
        games: Games,
        classes: ClassServices,
    ) -> None:
        self._log = log
        self._store = store
        self._tables = tables
        self._live = live
        self._games = games
        self._classes = classes

    async def before_class_erased(self, class_id: str) -> None:
        if last := await self._store.last_of(class_id):
            await self._carry_out(last.id, End())

    async def before_pupil_erased(self, class_id: str, pupil_id: str) -> None:
        if last := await self._store.last_of(class_id):
            await self._carry_out(last.id, Dismiss(pupil_id))

    async def after_class_changed(self, class_id: str) -> None:
        if last := await self._store.last_of(class_id):
            self._live.announce_class(last.id)

    async def erase(self, player: PlayerId) -> None:
        joined = await self._log.read_each(list(await self._store.joined_by(player)))
        for lesson_id, lesson in joined.items():
            if device := lesson.devices.get(player):
                await self._carry_out(lesson_id, SendAway(device.number))
        for school_class in await self._classes.directory.taught_by(player):
            last = await self._store.last_of(school_class.id)
            if last and await self._plays_upload_of(player, last.id):
                await self._carry_out(last.id, End())

    async def expire(self, now: datetime) -> None:
        await self._store.forget_devices(joined_before=now - FORGOTTEN_AFTER)

    async def personal_data(self, player: PlayerId) -> Mapping[str, object]:
        joined = await self._store.joined_by(player)
        return {"lessons_joined": [{"id": id_, "at": at} for id_, at in joined.items()]}

    async def _plays_upload_of(self, player: PlayerId, lesson_id: str) -> bool:
        """Its cards are about to be blanked."""
        history = await self._log.histories.read(lesson_id)
        if not history.steps or history.steps[0].commit.actor != Person(player):
            return False
        material = history.state.setup.material
        return material is not None and is_id(material.id)

    async def _carry_out(self, lesson_id: str, command: Command) -> None:
        """Typed answers then go from the devices to the pupils, to stay or go with them."""
        await self._log.send_as_server(lesson_id, command)
        await self._tables.reconcile(lesson_id)
        if lesson := await self._log.read(lesson_id):
            game_ids = self._tables.game_ids(lesson_id, lesson.running_tables)
            await self._classes.answers.keep(await self._games.readable(game_ids))
