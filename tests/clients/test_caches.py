"""Apollo's and urql's default caches, through a whole game and its replay."""

import itertools
import json
from contextlib import asynccontextmanager
from pathlib import Path

import pytest

from tests.clients.programs import require_node, running
from tests.support.labyrinth_match import Match

pytestmark = [pytest.mark.lengthy, pytest.mark.parametrize("library", ["apollo", "urql"])]

HERE = Path(__file__).parent
BOARD = """{ __typename id version status waitingFor
    seats { __typename color rank player { __typename id name } }
    state { __typename ... on LabyrinthState {
        phase pawns { __typename color cell { __typename row column } target { __typename number } }
    } }
}"""
GAME = f"query Game($id: ID!) {{ game(id: $id) {BOARD} }}"
LIVE = f"subscription Live($id: ID!) {{ update: gameUpdates(gameId: $id) {{ game {BOARD} }} }}"
PAST = f"""query Past($id: ID!, $version: Int) {{
    game(id: $id) {{ __typename id snapshot(atVersion: $version) {BOARD} }}
}}"""
TO_WATCH = f"subscription ToWatch {{ gamesToWatch(first: 20) {{ id snapshot {BOARD} }} }}"
INSERT = """mutation Insert($input: InsertTileInput!) {
    insertTile(input: $input) { ... on GameUpdate { %s %s } }
}"""


class CachingClient:
    def __init__(self, program):
        self._program = program
        self._tags = itertools.count()

    def start(self, action, document, **variables):
        order = {"action": action, "document": document, "variables": variables}
        tag = next(self._tags)
        self._program.process.stdin.write(json.dumps(order | {"tag": tag}).encode() + b"\n")
        return tag

    async def next(self, tag):
        report = await self._program.until(tag=tag)
        assert "error" not in report, report
        return report["data"]

    async def do(self, action, document, **variables):
        return await self.next(self.start(action, document, **variables))

    async def follow(self, tag, version):
        while (await self.next(tag))["update"]["game"]["version"] < version:
            pass


@asynccontextmanager
async def caching(library, player):
    command = (require_node(HERE), HERE / "caches.mjs", library, player.server.url, player.token)
    async with running(*command) as program:
        yield CachingClient(program)


async def test_the_cache_stays_right_through_a_game_and_its_replay(library, ann, bob):
    match = await Match.started(ann, bob, rules={"expert": True})
    first_move = {"gameId": match.id, "arrow": "TOP_1", "commandId": "first"}
    insert = INSERT % ("snapshot", BOARD)

    async def is_right(document, **variables):
        cached = await client.do("read", document, id=match.id, **variables)
        return cached == await ann.data(document, id=match.id, **variables)

    async with caching(library, ann) as client:
        await client.do("query", GAME, id=match.id)
        live = client.start("subscribe", LIVE, id=match.id)
        await client.next(live)
        await client.do("mutate", insert, input=first_move)
        versions = [answer["version"] for answer in await match.play(7)]
        await client.follow(live, versions[-1])
        assert await is_right(GAME)

        retried = await client.do("mutate", insert, input=first_move)
        assert retried["insertTile"]["snapshot"]["version"] < versions[0]
        await client.do("subscribe", TO_WATCH)
        await client.do("query", PAST, id=match.id, version=versions[0])
        assert await is_right(GAME)

        versions += [answer["version"] for answer in await match.play()]
        await client.follow(live, versions[-1])
        steps = versions[:: len(versions) // 8]
        for version in steps:
            await client.do("query", PAST, id=match.id, version=version)

        assert all([await is_right(PAST, version=version) for version in steps])
        assert await is_right(GAME)
        assert (await client.do("read", GAME, id=match.id))["game"]["status"] == "FINISHED"


async def test_a_retry_that_selects_the_game_itself_puts_the_cache_back(library, ann, bob):
    """Which is why the guide says to select the snapshot."""
    match = await Match.started(ann, bob)
    first_move = {"gameId": match.id, "arrow": "TOP_1", "commandId": "first"}
    moved = await ann.do("insertTile", **first_move)
    await match.play(3)

    async with caching(library, ann) as client:
        await client.do("query", GAME, id=match.id)
        await client.do("mutate", INSERT % ("game", BOARD), input=first_move)
        cached = await client.do("read", GAME, id=match.id)

    assert cached["game"]["version"] == moved["version"]
