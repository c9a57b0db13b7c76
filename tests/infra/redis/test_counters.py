"""Counts that are kept in memory, and shared in batches."""

import uuid

import pytest

from infra.redis import client
from infra.redis.counters import Counters
from tests.support.background import working
from tests.support.clients import eventually

MINUTE, BATCH = 60, 5


@pytest.fixture
async def redis(embedded):
    async with client.connect(embedded.redis_url) as shared:
        yield shared


@pytest.fixture
def name():
    return uuid.uuid4().hex


async def test_redis_hears_of_a_count_only_in_whole_batches(redis, name):
    counters = Counters(redis)

    async def shared_count():
        return (await counters.add(name, 0, MINUTE)).value

    async with working(counters.run):
        for expected in range(1, BATCH):
            assert counters.add_lazily(name, 1, MINUTE, BATCH).value == expected
            assert await shared_count() == 0
        counters.add_lazily(name, 1, MINUTE, BATCH)

        assert await eventually(shared_count) == BATCH


async def test_a_replica_learns_the_others_count_with_its_batch(redis, name):
    here, there = Counters(redis), Counters(redis)
    await there.add(name, 100, MINUTE)

    async def count_here():
        return here.add_lazily(name, 0, MINUTE, BATCH).value == 100 + BATCH

    async with working(here.run):
        assert here.add_lazily(name, BATCH, MINUTE, BATCH).value == BATCH
        await eventually(count_here)


async def test_a_count_ends_with_the_window_that_opened_first(redis, name):
    here, there = Counters(redis), Counters(redis)
    await there.add(name, 100, 5)

    async def knows_the_window():
        return here.add_lazily(name, 0, MINUTE, BATCH).seconds_left <= 6

    async with working(here.run):
        assert here.add_lazily(name, BATCH, MINUTE, BATCH).seconds_left == MINUTE
        await eventually(knows_the_window)


async def test_a_replica_whose_window_is_older_does_not_shorten_the_shared_one(redis, name):
    here, there = Counters(redis), Counters(redis)
    await there.add(name, 100, MINUTE)

    async def shared_count():
        count = await there.add(name, 0, MINUTE)
        return count.value > 100 and count

    async with working(here.run):
        here.add_lazily(name, BATCH, MINUTE, BATCH)
        here._windows[name].closes_at -= MINUTE - 5
        assert (await eventually(shared_count)).seconds_left > 5
