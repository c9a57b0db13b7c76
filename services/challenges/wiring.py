"""Builds the services of challenges."""

from infra.stores.blocks import BlockStore
from infra.stores.challenges import ChallengeStore
from infra.stores.players import PlayerStore
from projections.game_list import GameList
from services.accounts.wiring import AccountServices
from services.challenges.challenges import Challenges
from services.challenges.updates import ChallengeUpdates
from services.lobby.wiring import LobbyServices
from services.play.wiring import PlayServices
from services.runtime.wiring import RuntimeServices


class ChallengeServices:
    def __init__(
        self,
        runtime: RuntimeServices,
        play: PlayServices,
        lobby: LobbyServices,
        accounts: AccountServices,
    ) -> None:
        database, storage, clock = runtime.database, runtime.storage, runtime.clock
        store, blocks = ChallengeStore(database), BlockStore(database)
        self.updates = ChallengeUpdates(store, blocks, runtime.presence_counts, runtime.bus, clock)
        self.commands = Challenges(
            store,
            self.updates,
            PlayerStore(database),
            blocks,
            (storage.game_list(), storage.runners[GameList.name]),
            play.admission,
            lobby,
            clock,
        )
        lobby.wishes.on_lapse(self.commands.cancel_sent_by)
        accounts.data_holders.append(self.commands)
