"""Java's client and `curl --http2` offer to upgrade to HTTP/2, and are answered in HTTP/1.1."""

import asyncio
from contextlib import closing

import pytest

from tests.support.raw_http import TYPENAME, RawConnection, chunk, head, post

H2C = ("Connection: Upgrade, HTTP2-Settings", "Upgrade: h2c", "HTTP2-Settings: AAMAAABk")
ANSWER = (200, b'{"data":{"__typename":"Query"}}')
REQUESTS = {
    "with a length": post(TYPENAME, *H2C),
    "in chunks": head("Transfer-Encoding: chunked", *H2C) + chunk(TYPENAME) + chunk(b""),
    "with no body": head(*H2C, target="GET /graphql?query=%7B__typename%7D"),
}


@pytest.mark.parametrize("request_bytes", REQUESTS.values(), ids=REQUESTS)
async def test_it_is_answered_wherever_its_packets_end(server, request_bytes):
    body_begins = request_bytes.index(b"\r\n\r\n") + 4
    with closing(await RawConnection.open(server)) as connection:
        for cut in (0, 30, body_begins - 1, body_begins, body_begins + 5):
            connection.send(request_bytes[:cut])
            await asyncio.sleep(0.02)

            assert await connection.ask(request_bytes[cut:]) == ANSWER


async def test_further_requests_in_its_packet_are_answered(server):
    requests = [*REQUESTS.values(), post(), post(TYPENAME, "Connection: close", *H2C)]
    with closing(await RawConnection.open(server, b"".join(requests))) as connection:
        assert [await connection.answer() for _ in requests] == [ANSWER] * len(requests)
        assert await connection.rest() == b""
