"""A request that stops arriving, as when a tablet leaves the network, holds nothing for long."""

import asyncio
from contextlib import closing, suppress

import pytest

from api.transport.heads import MAX_HEAD_BYTES
from tests.support.clients import PATIENCE, Client
from tests.support.servers import Server

GET = b"GET /healthz HTTP/1.1\r\nHost: tablee\r\n"
POST = b"POST /graphql HTTP/1.1\r\nHost: tablee\r\nContent-Type: application/json\r\n"
UNFINISHED = [b"", GET, GET + b"\r\n" + GET, POST + b"Content-Length: 100\r\n\r\n{"]


@pytest.fixture(scope="module")
def impatient(shared_urls):
    with Server(**shared_urls, TABLEE_STALL_SECONDS=2) as running:
        yield running
        assert "Traceback" not in running.log, running.log


async def all_that_answers(server, request):
    reader, writer = await asyncio.open_connection("127.0.0.1", server.port)
    with closing(writer), suppress(ConnectionError):
        writer.write(request)
        return await asyncio.wait_for(reader.read(), PATIENCE)
    return b""


async def test_they_are_cut_while_a_quiet_socket_stays(impatient, http):
    async with Client(http, impatient).socket() as socket:
        answers = await asyncio.gather(*(all_that_answers(impatient, each) for each in UNFINISHED))

        assert [answer.count(b"200 OK") for answer in answers] == [0, 0, 1, 0]
        assert await (await socket.start("{ __typename }")).next() == "Query"


@pytest.mark.parametrize(("size", "is_served"), [(MAX_HEAD_BYTES // 2, True), (2_000_000, False)])
async def test_headers_are_bounded(server, size, is_served):
    request = GET + b"Connection: close\r\nCookie: " + b"a" * size + b"\r\n\r\n"

    assert (b"200 OK" in await all_that_answers(server, request)) == is_served
