"""One answer is bounded while it is built, and so are those that wait to be read."""

import base64
import json
import select

import pytest

from api.schema import schema
from tests.api.transports import TRANSPORTS, code_in
from tests.support.clients import eventually
from tests.support.labyrinth_match import Match
from tests.support.raw_http import post

ALIAS = "a" * 90_000
LARGE = f"{{ __schema {{ types {{ {ALIAS[: 11_000_000 // len(schema.type_map)]}: name }} }} }}"
TILES = f"{{ ... on LabyrinthState {{ tiles {{ {ALIAS}: number }} }} }}"
BOARDS = " ".join(f"a{number}: state {{ ...Tiles }}" for number in range(8))
TOO_LARGE = {
    "by graphql-core": f"{{ __schema {{ types {{ fields {{ {ALIAS}: name }} }} }} }}",
    "by our executor": f"query ($id: ID!) {{ game(id: $id) {{ {BOARDS} }} }}"
    f" fragment Tiles on GameState {TILES}",
}


@pytest.mark.parametrize("send", TRANSPORTS)
@pytest.mark.parametrize("query", TOO_LARGE.values(), ids=TOO_LARGE)
async def test_an_answer_far_above_its_cost_is_refused(send, query, school, ann, bob, http):
    match = await Match.started(ann, bob)
    http.headers.update(school.headers)
    body = {"query": query, "variables": {"id": match.id}}
    # A socket comes from the proxy's own address.
    client = ann.through(school.client.server)

    assert code_in(await send(http, client, body)) == "ANSWER_TOO_LARGE"


async def test_an_update_far_above_its_cost_ends_only_its_subscription(school, ann, bob):
    match = await Match.started(ann, bob)
    updates = f"subscription ($id: ID!) {{ gameUpdates(gameId: $id) {{ game {{ {BOARDS} }} }} }}"
    async with ann.through(school.client.server).socket(
        additional_headers=school.headers
    ) as socket:
        large = await socket.start(f"{updates} fragment Tiles on GameState {TILES}", id=match.id)

        assert await large.error_code() == "ANSWER_TOO_LARGE"
        assert await (await socket.watch(match.id, "{ version }")).next()


async def test_packs_too_large_to_be_read_together_are_read_one_by_one(ann, bounded):
    rows = "".join(f"{number} {'word ' * 90}?,{number}\n" for number in range(500))
    sheet = base64.b64encode(f"question,answer\n{rows}".encode()).decode()
    upload = (
        "mutation ($file: String!) { uploadPack(input: {file: $file}) { ... on Pack { key } } }"
    )
    keys = [(await ann.data(upload, file=sheet))["uploadPack"]["key"] for _ in range(2)]
    cards = f"cards {{ {ALIAS[:15_000]}: prompt }}"
    teacher = ann.through(bounded)

    one = await teacher.data(
        f"query ($key: String!) {{ pack(key: $key) {{ {cards} }} }}", key=keys[0]
    )

    assert len(one["pack"]["cards"]) == 500
    assert code_in(await teacher.request(f"{{ packs {{ {cards} }} }}")) == "ANSWER_TOO_LARGE"


async def leave_unread(connect, server, *headers):
    request = post(json.dumps({"query": LARGE}).encode(), *headers)
    connection = await connect(server, request)
    assert (await connection.answer(with_body=False)).status == 200
    return connection


async def test_an_unread_answer_holds_back_only_the_large_answers_of_its_address(
    bounded, connect, school, home
):
    async def is_answered():
        return "data" in await school.client.request(LARGE)

    unread = await leave_unread(connect, bounded, school.header)

    assert code_in(await school.client.request(LARGE)) == "UNAVAILABLE"
    assert await school.client.data("{ __typename }")
    assert await home.client.data(LARGE)
    unread.close()
    await eventually(is_answered)


async def test_an_answer_left_unread_on_a_socket_counts_too(school):
    async def has_begun_to_come():
        return select.select([transport.get_extra_info("socket")], [], [], 0)[0]

    async with school.socket() as socket:
        transport = socket.connection.transport
        transport.pause_reading()
        unread = await socket.start(LARGE)
        await eventually(has_begun_to_come)

        assert code_in(await school.client.request(LARGE)) == "UNAVAILABLE"
        transport.resume_reading()
        assert await unread.to_the_end()
        assert await school.client.data(LARGE)
