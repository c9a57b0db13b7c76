"""Subscriptions over server-sent events."""

import asyncio
import json
from contextlib import AsyncExitStack

import httpx
import pytest

from services.runtime.rate_limits import MAX_SOCKETS_PER_PLAYER
from tests.api.transports import EVENT_STREAM, Events, code_in, event_stream, over_sse
from tests.support.clients import Client, eventually, versions_of
from tests.support.documents import BRIEF_UPDATE, game_updates
from tests.support.labyrinth_match import Match
from tests.support.servers import Server

UPDATES = game_updates(BRIEF_UPDATE)


@pytest.fixture(scope="module")
def strict_server(shared_urls):
    settings = {"TABLEE_STALL_SECONDS": 1, "TABLEE_KEEP_ALIVE_SECONDS": 1}
    with Server(**shared_urls, **settings, TABLEE_RATE_LIMITS="on") as running:
        yield running
        assert "Traceback" not in running.log


async def test_a_stream_resumes_on_another_replica_and_completes_with_the_game(
    http, ann, bob, anybody, other_server
):
    match = await Match.started(ann, bob)
    async with event_stream(http, anybody, UPDATES, gameId=match.id, afterVersion=0) as first:
        *_, seen = await match.play(2)
        updates = await first.until(seen["version"])
    await match.play(2)

    elsewhere, held = anybody.through(other_server), seen["version"]
    async with event_stream(http, elsewhere, UPDATES, gameId=match.id, afterVersion=held) as second:
        last = await bob.do("leaveGame", BRIEF_UPDATE, gameId=match.id)
        updates += await second.until(last["version"])

        assert [await second.event(), await second.event()] == [("complete", None), None]
    assert versions_of(updates) == list(range(1, last["version"] + 1))


async def test_a_stream_opens_by_get_and_is_released_when_its_client_leaves(
    http, server, ann, is_followed
):
    match = await Match.seated(ann)
    params = {"query": UPDATES, "variables": json.dumps({"gameId": match.id})}

    async def is_released():
        return not await is_followed(match.id)

    async with http.stream("GET", server.url, params=params, headers=EVENT_STREAM) as response:
        events = Events(response)
        await events.until(2)
        await eventually(lambda: is_followed(match.id))

    assert response.headers["content-type"].startswith("text/event-stream")
    assert await eventually(is_released)


async def test_a_private_game_is_streamed_to_its_members_alone(http, ann, bob):
    match = await Match.seated(ann, visibility="PRIVATE")

    async with event_stream(http, ann, UPDATES, gameId=match.id) as members:
        assert await members.until(2)
    strangers = await over_sse(http, bob, {"query": UPDATES, "variables": {"gameId": match.id}})

    assert code_in(strangers) == "NOT_FOUND"


async def test_signing_out_ends_the_stream_and_the_token_opens_no_other(
    http, ann, bob, other_server
):
    match = await Match.seated(bob)  # a signed-out guest's own table may be swept at any moment
    async with event_stream(http, ann, UPDATES, gameId=match.id) as events:
        await events.until(2)

        await ann.through(other_server).data("mutation { signOut { __typename } }")

        assert await events.event() is None
    async with event_stream(http, ann, UPDATES, gameId=match.id) as again:
        assert again.response.status_code == 401
        assert code_in(json.loads(await again.response.aread())) == "NOT_SIGNED_IN"


async def test_a_quiet_stream_is_kept_alive(http, ann, strict_server):
    match = await Match.seated(ann)
    async with event_stream(http, ann.through(strict_server), UPDATES, gameId=match.id) as events:
        await events.until(2)

        assert [await anext(events.lines), await anext(events.lines)] == ["", ":"]


async def test_streams_and_sockets_count_against_one_cap(http, ann, strict_server):
    match = await Match.seated(ann)
    ann = ann.through(strict_server)
    async with AsyncExitStack() as held:
        for _ in range(MAX_SOCKETS_PER_PLAYER - 1):
            await held.enter_async_context(ann.socket())
        last = await held.enter_async_context(event_stream(http, ann, UPDATES, gameId=match.id))

        one_more = await over_sse(http, ann, {"query": "{ now }"})

        assert await last.until(2)
    assert code_in(one_more) == "LIMIT_REACHED"


async def test_a_watcher_that_stops_reading_is_cut_off(http, ann, bob, strict_server, is_followed):
    match = await Match.started(ann, bob)
    await match.play(4, to_win=False)
    # An alias comes back for every tile, so a long one fills the kernel's buffers at once.
    tiles = f"{{ ... on LabyrinthState {{ tiles {{ {'a' * 90_000}: number }} }} }}"
    bulky = game_updates(f"{{ game {{ state {tiles} }} }}")

    async def is_dropped_after_a_move():
        await match.play(1, to_win=False)
        return not await is_followed(match.id)

    async with event_stream(http, Client(http, strict_server), bulky, gameId=match.id) as slow:
        await eventually(lambda: is_followed(match.id))
        await eventually(is_dropped_after_a_move)

        with pytest.raises(httpx.TransportError):
            await slow.response.aread()


async def test_a_stopping_server_ends_its_streams_without_completing_them(http, ann, strict_server):
    match = await Match.seated(ann)
    async with event_stream(http, ann.through(strict_server), UPDATES, gameId=match.id) as events:
        await events.until(2)

        status = await asyncio.to_thread(strict_server.stop)

        assert await events.event() is None
    assert status == 0
    assert "error" not in strict_server.log.lower()
    strict_server.start()
