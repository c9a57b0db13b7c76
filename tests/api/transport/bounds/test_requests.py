"""What has been received, and is not yet done with, is bounded for each address."""

import json

import pytest
from websockets import ConnectionClosed

from api.transport.http_protocol import MAX_PIPELINED
from api.transport.ws_protocol import MAX_FIRST_MESSAGE_BYTES
from tests.api.transport.bounds.conftest import MEGABYTE
from tests.support.clients import eventually, raw_socket
from tests.support.labyrinth_match import Match
from tests.support.raw_http import TYPENAME, chunk, head, post

NEARLY_ALL = MEGABYTE - 8000  # two of these leave an address no room for a large request
LOBBY = "subscription { lobbyUpdates(first: 1) { id } }"


def unfinished_frame(size):
    return b"\x81\xff" + (size + 1).to_bytes(8) + b"mask" + bytes(size)


async def begin_a_large_message(socket):
    first_part = b"\x01\xff" + NEARLY_ALL.to_bytes(8) + b"mask" + bytes(NEARLY_ALL)
    socket.connection.transport.write(first_part)
    await (await socket.connection.ping())


async def begin_a_large_body(connect, place):
    length = f"Content-Length: {NEARLY_ALL}"
    connection = await connect(
        place.client.server, head(length, "Expect: 100-continue", place.header)
    )
    assert (await connection.answer()).status == 100
    return connection


async def large_request_gets(place, code):
    async def does():
        answer = await place.client.request("{ __typename }", padding="a" * 200_000)
        return code == (answer["errors"][0]["extensions"]["code"] if "errors" in answer else None)

    await eventually(does)


async def close_code(connection):
    with pytest.raises(ConnectionClosed) as closed:
        await connection.recv()
    return closed.value.rcvd.code


async def test_unfinished_bodies_hold_back_only_the_large_requests_of_their_address(
    connect, school, home
):
    greedy = [await begin_a_large_body(connect, school) for _ in range(2)]

    await large_request_gets(school, "RATE_LIMITED")
    await large_request_gets(home, None)
    match = await Match.started(await school.client.sign_in(), await home.client.sign_in())
    assert await match.play(2)

    greedy[0].close()
    await large_request_gets(school, None)


async def test_a_client_that_asks_to_close_can_finish_a_refused_body(bounded, connect, school):
    body = bytes(8 * MEGABYTE)
    request = head(f"Content-Length: {len(body)}", "Connection: close", school.header)
    connection = await connect(bounded, request)
    assert (await connection.answer()).status == 413

    connection.send(body)

    await connection.writer.drain()
    assert await connection.reader.read() == b""


async def test_a_refused_body_is_dropped_and_its_connection_goes_on(bounded, connect, school):
    for _ in range(2):
        await begin_a_large_body(connect, school)
    accept = "Accept: application/graphql-response+json"
    chunked = head("Transfer-Encoding: chunked", school.header, accept)
    connection = await connect(bounded)

    refused = await connection.ask(chunked + chunk(TYPENAME) + chunk(b" " * 200_000) + chunk(b""))
    small = await connection.ask(post(TYPENAME, school.header))

    assert (refused.status, refused.code) == (429, "RATE_LIMITED")
    assert (small.status, small.code) == (200, None)


async def test_unfinished_messages_count_with_bodies_and_close_the_socket_that_has_no_room(school):
    async with school.socket() as first, school.socket() as second, school.socket() as third:
        await begin_a_large_message(first)
        await begin_a_large_message(second)
        await large_request_gets(school, "RATE_LIMITED")

        assert await (await third.start("{ __typename }")).to_the_end() == ["Query"]
        third.connection.transport.write(unfinished_frame(NEARLY_ALL))
        assert await close_code(third.connection) == 1013
        for socket in (first, second):
            socket.connection.transport.abort()

    await large_request_gets(school, None)


async def test_a_first_message_is_small(server):
    async with raw_socket(server) as connection:
        connection.transport.write(unfinished_frame(2 * MAX_FIRST_MESSAGE_BYTES))

        assert await close_code(connection) == 1009


async def first_messages(socket, requests):
    """What begins each subscription: `next`, or an error's code."""
    outcomes = []
    for query, variables in requests:
        message = await (await socket.start(query, **variables)).message()
        is_error = message["type"] == "error"
        outcomes.append(message["payload"][0]["extensions"]["code"] if is_error else "next")
    return outcomes


@pytest.mark.parametrize(
    "requests",
    [
        [(LOBBY, {"padding": "\N{SNAIL}" + "a" * 60_000})] * 12,
        [(f"{LOBBY} # {number} {'a' * 99_000}", {}) for number in range(12)],
    ],
    ids=["variables", "documents"],
)
async def test_what_subscriptions_keep_is_bounded_until_they_end(school, home, requests):
    async with school.socket() as socket, home.socket() as elsewhere:
        *_, last = outcomes = await first_messages(socket, requests)
        assert (outcomes[:6], last) == (["next"] * 6, "RATE_LIMITED")
        assert await first_messages(elsewhere, requests[-1:]) == ["next"]

        await socket.send(type="complete", id="0")
        await (await socket.start("{ __typename }")).next()
        assert await first_messages(socket, requests[-2:-1]) == ["next"]


async def test_an_address_has_only_so_many_subscriptions_on_all_its_sockets(school):
    async with school.socket() as first, school.socket() as second:
        assert await first_messages(first, [(LOBBY, {})] * 31) == ["next"] * 31
        assert await first_messages(second, [(LOBBY, {})] * 2) == ["next", "RATE_LIMITED"]


async def test_pipelined_requests_are_answered_in_order_up_to_a_bound(server, connect):
    bodies = [json.dumps({"query": f"{{ a{n}: __typename }}"}) for n in range(2 * MAX_PIPELINED)]
    connection = await connect(server, b"".join(post(body.encode()) for body in bodies))

    for number in range(MAX_PIPELINED + 1):
        assert json.loads((await connection.answer()).body) == {"data": {f"a{number}": "Query"}}
    assert await connection.rest() == b""


@pytest.mark.parametrize(
    "request_bytes",
    [
        head(*["a: b"] * 1000, target="GET /healthz"),
        head(target=f"GET /join/{'A' * 5000}"),
        head(target=f"GET /graphql?query=%7Bnow%7D{'&a' * 1000}"),
        head("Transfer-Encoding: chunked") + chunk(TYPENAME) + b"0\r\n" + b"a: b\r\n" * 1000,
        head(target="CONNECT tablee:80"),
    ],
    ids=["headers", "a path", "parameters", "trailers", "a tunnel"],
)
async def test_a_head_past_a_bound_is_a_bad_request(server, connect, request_bytes):
    answer = await (await connect(server, request_bytes)).answer()

    assert (answer.status, answer.code) == (400, "BAD_REQUEST")
