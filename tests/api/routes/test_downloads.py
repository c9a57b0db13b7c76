"""The routes outside GraphQL, and a player's data at any size."""

import asyncio
import base64
from contextlib import asynccontextmanager

import httpx
import pytest

from infra.eventlog.stream_pages import PAGE
from infra.postgres import database as postgres
from services.play.games import IDS_AT_ONCE
from tests.support.accounts import register
from tests.support.background import open_transaction, until_blocked
from tests.support.clients import eventually
from tests.support.mayage_match import pack_input, upload
from tests.support.servers import Server, create_database
from tests.support.stored_games import ended_game, store

ANSWER_BYTES = 200_000
MY_DATA = "games/my-data.json"
QR_CODE = "static/qr.svg?link=http://127.0.0.1/join/BBBBBBBB"
QUERIES_AT_ONCE = 6
ALL_IS_FOLDED = "SELECT min(position) = (SELECT max(position) FROM feed) FROM checkpoints"


@pytest.fixture(scope="module")
def server(embedded):
    with Server(
        DATABASE_URL=asyncio.run(create_database(embedded.database_url)),
        REDIS_URL=embedded.redis_url,
        TABLEE_MAX_ANSWER_BYTES=ANSWER_BYTES,
        TABLEE_MAX_IN_FLIGHT=2 * QUERIES_AT_ONCE,
        TABLEE_STALL_SECONDS=1,
    ) as running:
        yield running
        assert "Traceback" not in running.log, running.log


@pytest.fixture
async def database(server):
    async with postgres.connect(server.environment["DATABASE_URL"]) as connected:
        yield connected


@pytest.fixture
def get(http, server):
    def fetch(player, path):
        headers = {"Authorization": f"Bearer {player.token}"} if player.token else {}
        return http.get(server.address + path, headers=headers)

    return fetch


@asynccontextmanager
async def locking(server, table):
    async with open_transaction(server.environment["DATABASE_URL"]) as transaction:
        await transaction.execute(f"LOCK {table}")
        yield


async def test_the_download_is_the_file_that_my_data_gives(ann, anybody, database, get):
    await register(ann)
    await ann.data('mutation { createBot(name: "Tin") { __typename } }')
    await upload(ann, "question,answer\nWho purrs?,a cat\n")
    long = ended_game(ann.id, moves=PAGE + 20)
    await store(database, long)

    response = await get(ann, MY_DATA)

    file = (await ann.data("{ myData { name base64 } }"))["myData"]
    assert response.content == base64.b64decode(file["base64"])
    assert response.headers["content-disposition"] == f'attachment; filename="{file["name"]}"'
    mine = response.json()
    assert [each["version"] for each in mine["games"][0]["events"]] == [*range(1, long.version + 1)]
    assert (mine["bots"][0]["label"], mine["bots"][0]["games"]) == ("Tin", [])
    assert mine["packs"][0]["cards"][0]["card"]["prompt"] == "Who purrs?"
    refused = await get(anybody, MY_DATA)
    assert (refused.status_code, refused.json()["code"]) == (401, "NOT_SIGNED_IN")


@pytest.mark.lengthy
async def test_my_data_names_the_download_when_too_large_and_that_gives_it_all(ann, database, get):
    games = [ended_game(ann.id) for _ in range(IDS_AT_ONCE + 1)]
    await store(database, *games)

    async def listed_whole():
        return len(listed := (await get(ann, MY_DATA)).json()["games"]) == len(games) and listed

    listed = await eventually(listed_whole)
    (error,) = (await ann.request("{ myData { base64 } }"))["errors"]

    assert {game["id"] for game in listed} == {game.game_id for game in games}
    assert error["extensions"]["code"] == "LIMIT_REACHED"
    assert f"GET /{MY_DATA}" in error["message"]


@pytest.mark.lengthy
async def test_a_download_waits_for_a_client_that_is_slower_than_the_server(ann, server, http):
    sheet = "question,answer\n" + "".join(f"{n:0>490}?,{n}\n" for n in range(3500))
    for _ in range(5):  # more than the kernel's buffers hold
        await ann.data(
            "mutation ($input: PackInput!) { uploadPack(input: $input) { __typename } }",
            input=pack_input(sheet),
        )

    headers = {"Authorization": f"Bearer {ann.token}"}
    async with http.stream("GET", server.address + MY_DATA, headers=headers) as response:
        await asyncio.sleep(3)
        await response.aread()

    assert [len(pack["cards"]) for pack in response.json()["packs"]] == [3500] * 5


async def test_a_game_that_the_database_loses_meanwhile_is_left_out(ann, server, database, get):
    async def listed():
        return {game["id"] for game in (await get(ann, MY_DATA)).json()["games"]}

    async def both_are_listed():
        return await listed() == {kept.game_id, lost.game_id}

    kept, lost = ended_game(ann.id), ended_game(ann.id)
    await store(database, kept, lost)
    await eventually(both_are_listed)
    await eventually(lambda: database.fetch_value(ALL_IS_FOLDED))
    async with open_transaction(server.environment["DATABASE_URL"]) as transaction:
        await transaction.execute("SET LOCAL session_replication_role = replica")  # no triggers
        await transaction.execute("DELETE FROM commands WHERE game_id = $1", lost.game_id)
        await transaction.execute("COMMIT")

    assert await listed() == {kept.game_id}


async def test_a_download_that_cannot_be_finished_is_cut_off(ann, server, database, get):
    async with locking(server, "typed_texts"):
        download = asyncio.create_task(get(ann, MY_DATA))
        await until_blocked(database)
        await database.fetch(
            "SELECT pg_terminate_backend(pid) FROM pg_stat_activity"
            " WHERE datname = current_database() AND wait_event_type = 'Lock'"
        )

        with pytest.raises(httpx.TransportError):
            await download
    assert (await get(ann, MY_DATA)).json()["id"] == ann.id


async def test_every_route_that_works_is_shed_like_a_query(ann, server, database, get, http):
    game = ended_game(ann.id)
    await store(database, game)
    paths = [f"games/{game.game_id}/log.ndjson", MY_DATA, QR_CODE]

    async with locking(server, "shelf"):
        held = [
            asyncio.create_task(ann.request("{ packs { key } }")) for _ in range(QUERIES_AT_ONCE)
        ]
        await until_blocked(database, QUERIES_AT_ONCE)
        shed = [await get(ann, path) for path in paths]
        assert (await get(ann, "readyz")).status_code == 200
    await asyncio.gather(*held)

    assert [(each.status_code, each.headers.get("retry-after")) for each in shed] == [
        (503, "2")
    ] * 3
    assert [(await get(ann, path)).status_code for path in paths] == [200] * 3
