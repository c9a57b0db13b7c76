"""Every connection counts against its address from the start, and none is kept for ever."""

import asyncio
from contextlib import AsyncExitStack

import pytest
from websockets import InvalidStatus

from tests.api.transport.bounds.conftest import ADDRESS_CONNECTIONS
from tests.support.clients import Client, raw_socket
from tests.support.raw_http import TYPENAME, head, post

AWAITS_BODY = head(f"Content-Length: {len(TYPENAME)}", "Expect: 100-continue")


async def test_behind_a_proxy_each_address_has_its_own_connections(school, home):
    async with AsyncExitStack() as stack:
        for _ in range(ADDRESS_CONNECTIONS):
            await stack.enter_async_context(school.socket())

        with pytest.raises(InvalidStatus) as refused:
            await stack.enter_async_context(school.socket())
        assert refused.value.response.status_code == 429
        await stack.enter_async_context(home.socket())


async def test_sockets_that_say_nothing_make_way_and_shut_nobody_out(strict, http):
    async with AsyncExitStack() as stack:
        silent = [
            await stack.enter_async_context(raw_socket(strict))
            for _ in range(ADDRESS_CONNECTIONS + 2)
        ]

        async with Client(http, strict).socket() as socket:
            assert await (await socket.start("{ __typename }")).next() == "Query"
            await asyncio.gather(*(connection.wait_closed() for connection in silent[:3]))
            assert [connection.close_code for connection in silent[3:]] == [None] * 7


async def test_an_idle_connection_makes_way_and_a_busy_one_does_not(strict, connect):
    idle, busy = await connect(strict), []
    await idle.ask(post())
    for _ in range(ADDRESS_CONNECTIONS):
        busy.append(await connect(strict, AWAITS_BODY))
        assert (await busy[-1].answer()).status == 100

    refused = await (await connect(strict)).answer()

    assert (refused.status, refused.code) == (429, "RATE_LIMITED")
    assert idle.reader.at_eof()
    assert {(await connection.ask(TYPENAME)).status for connection in busy} == {200}
    assert "TABLEE_TRUSTED_PROXIES" in strict.log


async def drip(connection, data):
    while not connection.writer.is_closing():
        connection.send(data)
        await asyncio.sleep(0.3)


async def test_a_head_and_a_body_have_a_deadline_however_steadily_they_come(strict, connect):
    slow_head = await connect(strict, b"GET / HTTP/1.1\r\nCookie: ")
    slow_body = await connect(strict, head("Content-Length: 1000"))
    drips = [asyncio.create_task(drip(connection, b"1")) for connection in (slow_head, slow_body)]

    answer = await slow_body.answer()

    assert (answer.status, answer.code) == (408, "REQUEST_TIMEOUT")
    assert await slow_head.rest() == b""
    for task in drips:
        task.cancel()


@pytest.mark.lengthy
async def test_an_idle_connection_lasts_as_long_as_its_setting_says(strict, connect):
    reused, left = await connect(strict), await connect(strict)
    for connection in (reused, left):
        await connection.ask(post())
    blank_lines = asyncio.create_task(drip(left, b"\r\n"))

    await asyncio.sleep(5.5)  # Uvicorn's own would have closed it

    assert (await reused.ask(post())).status == 200
    assert await left.rest() == b""
    blank_lines.cancel()
