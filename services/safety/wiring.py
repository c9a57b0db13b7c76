"""Builds the services of moderation."""

from infra.stores.blocks import BlockStore
from services.accounts.wiring import AccountServices
from services.live.wiring import LiveServices
from services.moderation.actions import Moderation
from services.play.wiring import PlayServices
from services.runtime.wiring import Job, RuntimeServices
from services.safety.addresses import BannedAddresses
from services.safety.authority import Authority
from services.safety.console import Console
from services.safety.games import GameActions
from services.safety.news import SafetyNews
from services.safety.reporting import Reporting
from services.safety.retention import SafetyData
from services.safety.sanctions import Sanctions
from services.safety.stores import SafetyStores
from services.safety.talk import Talk
from services.safety.waits import Waits


class SafetyServices:
    def __init__(
        self,
        runtime: RuntimeServices,
        play: PlayServices,
        moderation: Moderation,
        live: LiveServices,
        accounts: AccountServices,
        installation_key: bytes,
    ) -> None:
        database, redis, clock = runtime.database, runtime.redis, runtime.clock
        stores = SafetyStores(database)
        self.news = news = SafetyNews(
            stores.reports, stores.sanctions, stores.moderators, runtime.bus
        )
        self.addresses = addresses = BannedAddresses(
            redis, installation_key, runtime.settings.banned_address_seconds
        )
        self.talk = Talk(live.table_updates, stores.sanctions, BlockStore(database), redis, clock)
        self.reporting = Reporting(
            stores.reports,
            stores.sanctions,
            stores.players,
            play.histories,
            self.talk,
            news,
            runtime.limiter,
        )
        self.authority = authority = Authority(stores, news)
        self.console = Console(stores, play.games, runtime)
        self.sanctions = Sanctions(stores, authority, moderation, addresses, news, clock)
        self.games = GameActions(stores, authority, moderation, play.histories, runtime.storage)
        self.waits = Waits(runtime, play.games, play.organizers, addresses)

        play.admission.guard_public_play(self.sanctions.check_not_banned)
        play.admission.guard_public_play(self.waits.check)
        accounts.data_holders.append(SafetyData(stores, addresses, news, database))
        self.jobs: list[Job] = [self.sanctions.run]
