"""The tables that moderation reads and writes."""

from infra.postgres.database import Database
from infra.stores.bot_accounts import BotAccountStore
from infra.stores.moderation_record import ModerationRecord
from infra.stores.moderators import ModeratorStore
from infra.stores.player_names import PlayerNames
from infra.stores.players import PlayerStore
from infra.stores.reports import ReportStore
from infra.stores.sanctions import SanctionStore


class SafetyStores:
    def __init__(self, database: Database) -> None:
        self.bots = BotAccountStore(database)
        self.moderators = ModeratorStore(database)
        self.names = PlayerNames(database)
        self.players = PlayerStore(database)
        self.record = ModerationRecord(database)
        self.reports = ReportStore(database)
        self.sanctions = SanctionStore(database)
