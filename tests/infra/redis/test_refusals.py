"""A Redis that answers, and refuses what Tablée needs. Each is a real one, set up so."""

import asyncio
import re
from contextlib import asynccontextmanager
from pathlib import Path

import pytest
from redis.asyncio import Redis
from redis.crc import key_slot
from structlog.testing import capture_logs

from infra import embedded
from infra.doctor.redis import check_redis
from infra.errors import StartupError
from infra.redis import bus, client, commands
from tests.deploy.programs import free_ports
from tests.support.background import working
from tests.support.clients import Client, eventually
from tests.support.clusters import own, until_ready
from tests.support.labyrinth_match import Match
from tests.support.servers import Server
from tests.support.tables import say

ROOT = Path(__file__).parents[3]
(RULES,) = re.findall(
    r"ACL SETUSER tablee on >password (.*)", (ROOT / "docs/providers.md").read_text()
)
SET_USER = "ACL SETUSER tablee on >hush-hush"
NARROWEST = f"{SET_USER} resetkeys resetchannels -@all {RULES}"
# What breaks it, what mends it, and what the cause must say.
FAULTS = {
    "command": (f"{SET_USER} -hset", NARROWEST, "NOPERM .*'hset'"),
    "subscribing": (f"{SET_USER} -subscribe -ping", NARROWEST, "NOPERM"),
    "keys": (f"{SET_USER} resetkeys ~tablee:count:*", NARROWEST, "NOPERM .*key"),
    "channels": (f"{SET_USER} resetchannels", NARROWEST, "NOPERM .*channel"),
    "full": ("CONFIG SET maxmemory 1", "CONFIG SET maxmemory 0", "OOM .*maxmemory"),
}


@pytest.fixture(scope="module")
def redis():
    with own(embedded.Redis) as server:
        yield server


@pytest.fixture
async def url(redis):
    """Of the user that the manual describes."""
    await tell(redis, NARROWEST)
    return redis.url.replace("://", "://tablee:hush-hush@") + "?db=1"


@pytest.fixture(autouse=True)
def quick_probes(monkeypatch):
    monkeypatch.setattr(bus, "PROBE_SECONDS", 0.02)
    monkeypatch.setattr(bus, "RETRY_SECONDS", 0.02)
    monkeypatch.setattr(client, "RETRY_SECONDS", 0)


async def tell(server, command):
    async with Redis.from_url(server.url, protocol=2) as admin:
        return await admin.execute_command(*command.split())


@asynccontextmanager
async def running_bus(url):
    async with bus.connect(url) as connected, working(connected.run):
        yield connected


async def until_up_is(expected, connected):
    async def is_so():
        return connected.is_up is expected

    await eventually(is_so)


async def doctor_says(url):
    verdict, _, text = await check_redis(url)
    assert "hush" not in text
    return f"{verdict} {text}"


@pytest.mark.parametrize("fault", FAULTS)
async def test_a_refusal_is_named_once_and_ends_by_itself(redis, url, fault):
    breaking, mending, cause = FAULTS[fault]
    async with running_bus(url) as connected:
        await until_up_is(True, connected)
        with capture_logs() as lines:
            await tell(redis, breaking)
            await until_up_is(False, connected)
            for _ in range(10):
                connected.publish("tablee:game:any", b"")
                assert re.match(f"FAIL Cannot use it .{cause}", await doctor_says(url))
                await asyncio.sleep(bus.RETRY_SECONDS)
                assert not connected.is_up
            await tell(redis, mending)
            await until_up_is(True, connected)

    (warning,) = (line for line in lines if line["log_level"] == "warning")
    assert re.match(cause, warning["cause"])


@pytest.mark.parametrize("rule", [rule for rule in RULES.split() if rule.startswith("+")])
async def test_the_doctor_tries_every_command_in_the_manual_and_leaves_nothing_for_good(
    redis, url, rule
):
    await tell(redis, "FLUSHALL")
    await tell(redis, f"{SET_USER} -{rule[1:]}")

    assert re.match(f"FAIL .*NOPERM .*'{rule[1:]}'.*the ACL", await doctor_says(url))
    keys = (await tell(redis, "INFO keyspace")).get("db1", {"keys": 0, "expires": 0})
    assert keys["keys"] == keys["expires"]


def test_the_manual_allows_every_command_in_the_source():
    sources = [
        path.read_text() for part in ("infra", "services") for path in (ROOT / part).rglob("*.py")
    ]
    users = [source for source in sources if "_redis.run(" in source]
    used = {name.lower() for source in users for name in re.findall(r'\("([A-Z]+)", ', source)}

    assert "incrby" in used
    assert [name for name in used if f"+{name}" not in RULES.split()] == []


async def test_the_doctor_needs_no_info(redis, url):
    assert await doctor_says(url) == "ok It takes every command that Tablée uses."
    assert (await doctor_says(redis.url)).startswith("ok Version ")


async def test_the_scratchpad_logs_a_refusal_once_and_without_its_key(redis, url):
    await tell(redis, f"{SET_USER} -incrby")
    async with client.connect(url) as shared:
        with capture_logs() as lines:
            for _ in range(3):
                assert await shared.run([("INCRBY", "tablee:count:127.0.0.9", 1)]) is None

    (line,) = lines
    assert line["cause"].startswith("NOPERM")
    assert "127.0.0.9" not in str(line)


def on_loopback(*options):
    """A kind of Redis that also has a port, that port, and its port in a cluster."""
    port, cluster_port = free_ports(2)

    class OnLoopback(embedded.Redis):
        def _options(self):
            ports = ["--port", str(port), "--cluster-port", str(cluster_port)]
            return [*super()._options(), "--bind", "127.0.0.1", *ports, *options]

    return OnLoopback, port, cluster_port


async def test_a_password_that_redis_quotes_is_not_shown():
    kind, *_ = on_loopback("--rename-command", "AUTH", "")
    with own(kind) as server:
        url = server.url.replace("://", "://:hush-hush@")
        assert "unknown command 'AUTH'" in await doctor_says(url)
        with pytest.raises(StartupError, match=r"unknown command 'AUTH'$"):
            async with bus.connect(url):
                pass


@pytest.mark.lengthy
async def test_each_node_of_a_cluster_is_refused():
    (first, *_), (second, *ports) = (on_loopback("--cluster-enabled", "yes") for _ in range(2))
    with own(first) as one, own(second) as other:
        assert re.match("FAIL .*CLUSTERDOWN.*not in cluster mode", await doctor_says(one.url))
        await tell(one, "CLUSTER ADDSLOTSRANGE 0 8191")
        await tell(other, "CLUSTER ADDSLOTSRANGE 8192 16383")
        await tell(one, "CLUSTER MEET 127.0.0.1 {} {}".format(*ports))

        async def both_redirect():
            said = [await doctor_says(node.url) for node in (one, other)]
            return all(re.match("FAIL .*MOVED.*not in cluster mode", each) for each in said)

        await eventually(both_redirect)


def test_the_probe_has_a_key_in_each_third_of_a_clusters_slots():
    keys = {command[1] for command in commands._MAKING_KEYS}

    assert {key_slot(key.encode()) * 3 // 16384 for key in keys} == {0, 1, 2}


async def test_a_replica_is_refused_and_the_address_is_followed_to_the_primary(tmp_path):
    kind, port, _ = on_loopback()
    address = tmp_path / "redis"
    with own(kind) as primary, own(embedded.Redis) as replica:
        await tell(replica, f"REPLICAOF 127.0.0.1 {port}")
        address.symlink_to(replica.socket)
        assert re.match("FAIL .*READONLY.*the primary", await doctor_says(f"unix://{address}"))
        async with running_bus(f"unix://{address}") as connected:
            await asyncio.sleep(10 * bus.RETRY_SECONDS)
            assert not connected.is_up

            (tmp_path / "new").symlink_to(primary.socket)
            (tmp_path / "new").replace(address)
            await until_up_is(True, connected)


@pytest.mark.lengthy
async def test_a_server_works_under_the_manuals_acl_and_reports_a_full_redis(
    redis, url, database_url, http
):
    async def is_reported(value):
        metrics = (await http.get(f"{server.address}metrics")).text
        return f"tablee_redis_up {value:.1f}" in metrics

    await tell(redis, "ACL LOG RESET")
    with Server(DATABASE_URL=database_url, REDIS_URL=url, TABLEE_RATE_LIMITS="on") as server:
        ann, bob = [await Client(http, server).sign_in() for _ in range(2)]
        match = await Match.started(ann, bob)
        async with bob.watch(match.id) as watcher:
            await watcher.next()
            await match.play(2)
            assert "Refusal" not in str(await say(ann, match.id, "HELLO"))
        await until_ready(http, server, redis=True)
        refused = {entry[entry.index(b"object") + 1] for entry in await tell(redis, "ACL LOG")}
        assert refused <= {b"client|setinfo"}  # the client's greeting, which it does without

        await tell(redis, "CONFIG SET maxmemory 1")
        assert (await until_ready(http, server, redis=False)).status_code == 200
        await eventually(lambda: is_reported(0))
        await match.play(2)

        await tell(redis, "CONFIG SET maxmemory 0")
        await until_ready(http, server, redis=True)
        await eventually(lambda: is_reported(1))
        (line,) = (line for line in server.log.splitlines() if "Cannot use Redis" in line)
        assert "OOM" in line
        assert "hush" not in server.log
