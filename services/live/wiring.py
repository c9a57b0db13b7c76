"""Builds the services behind subscriptions."""

from infra.stores.blocks import BlockStore
from projections.game_feed import GameFeed
from projections.game_list import GameList
from services.live.absent_hosts import AbsentHosts
from services.live.feed import Feed
from services.live.my_games import MyGames
from services.live.notices import Notices
from services.live.player_games import PlayerGames
from services.live.presence import TableUpdates
from services.live.rematch_news import NextTables
from services.live.watching import Watching
from services.lobby.wiring import LobbyServices
from services.play.wiring import PlayServices
from services.runtime.wiring import Job, RuntimeServices


class LiveServices:
    def __init__(self, runtime: RuntimeServices, play: PlayServices, lobby: LobbyServices) -> None:
        blocks = BlockStore(runtime.database)
        self.table_updates = TableUpdates(
            play.histories,
            play.games,
            NextTables(lobby.rematches, lobby.invites),
            lobby.nicknames,
            blocks,
            runtime.presence_counts,
            runtime.redis,
            runtime.bus,
            runtime.clock,
        )
        self.watching = Watching(play.histories, play.relay, self.table_updates, play.organizers)
        players = PlayerGames(runtime.storage.game_list(), blocks, runtime.clock)
        self.my_games = MyGames(play.histories, play.relay, players)
        self.notices = Notices(
            play.histories,
            play.relay,
            players,
            lobby.matchmaking,
            self.table_updates,
            runtime.clock,
        )
        play.changes.listen(self.table_updates)
        play.changes.listen(players)
        game_list = runtime.storage.runners[GameList.name]
        self.feed = Feed(
            GameFeed(runtime.database, game_list.schema), play.games, game_list, play.organizers
        )
        play.changes.listen(self.feed)
        self.absent_hosts = AbsentHosts(
            runtime.storage.game_list(),
            play.histories,
            play.commands,
            lobby.open_tables,
            runtime.presence_counts,
            runtime.bus,
            runtime.settings.host_away_seconds,
        )
        self.jobs: list[Job] = [self.absent_hosts.run]
