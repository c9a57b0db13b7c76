"""Clocks, bots, the queue and presence, while parts of the server fail."""

import asyncio
from datetime import UTC, datetime
from itertools import cycle

import pytest

from domain.actors import Bot, Clock, decode_actor
from domain.encoding import decode_events
from domain.table.bots import bot_to_move
from domain.table.events import TurnTimedOut
from domain.table.state import Status
from domain.table.timing import after_command
from tests.support.clients import eventually
from tests.support.clusters import Cluster, kill, restart, until_ready
from tests.support.documents import BRIEF_UPDATE
from tests.support.tables import (
    LABYRINTH,
    MAYAGE,
    events_until,
    fetch,
    follow_table,
    guests,
    matched,
    next_where,
    open_table,
    quick_match,
    say,
    start_table,
    ticket_of,
    types_of,
)

TURN_SECONDS = 3


@pytest.fixture(scope="module")
def running_cluster():
    with Cluster() as running:
        yield running


@pytest.fixture
async def cluster(running_cluster, http):
    await asyncio.to_thread(running_cluster.mend)
    for replica in running_cluster.replicas:
        await until_ready(http, replica, postgres=True)
    yield running_cluster
    for replica in running_cluster.replicas:
        assert "Traceback" not in replica.log, replica.log


async def running_clock(host, other):
    game_id = await start_table(host, other, turnSeconds=TURN_SECONDS)
    return game_id, datetime.fromisoformat((await host.game(game_id, "{ deadline }"))["deadline"])


async def until(moment):
    await asyncio.sleep((moment - datetime.now(UTC)).total_seconds())


async def clocks_first_act(viewer, game_id, expected):
    happened = types_of(await events_until(viewer, game_id, expected))
    return next(name for name in happened if name in ("ClockExtended", "TurnTimedOut"))


@pytest.mark.lengthy
async def test_after_all_replicas_die_players_have_their_time_and_their_place_in_the_queue(
    cluster, http
):
    ann, bob, cleo = await guests(http, cluster.replicas[:1], 3)
    ticket = await quick_match(cleo)
    game_id, deadline = await running_clock(ann, bob)

    for replica in cluster.replicas:
        replica.kill()
    await until(deadline)
    await asyncio.gather(*map(restart, cluster.replicas))

    assert await clocks_first_act(ann, game_id, "ClockExtended") == "ClockExtended"
    assert (await ticket_of(cleo))["since"] == ticket["since"]
    await quick_match(bob)
    assert len(set(await matched(cleo, bob))) == 1
    await events_until(ann, game_id, "TurnTimedOut")


async def test_after_postgres_was_down_players_have_their_time_back(cluster, http):
    ann, bob = await guests(http, cluster.replicas, 2)
    game_id, deadline = await running_clock(ann, bob)

    await kill(cluster.postgres)
    await until(deadline)
    await restart(cluster.postgres)
    await until_ready(http, ann.server, postgres=True)

    assert await clocks_first_act(ann, game_id, "ClockExtended") == "ClockExtended"


async def test_without_redis_presence_is_one_replicas_and_talk_is_refused_until_it_is_back(
    cluster, http
):
    ann, bob = await guests(http, cluster.replicas, 2)
    game_id = await open_table(ann, bob)
    async with ann.socket() as socket, bob.watch(game_id, BRIEF_UPDATE):
        await socket.watch(game_id, BRIEF_UPDATE)
        news = await follow_table(socket, game_id)
        await next_where(news, lambda it: it["presence"]["connected"] == ["RED", "YELLOW"])

        await kill(cluster.redis)
        await next_where(news, lambda it: it["presence"]["connected"] == ["RED"])
        assert await say(ann, game_id, "OOPS") == {"code": "UNAVAILABLE"}

        await restart(cluster.redis)
        await next_where(news, lambda it: it["presence"]["connected"] == ["RED", "YELLOW"])


async def test_the_death_of_one_replica_of_two_gives_no_time_back(cluster, http):
    doomed, survivor = cluster.replicas
    ann, bob = await guests(http, [doomed], 2)
    game_id, _ = await running_clock(ann, bob)

    doomed.kill()

    assert await clocks_first_act(ann.through(survivor), game_id, "TurnTimedOut") == "TurnTimedOut"


def replay_checking_each_act(rows):
    """An act done twice would be a timeout before its deadline, or a bot's move out of turn."""
    table = None
    for row in rows:
        actor, events = decode_actor(row["actor"].encode()), decode_events(row["events"].encode())
        if isinstance(actor, Clock):
            assert row["at"] >= table.deadline
        if isinstance(events[0], TurnTimedOut):
            assert bot_to_move(table) is None
        if isinstance(actor, Bot):
            assert bot_to_move(table).player == actor.player
        assert row["previous_version"] == (table.version if table else 0)
        table = after_command(table, events, actor, row["at"])
    return table


@pytest.mark.lengthy
async def test_200_games_of_bots_and_absent_players_finish_though_a_replica_is_killed(
    cluster, http
):
    doomed, survivor = cluster.replicas
    hosts = await guests(http, cluster.replicas, 10)
    variants = cycle([LABYRINTH, {"labyrinth": {"expert": True}}, MAYAGE])
    levels = cycle(["EASY", "MEDIUM", "HARD", "EASY"])

    async def open_twenty(host):
        return [
            await open_table(host, rules=next(variants), bots=[next(levels)], turnSeconds=1)
            for _ in range(20)
        ]

    async def start_all(host, games):
        for game_id in games:
            await host.do("startGame", "{ __typename }", gameId=game_id)

    async def games_with(event):
        query = (
            "SELECT DISTINCT game_id FROM commands WHERE game_id = ANY($1::uuid[]) AND events @> $2"
        )
        return len(await fetch(survivor, query, ids, f'[{{"type": "{event}"}}]'))

    async def all_have_finished():
        await asyncio.sleep(0.3)
        return await games_with("GameFinished") == 200

    tables = await asyncio.gather(*map(open_twenty, hosts))
    ids = [game_id for games in tables for game_id in games]
    await asyncio.gather(*map(start_all, hosts, tables))
    await eventually(lambda: games_with("TurnTimedOut"))

    doomed.kill()
    assert await games_with("GameFinished") < 200
    await eventually(all_have_finished)

    query = "SELECT * FROM commands WHERE game_id = ANY($1::uuid[]) ORDER BY previous_version"
    logs = {game_id: [] for game_id in ids}
    for row in await fetch(survivor, query, ids):
        logs[str(row["game_id"])].append(row)
    for log in logs.values():
        table = replay_checking_each_act(log)
        assert (table.status, table.resigned) == (Status.FINISHED, ("RED",))
        assert sorted(table.timing.missed_rounds["RED"]) == [0, 1, 2]
