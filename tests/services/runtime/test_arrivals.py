"""A replica that is alone publishes no move, so it must hear at once of a second."""

import asyncio
from contextlib import asynccontextmanager

from infra.postgres.clock import DatabaseClock
from infra.redis import bus
from services.runtime import rollout
from services.runtime.rollout import Rollout
from tests.support.background import working
from tests.support.clients import eventually


async def test_a_replica_is_alone_until_another_announces_itself(embedded, database, monkeypatch):
    monkeypatch.setattr(rollout, "REPORT_SECONDS", 3600)
    clock = await DatabaseClock.synced_with(database)

    @asynccontextmanager
    async def replica():
        async with bus.connect(embedded.redis_url) as messages:
            running = Rollout(database, messages, clock)
            async with running.registered(), working(messages.run, running.run):
                await eventually(lambda: asyncio.sleep(0, messages.is_up))
                yield running

    async with replica() as first:
        assert first.is_alone
        async with replica() as second:
            assert not second.is_alone
            await eventually(lambda: asyncio.sleep(0, not first.is_alone))
