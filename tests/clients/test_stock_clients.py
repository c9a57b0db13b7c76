"""The libraries that people already use, unchanged, against the real server."""

import asyncio
import json
import re
from asyncio.subprocess import PIPE
from pathlib import Path

import pytest

from tests.clients.dropping_proxy import DroppingProxy
from tests.clients.guide import snippets
from tests.clients.programs import require_node, running
from tests.support.clients import PATIENCE, versions_of
from tests.support.labyrinth_match import Match

HERE = Path(__file__).parent
LIBRARIES = ["graphql-ws", "graphql-sse"]


@pytest.fixture
def node():
    return require_node(HERE)


async def test_all_61_audits_of_graphql_over_http_pass(node, server):
    async with running(node, HERE / "audits.mjs", server.url) as audits:
        results = json.loads(await audits.rest())

    assert len(results) == 61
    assert [result for result in results if result["status"] != "ok"] == []


def guides_watcher(node, library, *values):
    """Its waits take no time, and it fails on one of over five seconds."""
    back_off, *connections, watch = snippets("js")
    (connect,) = (code for code in connections if f'from "{library}"' in code)
    given = f"""const [url, token, gameId] = {json.dumps(values)};
        const setTimeout = (wake, ms) => (ms <= 5000 ? setImmediate(wake) : process.exit(9));"""
    return (node, "--input-type=module", "--eval", given + back_off + connect + watch)


@pytest.mark.parametrize("library", LIBRARIES)
async def test_the_guides_watcher_stops_when_its_token_is_refused(library, node, server):
    command = guides_watcher(node, library, server.url, "expired", "any")
    async with running(*command, cwd=HERE, stderr=PIPE) as watcher, asyncio.timeout(PATIENCE):
        _, complaint = await watcher.process.communicate()

    assert watcher.process.returncode == 1
    assert re.search(rb": 4403|with status 401", complaint)


@pytest.mark.parametrize("library", LIBRARIES)
async def test_the_guides_watcher_misses_nothing_through_a_long_outage(
    library, node, server, ann, bob
):
    match = await Match.started(ann, bob, visibility="PRIVATE")
    async with DroppingProxy(server) as proxy:
        command = guides_watcher(node, library, proxy.url, bob.token, match.id)
        async with running(*command, cwd=HERE) as watcher:
            *_, seen = await match.play(2)
            await watcher.until(version=seen["version"])
            async with proxy.outage():
                proxy.refuse(40)
                await match.play(4)
            last = await ann.do("leaveGame", gameId=match.id)
            await watcher.until(version=last["version"])

            assert await watcher.rest() == ""
            assert proxy.to_refuse == 0

    assert versions_of(watcher.reports) == list(range(1, last["version"] + 1))


async def test_apollo_plays_from_its_cache_through_a_dropped_connection(node, server, ann, bob):
    match = await Match.started(ann, bob)
    async with (
        DroppingProxy(server) as proxy,
        running(node, HERE / "apollo.mjs", proxy.url, match.id, ann.token) as apollo,
    ):
        before = await apollo.until(waitingFor=["YELLOW"])
        async with proxy.outage():
            *_, missed = await match.play(2)
        await apollo.until(version=missed["version"])
        after = await apollo.until(waitingFor=["YELLOW"])

    assert before["version"] < missed["version"] < after["version"]
    assert after["version"] == (await bob.game(match.id, "{ version }"))["version"]
    assert {f"Game:{match.id}", f"Player:{ann.id}", f"Player:{bob.id}"} <= set(after["cached"])
    # The hash alone, then with its text, and from then on the hash alone.
    insertions = [report["withText"] for report in apollo.reports if report.get("sent") == "Insert"]
    assert insertions[:2] == [False, True]
    assert set(insertions[2:]) == {False}
