"""How long moderation keeps what it stores, and what an export or an erasure does with it."""

from collections.abc import Mapping
from datetime import datetime, timedelta

from msgspec import Raw

from domain.actors import PlayerId
from infra.postgres.database import Database
from projections.ratings.voiding import forget_effects
from services.safety.addresses import BannedAddresses
from services.safety.news import SafetyNews
from services.safety.stores import SafetyStores

REPORT_LIFETIME = PAST_NAME_LIFETIME = EFFECT_LIFETIME = timedelta(days=90)
SANCTION_LIFETIME = RECORD_LIFETIME = timedelta(days=365)  # a sanction's runs from its end


class SafetyData:
    def __init__(
        self, stores: SafetyStores, addresses: BannedAddresses, news: SafetyNews, database: Database
    ) -> None:
        self._stores = stores
        self._addresses = addresses
        self._news = news
        self._database = database

    async def erase(self, player: PlayerId) -> None:
        """Their sanctions, past names and the reports about them go with their account."""
        if account := await self._stores.players.account_details(player):
            names = [account.name, *await self._stores.names.past(player)]
            await self._stores.record.remove_names(player, names)
        await self._addresses.forget(player)

    async def expire(self, now: datetime) -> None:
        if await self._stores.reports.sweep(now - REPORT_LIFETIME):
            self._news.queue_changed()
        await self._stores.names.sweep(now - PAST_NAME_LIFETIME)
        await self._stores.sanctions.sweep(now - SANCTION_LIFETIME)
        await self._stores.record.sweep(now - RECORD_LIFETIME)
        async with self._database.connection() as connection:
            await forget_effects(connection, now - EFFECT_LIFETIME)

    async def personal_data(self, player: PlayerId) -> Mapping[str, object]:
        """Without the reports about them: a report's game would tell them who sent it."""
        stores = self._stores
        sent = (await stores.reports.sent_by([player], None))[player]
        return {
            "is_moderator": await stores.moderators.is_moderator(player),
            "past_names": await stores.names.past(player),
            "sanctions": (await stores.sanctions.of([player], None))[player],
            "reports_sent": [
                {
                    "at": report.at,
                    "game_id": report.game_id,
                    "player": report.player,
                    "reason": report.reason,
                    "phrases": Raw(report.phrases),
                    "is_dealt_with": not report.is_open,
                }
                for report in sent
            ],
        }
