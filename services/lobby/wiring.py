"""Builds the services that bring players to a table."""

from datetime import timedelta

from infra.stores.blocks import BlockStore
from infra.stores.invites import InviteStore
from infra.stores.organized_games import OrganizedGameStore
from infra.stores.tickets import TicketStore
from projections.game_list import GameList
from services.leaderboards.queries import Leaderboards
from services.lobby.creation import TableCreation
from services.lobby.invites import Invites
from services.lobby.matchmaking import Matchmaking
from services.lobby.nicknames import Nicknames
from services.lobby.open_tables import GamesToWatch, OpenTables
from services.lobby.organized_results import OrganizedResults
from services.lobby.organized_tables import OrganizedTables
from services.lobby.qr_codes import QrCodes
from services.lobby.rematches import Rematches
from services.lobby.wishes import Wishes
from services.play.wiring import PlayServices
from services.runtime.wiring import Job, RuntimeServices


class LobbyServices:
    def __init__(
        self,
        runtime: RuntimeServices,
        play: PlayServices,
        leaderboards: Leaderboards,
        installation_key: bytes,
    ) -> None:
        database, storage = runtime.database, runtime.storage
        blocks = BlockStore(database)
        self.invites = Invites(InviteStore(database), runtime.limiter)
        self.qr_codes = QrCodes(runtime.limiter, runtime.pacer)
        self.nicknames = Nicknames(play.games, play.typed_texts, blocks, runtime.clock)
        self.open_tables = OpenTables(play.games, play.changes)
        self.games_to_watch = GamesToWatch(play.games, play.changes)
        self.creation = TableCreation(
            play.committer,
            play.admission,
            self.invites,
            play.materials,
            runtime.rollout,
            installation_key,
        )
        self.rematches = Rematches(
            play.histories,
            self.creation,
            play.commands,
            play.typed_texts,
            storage.runners[GameList.name],
        )
        organized = OrganizedGameStore(database)
        self.organized = OrganizedTables(self.creation, play.committer, play.materials, organized)
        results = OrganizedResults(organized, storage.game_list(), play.games, play.organizers)
        play.changes.listen(results)
        tickets = TicketStore(database)
        self.wishes = Wishes(tickets, storage.game_list(), play.histories, play.commands)
        play.commands.on_start(self.wishes.lapse)
        self.matchmaking = Matchmaking(
            tickets,
            blocks,
            self.creation,
            self.wishes,
            play.histories,
            leaderboards,
            timedelta(seconds=runtime.settings.bot_offer_seconds),
            runtime.clock,
        )
        self.jobs: list[Job] = [self.matchmaking.run, results.run, results.run_sweeps]
