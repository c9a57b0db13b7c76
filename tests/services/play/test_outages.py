"""Promise 7: games go on without Redis, and service resumes by itself when Postgres is back."""

import asyncio
import sys
from contextlib import asynccontextmanager

import pytest
from redis.asyncio import Redis

from tests.support.clients import Client, events_of, eventually
from tests.support.clusters import Cluster, frozen, kill, restart, until_ready
from tests.support.cuttable_proxy import CuttableProxy
from tests.support.documents import BRIEF_UPDATE, game
from tests.support.labyrinth_match import Match
from tests.support.servers import Server

WITHOUT_POLLING = (
    sys.executable,
    "-c",
    "from api import cli; from services.streams import relay;"
    " relay.POLL_SECONDS *= 3600; cli.main()",
)


@pytest.fixture(scope="module")
def cluster():
    with Cluster() as running:
        yield running


@pytest.fixture(autouse=True)
def mended(cluster):
    yield
    cluster.mend()
    for replica in cluster.replicas:
        assert "Traceback" not in replica.log, replica.log


@pytest.fixture
async def match(http, cluster):
    """Played through the first replica."""
    await until_ready(http, cluster.replicas[0], postgres=True, redis=True)
    ann, bob = [await Client(http, cluster.replicas[0]).sign_in() for _ in range(2)]
    return await Match.started(ann, bob)


@asynccontextmanager
async def watching(http, replica, match):
    async with Client(http, replica).watch(match.id, BRIEF_UPDATE) as watcher:
        await watcher.next()
        yield watcher


@asynccontextmanager
async def third_replica(cluster, redis_url, **options):
    replica = Server(DATABASE_URL=cluster.postgres.url, REDIS_URL=redis_url, **options)
    await asyncio.to_thread(replica.__enter__)
    try:
        yield replica
        assert "Traceback" not in replica.log, replica.log
    finally:
        await asyncio.to_thread(replica.__exit__)


async def assert_sees_moves(watcher, match, commands=2):
    answers = await match.play(commands, to_win=False)
    assert events_of(await watcher.until(answers[-1]["version"])) == events_of(answers)


async def until_subscribers(cluster, match, count):
    async with Redis.from_url(cluster.redis.url) as redis:

        async def are_there():
            ((_, subscribers),) = await redis.pubsub_numsub(f"tablee:game:{match.id}")
            return subscribers == count

        await eventually(are_there)


async def flush(cluster):
    async with Redis.from_url(cluster.redis.url) as redis:
        await redis.flushall()
        await redis.client_kill_filter(_type="pubsub")


async def test_watchers_share_one_channel_which_closes_behind_the_last(http, cluster, match):
    there = cluster.replicas[1]
    async with watching(http, there, match) as one, watching(http, there, match) as other:
        await until_subscribers(cluster, match, 1)
        (answer,) = await match.play(1)
        assert await one.next() == await other.next() == answer

    await until_subscribers(cluster, match, 0)


async def test_games_go_on_when_redis_is_killed_and_use_it_again_when_it_is_back(
    http, cluster, match
):
    there = cluster.replicas[1]
    async with watching(http, there, match) as watcher:
        await kill(cluster.redis)

        await assert_sees_moves(watcher, match)
        assert (await until_ready(http, there, redis=False)).status_code == 200

        await restart(cluster.redis)
        await until_subscribers(cluster, match, 1)
        await assert_sees_moves(watcher, match)


async def test_watchers_miss_nothing_when_redis_is_flushed_and_drops_them(http, cluster, match):
    async with watching(http, cluster.replicas[1], match) as watcher:
        await until_subscribers(cluster, match, 1)

        await flush(cluster)

        await assert_sees_moves(watcher, match)
        await until_subscribers(cluster, match, 1)


async def test_a_replica_starts_without_redis_and_takes_it_up_later(http, cluster, match):
    await kill(cluster.redis)

    async with (
        third_replica(cluster, cluster.redis.url) as late,
        watching(http, late, match) as watcher,
    ):
        match.players["RED"] = match.players["RED"].through(late)
        await assert_sees_moves(watcher, match, commands=4)

        await restart(cluster.redis)
        await until_subscribers(cluster, match, 1)


async def test_redis_alone_carries_moves_and_a_silent_cut_is_noticed_and_made_up_for(
    http, cluster, match
):
    async with (
        CuttableProxy(cluster.redis.socket) as proxy,
        third_replica(cluster, f"redis://127.0.0.1:{proxy.port}", command=WITHOUT_POLLING) as far,
        watching(http, far, match) as watcher,
    ):
        for _ in range(3):  # subscribing reads the log once, which could explain only one
            await assert_sees_moves(watcher, match, commands=1)

        proxy.cut()
        match.players["YELLOW"] = match.players["YELLOW"].through(cluster.replicas[1])
        missed = await match.play(2, to_win=False)
        proxy.restore()

        assert events_of(await watcher.until(missed[-1]["version"])) == events_of(missed)
        await assert_sees_moves(watcher, match, commands=1)


async def test_watchers_catch_up_from_postgres_while_redis_hangs(http, cluster, match):
    async with watching(http, cluster.replicas[1], match) as watcher:
        with frozen(cluster.redis.pid()):
            await assert_sees_moves(watcher, match)


async def test_the_list_of_games_matches_postgres_after_a_flush_and_a_pause(cluster, match):
    ann, bob = match.players.values()
    paused = cluster.replicas[1]
    query = "query ($id: ID) { games(filter: {playerId: $id}) { edges { node { id status } } } }"
    await ann.through(paused).data(query, id=ann.id)

    with frozen(paused.process.pid):
        await flush(cluster)
        await bob.do("leaveGame", BRIEF_UPDATE, gameId=match.id)
        newer = await Match.seated(ann)

    for replica in (paused, cluster.replicas[0]):
        listed = await ann.through(replica).data(query, id=ann.id)
        assert [edge["node"] for edge in listed["games"]["edges"]] == [
            {"id": newer.id, "status": "OPEN"},
            {"id": match.id, "status": "FINISHED"},
        ]


@asynccontextmanager
async def down(postgres):
    await kill(postgres)
    yield
    await restart(postgres)


@asynccontextmanager
async def hanging(postgres):
    with frozen(postgres.pid()):
        yield


@pytest.mark.parametrize("outage", [down, hanging])
async def test_without_postgres_commands_are_unavailable_and_then_service_resumes(
    http, cluster, match, outage
):
    here, there = cluster.replicas
    ann = match.players["RED"]
    insertion = {"gameId": match.id, "arrow": "TOP_1", "commandId": "once"}
    async with watching(http, there, match) as watcher:
        async with outage(cluster.postgres):
            move, creation, query, ready, alive = await asyncio.gather(
                ann.send("insertTile", BRIEF_UPDATE, **insertion),
                ann.send("createGame", BRIEF_UPDATE, rules={"labyrinth": {}}),
                Client(http, here).request(game("{ version }"), id=match.id),
                http.get(f"{here.address}readyz"),
                http.get(f"{here.address}healthz"),
            )

        assert move["code"] == creation["code"] == "UNAVAILABLE"
        assert query["errors"][0]["extensions"]["code"] == "UNAVAILABLE"
        assert (ready.status_code, alive.status_code) == (503, 200)

        await until_ready(http, here, postgres=True)
        answer = await ann.do("insertTile", BRIEF_UPDATE, **insertion)
        assert await watcher.next() == answer
        await assert_sees_moves(watcher, match)
