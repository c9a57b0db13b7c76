"""Builds the services of lessons."""

from domain.lesson.aggregate import LESSON
from domain.table.events import OrganizerKind
from infra.eventlog.timers import Timers
from infra.stores.lessons import LessonStore
from services.accounts.wiring import AccountServices
from services.classes.wiring import ClassServices
from services.lessons.commands import LessonCommands
from services.lessons.erasure import LessonErasure
from services.lessons.live_snapshots import LiveSnapshots
from services.lessons.log import LessonLog
from services.lessons.opening import LessonOpening
from services.lessons.organizer import LessonOrganizer
from services.lessons.queries import LessonQueries
from services.lessons.snapshots import Snapshots
from services.lessons.tables import LessonTables
from services.lessons.timekeeper import LessonEffects, LessonTimekeeper
from services.lessons.updates import LessonUpdates
from services.lobby.wiring import LobbyServices
from services.play.wiring import PlayServices
from services.runtime.wiring import Job, RuntimeServices
from services.streams.wiring import StreamServices


class LessonServices:
    def __init__(
        self,
        runtime: RuntimeServices,
        streams: StreamServices,
        play: PlayServices,
        lobby: LobbyServices,
        accounts: AccountServices,
        classes: ClassServices,
    ) -> None:
        clock, counts, directory = runtime.clock, runtime.presence_counts, classes.directory
        store = LessonStore(runtime.database)
        effects = LessonEffects(self._announce)
        log = LessonLog(streams.add(LESSON, effects.of), clock)
        tables = LessonTables(log, play.histories, lobby.organized, classes, self._announce)
        snapshots = Snapshots(log, store, directory, tables, play.histories, counts, clock)
        self._live = LiveSnapshots(snapshots, counts, runtime.bus)

        self.opening = LessonOpening(log, store, directory, lobby, clock)
        self.commands = LessonCommands(
            log, store, directory, tables, lobby.organized, play.site, clock
        )
        self.queries = LessonQueries(log, store, directory, snapshots, tables, play.games)
        self.updates = LessonUpdates(snapshots, self._live, classes.answers, play.relay, counts)
        self.organizer = LessonOrganizer(log, tables, classes, clock)
        play.organizers.register(OrganizerKind.LESSON, self.organizer)

        erasure = LessonErasure(log, store, tables, self._live, play.games, classes)
        directory.listeners.append(erasure)
        accounts.data_holders.append(erasure)

        timers = Timers(runtime.database)
        timekeeper = LessonTimekeeper(effects, tables, directory, timers, play.site, clock)
        streams.timer_loop.on_due(log.committer, timekeeper.decide_on_timer)
        self.jobs: list[Job] = [timekeeper.run]

    def _announce(self, lesson_id: str) -> None:
        self._live.announce(lesson_id)
