"""A caller who takes too much of the server waits, and nobody else does."""

import asyncio
import time
from types import SimpleNamespace

import pytest
from graphql import get_introspection_query

from api.graphql import cpu_quota
from api.graphql.cpu_quota import LIGHT_COST, CpuQuotas
from api.graphql.engine import LIGHT_BYTES, SECONDS_PER_RESULT, Engine
from api.graphql.errors import Rejected
from api.graphql.metering import Meter, processor_clock
from api.schema import schema
from infra.settings import Settings
from services.runtime.overload import LoadShedder
from services.runtime.rate_limits import MAX_ANONYMOUS_SOCKETS_PER_ADDRESS
from tests.api.transports import TRANSPORTS, code_in
from tests.support.clients import PATIENCE, Client
from tests.support.labyrinth_match import Match
from tests.support.servers import Server

HEAVY = LIGHT_COST + 1
TWICE = "again: __schema { types { ...FullType } } __schema {"
SCHOOL, HOME = "192.0.2.1", "192.0.2.2"


@pytest.fixture
def quota_of(monkeypatch):
    monkeypatch.setattr(cpu_quota, "PATIENCE_SECONDS", 0.2)
    return CpuQuotas(Settings()).quota_of


async def is_refused(quota, cost):
    try:
        await quota.wait_or_refuse(cost)
    except Rejected:
        return True
    return False


async def is_served(quota, cost):
    """A loaded machine may run out of patience, which one with a debt would do every time."""
    return not (await is_refused(quota, cost) and await is_refused(quota, cost))


def work_for(seconds):
    end = processor_clock.now() + seconds
    while processor_clock.now() < end:
        pass


async def test_a_meter_counts_the_tasks_that_its_work_starts_and_no_others():
    async def child():
        work_for(0.01)

    async def stranger():
        await has_begun.wait()
        work_for(0.1)

    async def parent():
        has_begun.set()
        await asyncio.gather(child(), child(), unrelated)

    has_begun, meter = asyncio.Event(), Meter()
    unrelated = asyncio.create_task(stranger())
    await meter.time(parent())

    assert 0.02 <= meter.seconds < 0.1


async def test_long_operations_use_up_the_right_to_heavy_ones_only(quota_of):
    quota_of("ann", SCHOOL).charge(1.0)

    assert await is_refused(quota_of("ann", SCHOOL), HEAVY)
    assert await is_served(quota_of("ann", SCHOOL), LIGHT_COST)
    assert await is_served(quota_of("bob", SCHOOL), HEAVY)


async def test_many_brief_operations_use_up_the_whole_share(quota_of):
    for _ in range(1000):
        quota_of("ann", SCHOOL).charge(0.005)

    assert await is_refused(quota_of("ann", SCHOOL), 1)
    assert await is_served(quota_of("bob", SCHOOL), 1)


async def test_changing_tokens_gains_only_the_share_of_an_address(quota_of):
    for token in range(10):
        quota_of(str(token), HOME).charge(1.0)

    assert await is_refused(quota_of("fresh", HOME), HEAVY)
    assert await is_served(quota_of("fresh", SCHOOL), HEAVY)


async def test_a_caller_runs_only_one_costliest_operation_at_a_time(quota_of):
    quota, is_done = quota_of("ann", HOME), asyncio.Event()
    running = asyncio.create_task(quota.run(Settings().max_cost, is_done.wait()))
    await asyncio.sleep(0)

    assert await is_refused(quota, HEAVY)
    is_done.set()
    await running
    assert await is_served(quota, HEAVY)


async def test_a_share_comes_back_with_time(quota_of):
    quota = quota_of("ann", HOME)
    began = time.monotonic()
    quota.charge(0.5 + cpu_quota.BRIEF_SECONDS + 0.001)  # a debt that takes 0.2 s to pay off

    await quota.wait_for_turn(HEAVY)

    assert time.monotonic() - began > 0.19


async def test_others_are_served_amid_the_operations_that_one_caller_sends_at_once(quota_of):
    served = []

    async def operate(name):
        quota = quota_of(name, SCHOOL)
        await quota.wait_for_turn(1)
        quota.charge(0.015)
        served.append(name)

    await asyncio.gather(*map(operate, ["ann"] * 4 + ["bob"]))

    assert served[-1] == "ann"


async def test_a_crowd_without_tokens_gets_an_update_with_no_pause(quota_of, monkeypatch):
    monkeypatch.setattr(cpu_quota, "time", SimpleNamespace(monotonic=lambda: 0))
    crowd, one = quota_of("", SCHOOL), quota_of("ann", HOME)
    for quota in (crowd, one):
        quota.charge_transport(MAX_ANONYMOUS_SOCKETS_PER_ADDRESS * 2 * SECONDS_PER_RESULT)

    assert (crowd.must_wait, one.must_wait) == (False, True)


async def test_a_crowd_without_tokens_starts_its_home_pages_side_by_side(quota_of):
    crowd, is_done, begun = quota_of("", SCHOOL), asyncio.Event(), []

    async def list_games():
        await crowd.wait_or_refuse(HEAVY)
        begun.append(crowd)
        await crowd.run(HEAVY, is_done.wait())

    pupils = [asyncio.create_task(list_games()) for _ in range(cpu_quota.ANONYMOUS_AT_ONCE + 1)]
    await asyncio.sleep(0)

    assert len(begun) == cpu_quota.ANONYMOUS_AT_ONCE
    is_done.set()
    await asyncio.gather(*pupils)


async def test_a_debt_that_comes_during_a_turn_is_announced_before_the_wait(quota_of):
    quota, is_announced = quota_of("ann", HOME), asyncio.Event()
    wait_for_turn = asyncio.create_task(quota.wait_for_turn(HEAVY, before_waiting=is_announced.set))
    await asyncio.sleep(0)
    assert not is_announced.is_set()

    quota.charge(1000)

    await asyncio.wait_for(is_announced.wait(), PATIENCE)
    wait_for_turn.cancel()


async def test_reading_a_large_request_is_paid_for(quota_of):
    engine = Engine(schema, object, Settings(), LoadShedder(Settings()))
    quota, large = quota_of("ann", HOME), bytes(LIGHT_BYTES + 1)
    quota.charge(0.5)  # all that long operations have saved up
    await quota.wait_for_turn(HEAVY)

    await engine.decode(large, lambda _text: work_for(0.1), quota)

    with pytest.raises(Rejected, match="RATE_LIMITED"):
        await engine.decode(large, len, quota)
    assert await engine.decode(b"{}", len, quota) == 2


async def test_without_rate_limits_nobody_waits():
    quota = CpuQuotas(Settings(rate_limits="off")).quota_of("ann", HOME)
    quota.charge(1000)

    assert await is_served(quota, HEAVY)


async def test_a_greedy_client_is_refused_while_the_rest_of_its_class_plays(shared_urls, http):
    async def pupils_play(host, guest):
        await host.data("{ games(first: 20) { edges { node { id seats { player { name } } } } } }")
        match = await Match.started(host, guest)
        async with guest.watch(match.id) as watcher:
            *_, last = await match.play(2)
            await watcher.until(last["version"])

    async def flood(send):
        body = {"query": get_introspection_query().replace("__schema {", TWICE, 1)}
        while "data" in (answer := await send(http, greedy, body)):
            pass
        return answer

    with Server(**shared_urls, TABLEE_RATE_LIMITS="on") as server:
        greedy, *pupils = await asyncio.gather(*(Client(http, server).sign_in() for _ in range(37)))
        async with asyncio.timeout(PATIENCE):
            floods = [asyncio.create_task(flood(send)) for send in TRANSPORTS * 6]
            await asyncio.gather(*map(pupils_play, pupils[::2], pupils[1::2]))
            refusal = await next(asyncio.as_completed(floods))
        for task in floods:
            task.cancel()
        await asyncio.wait(floods)

    assert code_in(refusal) == "RATE_LIMITED"
    assert refusal["errors"][0]["extensions"]["retryAfterSeconds"] >= 1
