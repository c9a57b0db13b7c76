"""What the client guide shows is true."""

import asyncio
import json
import os
import re
from contextlib import aclosing
from pathlib import Path
from types import SimpleNamespace

import pytest
from gql.transport.exceptions import TransportError, TransportQueryError
from graphql import parse, validate

from api.schema import schema
from tests.clients.dropping_proxy import DroppingProxy
from tests.clients.guide import GUIDE, snippets
from tests.clients.programs import running
from tests.support.clients import PATIENCE, Client, versions_of
from tests.support.labyrinth_match import Match

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="module")
def guide():
    names = {}
    exec("\n".join(snippets("python")), names)
    return SimpleNamespace(**names)


@pytest.fixture
def waits(guide, monkeypatch):
    """How long the guide's code has asked to sleep. It does not."""
    asked = []

    async def sleep(seconds):
        asked.append(seconds)

    monkeypatch.setitem(guide.command.__globals__, "asyncio", SimpleNamespace(sleep=sleep))
    return asked


async def test_the_first_request_signs_in(http, server):
    (command,) = snippets("sh")

    async with running("sh", "-c", command, env=os.environ | {"URL": server.url}) as shell:
        guest = json.loads(await shell.rest())["data"]["signInAsGuest"]

    me = await Client(http, server, guest["token"]).data("{ me { name } }")
    assert me == {"me": guest["player"]}


async def test_the_python_plays_and_checks_the_seed(guide, server, http):
    token = await guide.sign_in(server.url)
    game = await guide.start_against_a_bot(server.url, token)
    player = Client(http, server, token)

    inserted = await guide.command(
        server.url, token, "insertTile", gameId=game["id"], arrow="TOP_1"
    )
    refused = await guide.command(server.url, token, "insertTile", gameId=game["id"], arrow="TOP_1")
    await player.do("leaveGame", gameId=game["id"])

    assert inserted["game"]["version"] == game["version"] + 1
    assert refused["code"] == "WRONG_PHASE"
    assert await guide.kept_its_word(server.url, token, game)
    assert not await guide.kept_its_word(server.url, token, game | {"fairness": {"commitment": ""}})

    held = {}
    guide.keep(held, inserted["game"])
    guide.keep(held, game)
    assert held == {game["id"]: inserted["game"]}


async def test_a_command_whose_answer_is_lost_is_applied_once(guide, server, ann, bob, monkeypatch):
    match = await Match.started(ann, bob)
    answers, send = [], guide.send

    async def send_and_lose_the_first_answer(*request, **variables):
        answers.append(await send(*request, **variables))
        if len(answers) == 1:
            raise ConnectionResetError
        return answers[-1]

    monkeypatch.setitem(guide.command.__globals__, "send", send_and_lose_the_first_answer)
    result = await guide.command(
        server.url, ann.token, "insertTile", gameId=match.id, arrow="TOP_1"
    )

    assert answers == [{"result": result}] * 2
    assert result["game"]["version"] == (await ann.game(match.id, "{ version }"))["version"]


async def test_a_command_outlasts_any_outage_but_not_an_error_of_its_own(
    guide, server, ann, waits, monkeypatch
):
    busy = TransportQueryError("", errors=[{"extensions": {"code": "UNAVAILABLE"}}])
    failures, send = [busy, ConnectionRefusedError()] * 1000, guide.send

    async def send_after_an_outage(*request, **variables):
        if failures:
            raise failures.pop()
        return await send(*request, **variables)

    monkeypatch.setitem(guide.command.__globals__, "send", send_after_an_outage)

    assert "game" in await guide.command(server.url, ann.token, "createGame", rules={"mayage": {}})
    assert waits[0] < 1 < max(waits) <= 5
    with pytest.raises(TransportQueryError):
        await guide.command(server.url, ann.token, "createGame", rules="chess")


async def test_gql_stops_watching_when_its_token_is_refused(guide, server):
    async with asyncio.timeout(PATIENCE):
        with pytest.raises(TransportError):
            await anext(guide.watch(server.url, "expired", "any"))


async def test_gql_misses_nothing_through_a_long_outage(guide, server, ann, bob, waits):
    match = await Match.started(ann, bob)
    async with (
        asyncio.timeout(PATIENCE),
        DroppingProxy(server) as proxy,
        aclosing(guide.watch(proxy.url, bob.token, match.id)) as watched,
    ):
        updates = [await anext(watched)]
        async with proxy.outage():
            proxy.refuse(40)
            await match.play(4)
        last = await ann.do("leaveGame", gameId=match.id)
        updates += [update async for update in watched]

    assert len(waits) > 40
    assert versions_of(updates) == list(range(1, last["version"] + 1))


def test_every_graphql_snippet_is_valid():
    documents = snippets("graphql")

    assert documents
    assert [validate(schema, parse(document)) for document in documents] == [[]] * len(documents)


def test_every_code_of_the_transports_is_explained():
    source = "".join(
        path.read_text()
        for part in ("graphql", "transport")
        for path in (ROOT / "api" / part).glob("*.py")
    )
    codes = set(re.findall(r'"([A-Z]+(?:_[A-Z]+)+)"', source))
    explained = GUIDE + (ROOT / "docs" / "limits.md").read_text()

    assert {"TOO_COSTLY", "INTERNAL_ERROR"} <= codes
    assert [code for code in codes if f"`{code}`" not in explained] == []
