"""Builds the services behind subscriptions."""

from infra.stores.blocks import BlockStore
from services.live.notices import Notices
from services.live.presence import TableUpdates
from services.live.watching import Watching
from services.lobby.wiring import LobbyServices
from services.play.wiring import PlayServices
from services.runtime.wiring import RuntimeServices


class LiveServices:
    def __init__(self, runtime: RuntimeServices, play: PlayServices, lobby: LobbyServices) -> None:
        blocks = BlockStore(runtime.database)
        self.table_updates = TableUpdates(
            play.histories,
            play.relay,
            play.games,
            lobby.rematches,
            blocks,
            runtime.presence_counts,
            runtime.redis,
            runtime.clock,
        )
        self.watching = Watching(play.histories, play.relay, self.table_updates)
        self.notices = Notices(
            play.histories,
            play.relay,
            runtime.storage.game_list(),
            lobby.matchmaking,
            self.table_updates,
            blocks,
            runtime.clock,
        )
