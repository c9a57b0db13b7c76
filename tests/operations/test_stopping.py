import asyncio
from contextlib import suppress

from infra.settings import read_settings
from services import wiring
from services.streams.relay import Relay
from tests.support.clients import PATIENCE


async def test_a_replica_stops_although_a_worker_misses_its_cancellation(own_urls, monkeypatch):
    has_begun, steps = asyncio.Event(), []

    async def deaf_once(_):
        steps.append("begun")
        has_begun.set()
        with suppress(asyncio.CancelledError):  # as a task group does whose task fails just then
            await asyncio.Event().wait()
        try:
            await asyncio.sleep(PATIENCE)
        except asyncio.CancelledError:
            steps.append("cancelled again")
            raise
        raise asyncio.CancelledError

    monkeypatch.setattr(Relay, "run", deaf_once)
    async with wiring.replica(read_settings(own_urls)):
        await has_begun.wait()
    assert steps.count("cancelled again") == steps.count("begun") > 0  # a relay for each aggregate
