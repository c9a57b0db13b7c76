import asyncio
from contextlib import ExitStack

import pytest

from infra.errors import Unavailable
from services.runtime import live_values
from services.runtime.live_values import WOKEN_AT_ONCE, LiveValues


@pytest.fixture(autouse=True)
def _hurried(monkeypatch):
    for name in ("READ_SPACING_SECONDS", "RETRY_SECONDS", "TICK_SECONDS"):
        monkeypatch.setattr(live_values, name, 0.001)


class Source:
    def __init__(self, backstop_seconds=3600, **options):
        self.values, self.reads, self.failures = {}, [], []
        self.live = LiveValues(self._read, backstop_seconds=backstop_seconds, **options)

    async def _read(self, keys):
        self.reads.append(keys)
        if self.failures:
            raise self.failures.pop(0)
        return {key: self.values.get(key, 0) for key in keys}


async def test_many_keys_take_one_read_and_then_only_the_stale_one_is_read():
    source, tasks_before = Source(), asyncio.all_tasks()
    with ExitStack() as stack:
        followers = [stack.enter_context(source.live.follow(key % 50)) for key in range(100)]
        assert await asyncio.gather(*map(anext, followers)) == [0] * 100

        source.values[7] = 1
        for key in (7, 7, "which nobody follows"):
            source.live.mark_stale(key)

        assert (await anext(followers[7]), await anext(followers[57])) == (1, 1)
        assert source.reads == [list(range(50)), [7]]
    await asyncio.gather(*asyncio.all_tasks() - tasks_before, return_exceptions=True)


@pytest.mark.parametrize("options", [{"backstop_seconds": 0.01}, {"is_volatile": lambda _: True}])
async def test_a_change_that_nobody_tells_of_still_comes(options):
    source = Source(**options)
    with source.live.follow("key") as follower:
        await anext(follower)
        source.values["key"] = 1
        assert await anext(follower) == 1


@pytest.mark.parametrize("ticks_before", range(4))
async def test_a_key_is_read_again_within_the_backstop_whenever_it_came(ticks_before):
    """A volatile key is read at every tick, and so counts them."""

    async def read(keys):
        reads.append(keys)
        return {key: len(reads) if key == "clock" else None for key in keys}

    reads, period = [], 8
    live = LiveValues(read, backstop_seconds=period * live_values.TICK_SECONDS, is_volatile=bool)
    with live.follow("clock") as clock:
        for _ in range(2 + ticks_before):
            await anext(clock)
        with live.follow("late") as late:
            await anext(late)
            reads.clear()
            while sum("clock" in keys for keys in reads) <= period:
                await anext(clock)

            assert any("late" in keys for keys in reads[: period + 1])


async def test_a_minor_change_waits_for_its_time_and_any_other_does_not(monkeypatch):
    monkeypatch.setattr(live_values, "MINOR_SECONDS_PER_FOLLOWER", 3600)
    monkeypatch.setattr(live_values, "MOST_MINOR_SECONDS", 3600)
    source = Source(is_minor=lambda old, new: new - old == 1)

    async def change_to(value):
        source.values["key"], reads = value, len(source.reads)
        source.live.mark_stale("key")
        while len(source.reads) == reads:  # noqa: ASYNC110
            await asyncio.sleep(0.001)

    with source.live.follow("key") as follower:
        await anext(follower)
        await change_to(1)
        assert not follower.is_behind
        await change_to(5)
        assert await anext(follower) == 5

        await change_to(6)
        assert not follower.is_behind
        monkeypatch.setattr(live_values, "MOST_MINOR_SECONDS", 0)
        assert await anext(follower) == 6


async def test_a_crowd_is_woken_a_few_at_a_time_and_all_of_it():
    source = Source()
    with ExitStack() as stack:
        crowd = [stack.enter_context(source.live.follow("key")) for _ in range(3 * WOKEN_AT_ONCE)]
        await asyncio.gather(*map(anext, crowd))
        waits = [asyncio.ensure_future(anext(follower)) for follower in crowd]
        woken = []
        waits[0].add_done_callback(lambda _: woken.append(sum(each.done() for each in waits)))
        await asyncio.sleep(0)  # so that all are waiting

        source.values["key"] = 1
        source.live.mark_stale("key")

        assert await asyncio.gather(*waits) == [1] * len(crowd)
        assert woken[0] < len(crowd)


async def test_an_outage_is_waited_out_and_a_failure_ends_only_those_who_follow_then():
    source = Source()
    source.failures = [Unavailable("down")]
    with source.live.follow("key") as old:
        assert await anext(old) == 0

        source.failures = [ValueError("broken")]
        source.live.mark_stale("key")
        with pytest.raises(ValueError, match="broken"):
            await anext(old)

        with source.live.follow("key") as newcomer:
            assert await anext(newcomer) == 0
