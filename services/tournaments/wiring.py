"""Builds the services of tournaments."""

from datetime import timedelta

from domain.table.events import OrganizerKind
from domain.tournament.evolve import TOURNAMENT
from infra.stores.entrants import EntrantStore
from infra.stores.tournaments import TournamentStore
from services.accounts.wiring import AccountServices
from services.lobby.wiring import LobbyServices
from services.moderation.actions import Moderation
from services.play.wiring import PlayServices
from services.runtime.wiring import Job, RuntimeServices
from services.streams.wiring import StreamServices
from services.tournaments.commands import TournamentCommands
from services.tournaments.creation import TournamentCreation
from services.tournaments.manager import ProcessManager
from services.tournaments.names import TournamentNames
from services.tournaments.news import TournamentNews
from services.tournaments.notices import TournamentNotices
from services.tournaments.personal_data import TournamentData
from services.tournaments.presence import ArenaPresence
from services.tournaments.repository import TournamentRepository
from services.tournaments.schedule import TournamentSchedule
from services.tournaments.tables import TournamentTables
from services.tournaments.watching import TournamentWatching
from services.tournaments.workers import Workers


class TournamentServices:
    def __init__(
        self,
        runtime: RuntimeServices,
        streams: StreamServices,
        play: PlayServices,
        lobby: LobbyServices,
        accounts: AccountServices,
        moderation: Moderation,
    ) -> None:
        clock = runtime.clock
        store, entrants = TournamentStore(runtime.database), EntrantStore(runtime.database)
        self.names = TournamentNames(runtime.database)

        self._workers, news = Workers(), TournamentNews(runtime.bus)
        schedule = TournamentSchedule(self._workers, news)
        own_streams = streams.add(TOURNAMENT, schedule.effects_of)
        streams.timer_loop.on_due(own_streams.committer, schedule.on_timer)
        repository = TournamentRepository(
            own_streams, store, clock, shows_public=not play.site.is_private
        )

        tables = TournamentTables(repository, lobby.organized, self.names)
        play.organizers.register(OrganizerKind.TOURNAMENT, tables)
        self.creation = TournamentCreation(repository, runtime, lobby, play.site)
        self._manager = ProcessManager(
            repository, tables, self.creation, streams.timer_loop, runtime, play.site
        )
        self.commands = TournamentCommands(
            repository, self.creation, tables, self._manager, self._workers, runtime, play
        )

        self.presence = ArenaPresence(entrants, clock)
        self.watching = TournamentWatching(repository, self.presence, news, clock)
        self.notices = TournamentNotices(store, self.watching, news, clock)
        name_lifetime = timedelta(seconds=runtime.settings.typed_text_seconds)
        data = TournamentData(repository, store, entrants, name_lifetime)
        accounts.data_holders.append(data)
        moderation.other_withdrawals.append(data.withdraw)
        self.jobs: list[Job] = [self._run_workers, self.presence.run]

    async def _run_workers(self) -> None:
        await self._workers.run(self._manager.advance)
