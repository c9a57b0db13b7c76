import json

import pytest
from websockets import ConnectionClosed, InvalidStatus, connect

from api.transport.addresses import Addresses
from infra.settings import Settings
from tests.support import documents
from tests.support.clients import Operation, Socket, raw_socket, versions_of
from tests.support.documents import BRIEF_UPDATE
from tests.support.labyrinth_match import Match

MAX_OPERATIONS = Settings().max_operations
INIT = '{"type": "connection_init"}'
NOW = '{"type": "subscribe", "id": "1", "payload": {"query": "{ now }"}}'
VERSION = "{ version }"


async def close_code(connection):
    with pytest.raises(ConnectionClosed) as closed:  # noqa: PT012
        while True:
            await connection.recv()
    return closed.value.rcvd.code


BREACHES = {
    "subscribe before init": ([NOW], 4401),
    "second init": ([INIT, INIT], 4429),
    "binary frame": ([INIT, NOW.encode()], 4400),
    "no JSON": (["hello"], 4400),
    "a list": ([INIT, f"[{NOW}]"], 4400),
    "unknown type": ([INIT, '{"type": "start"}'], 4400),
    "a server's message": ([INIT, '{"type": "connection_ack"}'], 4400),
    "no payload": ([INIT, '{"type": "subscribe", "id": "1"}'], 4400),
    "id of the wrong type": ([INIT, NOW.replace('"1"', "1")], 4400),
    "a long id": ([INIT, NOW.replace('"1"', f'"{"1" * 257}"')], 4400),
    "lone surrogate": ([INIT, NOW.replace('"1"', r'"\ud800"')], 4400),
    "deep": (['{"type": "connection_init", "payload": {"a": ' + "[" * 99_999], 4400),
    "payload of the wrong type": (['{"type": "connection_init", "payload": 7}'], 4400),
    "odd token": (['{"type": "connection_init", "payload": {"authorization": [7]}}'], 4403),
}


@pytest.mark.parametrize(("frames", "code"), BREACHES.values(), ids=BREACHES)
async def test_a_breach_of_the_protocol_closes_with_its_code(server, frames, code):
    async with raw_socket(server) as connection:
        for frame in frames:
            await connection.send(frame)

        assert await close_code(connection) == code


async def test_text_that_is_not_utf8_closes_the_socket_and_leaves_no_trace(server):
    async with raw_socket(server) as connection:
        await connection.send(b"\xff", text=True)

        assert await close_code(connection) == 1007
    assert "Traceback" not in server.log


async def test_a_huge_message_closes_the_socket(server):
    async with raw_socket(server) as connection:
        # The header is enough: a text frame of 16 MiB.
        connection.transport.write(b"\x81\xff" + (2**24).to_bytes(8) + b"mask")

        assert await close_code(connection) == 1009


@pytest.mark.parametrize("subprotocols", [["graphql-ws"], None])
async def test_only_the_current_subprotocol_is_spoken(server, subprotocols):
    async with raw_socket(server, subprotocols) as connection:
        assert await close_code(connection) == 4406


@pytest.mark.parametrize("path", ["healthz", "nowhere"])
async def test_a_socket_opens_on_no_other_path(server, path):
    with pytest.raises(InvalidStatus) as refused:
        await connect(server.ws_url.replace("graphql", path), proxy=None)

    assert refused.value.response.status_code < 500
    assert "Traceback" not in server.log


async def test_an_id_in_use_closes_the_socket(ann):
    match = await Match.seated(ann)
    async with ann.watch(match.id, VERSION) as watcher:
        await watcher.socket.send(type="subscribe", id=watcher.id, payload={"query": "{ now }"})

        assert await close_code(watcher.socket.connection) == 4409


async def test_an_id_is_free_again_once_either_side_has_completed_it(ann):
    match = await Match.seated(ann)
    async with ann.watch(match.id, VERSION) as watcher:
        await watcher.next()
        await watcher.socket.send(type="complete", id=watcher.id)
        await watcher.socket.send(type="complete", id="never started")

        for _ in range(2):
            payload = {"query": "{ me { id } }"}
            await watcher.socket.send(type="subscribe", id=watcher.id, payload=payload)
            assert await watcher.to_the_end() == [{"id": ann.id}]


async def test_an_operation_past_the_cap_is_refused_and_the_others_go_on(ann, bob):
    match = await Match.seated(ann)
    async with ann.socket() as socket:
        watchers = [await socket.watch(match.id, VERSION) for _ in range(MAX_OPERATIONS + 1)]
        assert await watchers.pop().error_code() == "TOO_MANY_OPERATIONS"

        await socket.send(type="complete", id=watchers.pop().id)
        watchers.append(await socket.watch(match.id, VERSION))
        await bob.do("joinGame", gameId=match.id)

        for watcher in watchers:
            assert (await watcher.until(3))[-1] == {"version": 3}


async def test_a_bad_operation_fails_alone(ann):
    match = await Match.seated(ann)
    updates = documents.game_updates(VERSION)
    skipped = 'subscription { gameUpdates(gameId: "") @skip(if: true) { version } }'
    nulled = 'subscription ($id: ID = "") { gameUpdates(gameId: $id) { version } }'
    async with ann.socket() as socket:
        for query, variables, code in [
            ("{", {}, "GRAPHQL_PARSE_FAILED"),
            ("subscription { __typename }", {}, "GRAPHQL_VALIDATION_FAILED"),
            (skipped, {}, "GRAPHQL_VALIDATION_FAILED"),
            (documents.game(), {}, "INVALID_INPUT"),
            (updates, {}, "INVALID_INPUT"),
            (nulled, {"id": None}, "INVALID_INPUT"),
            (updates, {"gameId": match.id, "afterVersion": -1}, "INVALID_INPUT"),
            (updates, {"gameId": match.id, "afterVersion": 3}, "INVALID_INPUT"),
        ]:
            assert await (await socket.start(query, **variables)).error_code() == code, query

        assert await (await socket.watch(match.id, VERSION)).next() == {"version": 2}


async def test_queries_and_mutations_run_over_the_socket(ann):
    create = documents.command("createGame", BRIEF_UPDATE)
    async with ann.socket() as socket:
        (created,) = await (
            await socket.start(create, input={"rules": {"labyrinth": {}}})
        ).to_the_end()
        read = await socket.start(documents.game(), id=created["game"]["id"])

        (game,) = await read.to_the_end()

    assert game["host"]["id"] == ann.id
    assert game == await ann.game(game["id"])


async def test_the_token_may_come_in_a_header_and_a_ping_before_init(ann, server):
    headers = {"Authorization": f"Bearer {ann.token}"}
    async with raw_socket(server, additional_headers=headers) as connection:
        await connection.send('{"type": "ping", "payload": {}}')
        await connection.send(INIT)
        await connection.send(NOW.replace("now", "me { id }"))

        assert json.loads(await connection.recv()) == {"type": "pong"}
        assert await Operation(Socket(connection), "1").next() == {"id": ann.id}


async def test_a_new_socket_works_while_the_old_one_is_half_open(ann, bob, cleo):
    match = await Match.seated(ann)
    async with ann.watch(match.id, BRIEF_UPDATE) as old:
        held = (await old.next())["version"]
        old.socket.connection.transport.pause_reading()
        await bob.do("joinGame", gameId=match.id)

        async with ann.watch(match.id, BRIEF_UPDATE, afterVersion=held) as new:
            updates = await new.until(3)
            old.socket.connection.transport.abort()
            await cleo.do("joinGame", gameId=match.id)
            updates += await new.until(4)

    assert versions_of(updates) == [3, 4]


async def test_a_message_may_come_in_fragments_with_a_ping_among_them(server):
    async def fragments():
        yield INIT[:9]
        await (await connection.ping())
        yield INIT[9:]

    async with raw_socket(server) as connection:
        await connection.send(fragments())

        assert json.loads(await connection.recv()) == {"type": "connection_ack"}


async def test_answers_on_each_side_of_a_frames_three_sizes_arrive_whole(anybody):
    envelope = len('{"type":"next","id":"0","payload":{"data":{"":"Query"}}}')
    async with anybody.socket() as socket:
        for size in (125, 126, 2**16 - 1, 2**16):
            alias = "a" * (size - envelope)
            await socket.start(f"{{ {alias}: __typename }}")
            answer, _complete = await socket.connection.recv(), await socket.connection.recv()

            assert len(answer) == size
            assert json.loads(answer)["payload"] == {"data": {alias: "Query"}}


async def test_a_broken_handshake_gets_a_status_and_leaves_no_trace(server, http):
    upgrade = {"Connection": "Upgrade", "Upgrade": "websocket"}

    without_key = await http.get(server.url, headers=upgrade)
    posted = await http.post(server.url, headers=upgrade, content=b"{}")

    assert (without_key.status_code, posted.status_code // 100) == (400, 4)
    assert "Traceback" not in server.log


@pytest.mark.parametrize(
    ("peer", "forwarded", "address"),
    [
        ("10.0.0.1", "192.0.2.9, 192.0.2.1, 10.0.0.2", "192.0.2.1"),
        ("10.0.0.1", "", "10.0.0.1"),
        ("192.0.2.7", "192.0.2.1", "192.0.2.7"),
    ],
)
def test_a_sockets_address_is_what_a_trusted_proxy_appended(peer, forwarded, address):
    assert Addresses(["10.0.0.0/8"]).of(peer, forwarded) == address
