import asyncio
from contextlib import aclosing

import pytest

from infra.errors import Unavailable
from services.runtime.polling import SharedPoll


def poll_of(*outcomes):
    """Reads them in turn, raising those that are errors, and then waits for ever."""
    left = list(outcomes)

    async def read(_):
        if not left:
            await asyncio.Future()
        if isinstance(outcome := left.pop(0), Exception):
            raise outcome
        return outcome

    return SharedPoll(read, seconds=0.001)


async def test_an_outage_is_waited_out():
    async with aclosing(poll_of(Unavailable("down"), "back").changes("key")) as changes:
        assert await anext(changes) == "back"


async def test_a_failure_ends_those_who_follow_but_not_those_who_come_after_it():
    poll, tasks_before = poll_of("old", ValueError("broken"), "new"), asyncio.all_tasks()
    slow, quick = poll.changes("key"), poll.changes("key")
    assert await asyncio.gather(anext(slow), anext(quick)) == ["old", "old"]
    with pytest.raises(ValueError, match="broken"):
        await anext(quick)

    async with aclosing(poll.changes("key")) as newcomer, aclosing(poll.changes("key")) as last:
        assert await anext(newcomer) == "new"
        await slow.aclose()
        assert await anext(last) == "new"

    assert asyncio.all_tasks() == tasks_before
