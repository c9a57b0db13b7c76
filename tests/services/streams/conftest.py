from datetime import timedelta

import pytest

from services.streams import timer_loop
from tests.support.roster.running import roster_replica


@pytest.fixture
def short_leases(monkeypatch):
    monkeypatch.setattr(timer_loop, "LEASE", timedelta(seconds=0.3))


@pytest.fixture
async def one(own_urls):
    async with roster_replica(own_urls) as rosters:
        yield rosters


@pytest.fixture
async def other(own_urls, one):
    async with roster_replica(own_urls) as rosters:
        yield rosters
