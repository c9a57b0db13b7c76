"""What moderation stores expires."""

from datetime import timedelta

from infra.settings import read_settings
from infra.stores.sanctions import SanctionKind
from services import wiring
from services.accounts.names import Language
from services.safety.authority import Order
from services.safety.retention import SafetyData

TABLES = ("reports", "past_names", "rating_effects", "moderation_record", "sanctions")
REPORT = """
    INSERT INTO reports (game_id, player_id, reason, phrases) VALUES ($1, $1, 'STALLING', '[]')
"""


async def test_all_expires_but_a_sanction_that_is_in_force(own_urls):
    async with wiring.replica(read_settings(own_urls), serves=False) as services:
        database, sessions = services.runtime.database, services.accounts.sessions
        player = (await sessions.sign_in_as_guest(Language.EN)).profile.id
        await sessions.draw_another_name(player, Language.EN)
        await database.fetch(REPORT, player)
        await database.fetch("INSERT INTO rating_effects VALUES ($1, now(), '[]')", player)
        for kind in (SanctionKind.WARNING, SanctionKind.BAN):
            await services.safety.sanctions.impose(Order(None, "x"), kind, player)
        (data,) = (each for each in services.accounts.data_holders if isinstance(each, SafetyData))

        async def rows_after(days):
            await data.expire(services.runtime.clock.now() + timedelta(days=days))
            return [await database.fetch_value(f"SELECT count(*) FROM {each}") for each in TABLES]

        assert await rows_after(89) == [1, 1, 1, 2, 2]
        assert await rows_after(91) == [0, 0, 0, 2, 2]
        assert await rows_after(366) == [0, 0, 0, 0, 1]
