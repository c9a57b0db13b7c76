"""What the WebSocket does with a client that floods it, goes silent, or never reads."""

import asyncio
import socket
from contextlib import suppress
from types import SimpleNamespace

import pytest
from uvicorn.server import ServerState

from api.graphql.budgets import Budgets
from api.transport import ws_protocol
from api.transport.connections import Connections, Permit
from api.transport.write_batcher import WriteBatcher
from infra.settings import Settings
from tests.support.clients import eventually

HANDSHAKE = (
    "GET /graphql HTTP/1.1\r\nHost: tablee\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"
    f"Sec-WebSocket-Key: {'A' * 22}==\r\nSec-WebSocket-Version: 13\r\n\r\n"
).encode()
TEXT, FIRST_PART, LAST_PART, PONG = 0x81, 0x01, 0x80, 0x8A
UNREAD = bytes(2**22)  # more than the kernel takes


def frame(kind, data=b""):
    return bytes([kind, 0x80 | len(data), 0, 0, 0, 0]) + data


@pytest.fixture
async def line(monkeypatch):
    """A test rings the socket's timer itself, with `ring`."""

    async def keep_messages(served, _handshake):
        with suppress(ConnectionResetError):
            while True:
                received.append(await served.receive())

    def ring():
        timers.pop()()

    received, timers, state = [], [], ServerState()
    settings = Settings()
    permit = Permit(Connections(settings), None)
    served = ws_protocol.Socket(
        "/graphql", keep_messages, settings, WriteBatcher(), Budgets(settings), permit, "", state
    )
    monkeypatch.setattr(served, "_after", lambda _seconds, action: timers.append(action))
    ours, theirs = socket.socketpair()
    transport, _ = await asyncio.get_running_loop().connect_accepted_socket(lambda: served, ours)
    served.data_received(HANDSHAKE)
    with theirs:
        yield SimpleNamespace(
            served=served, client=theirs, received=received, state=state, ring=ring
        )
    transport.abort()
    await asyncio.gather(*state.tasks)


async def until(check):
    async def holds():
        return check()

    await eventually(holds)


async def is_let_go(line):
    await asyncio.sleep(0)
    return not line.state.connections


async def test_a_flood_of_frames_is_read_a_little_at_a_time_and_in_order(line):
    texts = [b"%d" % number for number in range(2000)]
    line.served.data_received(b"".join(frame(TEXT, text) for text in texts))
    line.client.sendall(frame(TEXT, b"last"))
    await asyncio.sleep(0)

    assert 0 < len(line.received) < len(texts) / 4
    await until(lambda: len(line.received) > len(texts))
    assert line.received == [*texts, b"last"]


async def test_a_client_that_half_closes_and_never_reads_is_let_go(line):
    line.served.write(UNREAD)
    line.client.shutdown(socket.SHUT_WR)

    await until(lambda: not line.state.tasks)
    line.ring()

    assert await is_let_go(line)


@pytest.mark.parametrize(
    ("answer", "is_alive"),
    [
        (b"", False),
        (frame(PONG), True),
        (frame(FIRST_PART, b"a") + frame(PONG), False),
        (frame(FIRST_PART, b"a") + frame(PONG) + frame(LAST_PART, b"b"), True),
    ],
    ids=["silence", "a pong", "a pong in a message that never ends", "a pong in a message"],
)
async def test_a_ping_tells_the_living_from_the_dead(line, answer, is_alive):
    line.ring()
    line.served.data_received(answer)
    line.ring()

    assert await is_let_go(line) is not is_alive


async def test_a_client_that_never_reads_does_not_hold_up_a_stop(line, monkeypatch):
    monkeypatch.delattr(line.served, "_after")
    monkeypatch.setattr(ws_protocol, "CLOSE_SECONDS", 3600)
    monkeypatch.setattr(ws_protocol, "STOP_SECONDS", 0)
    line.served.write(UNREAD)

    line.served.shutdown()

    await until(lambda: not line.state.connections)
