"""Builds the services that play games."""

from domain.table.aggregate import TABLE
from infra.eventlog.outlines import OutlineStore
from infra.eventlog.timers import Timers
from infra.eventlog.typed_texts import TypedTexts
from infra.stores.blocks import BlockStore
from infra.stores.materials import MaterialStore
from infra.stores.players import PlayerStore
from projections.game_list import GameList
from services.play.admission import Admission
from services.play.changes import GameChanges
from services.play.commands import Commands
from services.play.games import Games
from services.play.materials import Materials
from services.play.organizers import Organizers
from services.play.outlines import Outlines
from services.play.schedule import Schedule
from services.play.timekeeper import Timekeeper
from services.runtime.wiring import Job, RuntimeServices
from services.site.state import Site
from services.streams.wiring import StreamServices


class PlayServices:
    def __init__(self, runtime: RuntimeServices, streams: StreamServices, site: Site) -> None:
        database, clock, storage = runtime.database, runtime.clock, runtime.storage
        schedule = Schedule(runtime.settings, clock, list(storage.runners.values()))

        self.histories, self.relay, self.committer = streams.add(TABLE, schedule.effects_of)
        self.site = site
        self.organizers = Organizers(shows_public=not site.is_private)
        self.games = Games(
            self.histories,
            Outlines(OutlineStore(database)),
            storage.game_list(),
            storage.runners[GameList.name],
            self.organizers,
        )
        self.changes = GameChanges(storage.game_list(), storage.runners[GameList.name], runtime.bus)
        self.materials = Materials(MaterialStore(database))
        self.typed_texts = TypedTexts(database)
        self.admission = Admission(
            PlayerStore(database),
            BlockStore(database),
            self.games,
            runtime.load,
            site,
            is_capped=runtime.limiter.is_on,
        )
        self.commands = Commands(self.committer, self.materials, self.admission, self.organizers)

        timekeeper = Timekeeper(
            Timers(database), streams.timer_loop, schedule, self.committer, self.materials, clock
        )
        streams.timer_loop.on_due(self.committer, timekeeper.decide_on_timer)
        self.jobs: list[Job] = [timekeeper.run_bots, self.changes.run]
