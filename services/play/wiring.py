"""Builds the services that play games."""

from domain.table.aggregate import TABLE
from infra.eventlog.event_store import EventStore
from infra.eventlog.group_commit import GroupCommit
from infra.eventlog.timers import Timers
from infra.eventlog.typed_texts import TypedTexts
from infra.stores.blocks import BlockStore
from infra.stores.materials import MaterialStore
from infra.stores.players import PlayerStore
from projections.game_list import GameList
from services.play.admission import Admission
from services.play.commands import Commands
from services.play.games import Games
from services.play.materials import Materials
from services.play.schedule import Schedule
from services.play.timekeeper import Timekeeper
from services.runtime.wiring import Job, RuntimeServices
from services.streams.committer import Committer
from services.streams.histories import Histories
from services.streams.relay import Relay


class PlayServices:
    def __init__(self, runtime: RuntimeServices) -> None:
        database, clock, storage = runtime.database, runtime.clock, runtime.storage
        writer = GroupCommit(EventStore(runtime.appending))
        schedule = Schedule(runtime.settings, clock, list(storage.runners.values()))

        self.histories = Histories(TABLE, EventStore(database), runtime.settings.cached_commands)
        self.relay = Relay(runtime.bus, self.histories)
        self.committer = Committer(
            self.histories,
            writer,
            self.relay,
            schedule.effects_of,
            runtime.rollout,
            runtime.load,
            clock,
        )
        self.games = Games(self.histories, storage.game_list(), storage.runners[GameList.name])
        self.materials = Materials(MaterialStore(database))
        self.typed_texts = TypedTexts(database)
        self.admission = Admission(
            PlayerStore(database),
            BlockStore(database),
            self.games,
            runtime.load,
            is_capped=runtime.limiter.is_on,
        )
        self.commands = Commands(self.committer, self.materials, self.admission)

        timekeeper = Timekeeper(Timers(database), schedule, self.committer, self.materials, clock)
        self.write_jobs: list[Job] = [writer.run]
        self.jobs: list[Job] = [self.relay.run, timekeeper.run_timers, timekeeper.run_bots]
