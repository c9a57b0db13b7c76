"""Promise 1: an acknowledged command is in Postgres, whatever is killed."""

import pytest

from tests.support.busy_games import assert_log_is_as_acknowledged, busy_games, until_a_setback
from tests.support.clients import Client
from tests.support.clusters import Cluster, kill, restart

GAMES = 12


@pytest.fixture(scope="module")
def cluster():
    with Cluster() as running:
        yield running


@pytest.fixture(autouse=True)
def mended(cluster):
    yield
    cluster.mend()


async def kill_a_replica(cluster, games):
    cluster.replicas[0].kill()
    await until_a_setback(games)


async def kill_redis(cluster, games):
    await kill(cluster.redis)


async def kill_and_restart_postgres(cluster, games):
    await kill(cluster.postgres)
    await until_a_setback(games)
    await restart(cluster.postgres)


@pytest.mark.parametrize("crash", [kill_a_replica, kill_redis, kill_and_restart_postgres])
@pytest.mark.lengthy
async def test_a_crash_amid_many_games_loses_and_doubles_no_command(http, cluster, crash):
    async with busy_games(http, cluster.replicas, GAMES) as games:
        await crash(cluster, games)

    await assert_log_is_as_acknowledged(cluster.postgres.url, games)
    for replica in cluster.replicas:
        assert "Traceback" not in replica.log, replica.log


async def test_a_command_sent_again_after_a_restart_gets_its_first_answer(http, cluster):
    replica = cluster.replicas[0]
    ann = await Client(http, replica).sign_in()
    creation = {"rules": {"labyrinth": {}}, "visibility": "PRIVATE", "commandId": "create"}
    created = await ann.do("createGame", **creation)
    join = {"gameId": created["game"]["id"], "extraSeat": True, "commandId": "join"}
    joined = await ann.do("joinGame", **join)

    replica.kill()
    await restart(replica)

    assert await ann.send("joinGame", **join) == joined
    assert await ann.send("createGame", **creation) == created
    assert await ann.game(join["gameId"]) == joined["game"]
