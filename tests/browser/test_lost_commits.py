"""The page after the database has gone back in time."""

import pytest
from playwright.async_api import expect

from tests.browser.playing import OPEN_ARROW
from tests.support.rewinding import lost_afterwards
from tests.support.servers import Server

STAY = '[aria-label="Stay here"]'
APOLOGY = "The server lost the last moves"


@pytest.fixture
def server(own_urls):
    with Server(**own_urls) as running:
        yield running


@pytest.fixture
async def player(visit, server):
    player = await visit(server.address)
    await player.choose("labyrinth", "Play a bot")
    await player(OPEN_ARROW).first.wait_for()
    return player


async def push(player):
    await player(OPEN_ARROW).first.click()
    await player(".arrow.chosen").click()


def is_a_push(response):
    return "insertTile" in str(response.request.post_data)


async def assert_plays_on(player):
    await player.sees(APOLOGY)
    await push(player)
    await player.press("Stay here")
    await expect(player("#announcer")).to_contain_text("is now at")


async def test_a_page_says_that_moves_were_lost_and_plays_on_from_the_true_board(player, own_urls):
    async with lost_afterwards(own_urls["DATABASE_URL"]):
        await push(player)
        await player(STAY).wait_for()

    await assert_plays_on(player)


@pytest.mark.lengthy
@pytest.mark.parametrize("is_cut_before_the_move", [False, True])
async def test_so_does_a_page_that_was_cut_off_meanwhile(player, own_urls, is_cut_before_the_move):
    sockets, is_cut = [], False

    async def relay(socket):
        if is_cut:
            return await socket.close(code=1013)
        sockets.append(socket)
        return socket.connect_to_server()

    await player.page.route_web_socket("**/graphql", relay)
    await player.page.reload()
    await player(OPEN_ARROW).first.wait_for()
    async with lost_afterwards(own_urls["DATABASE_URL"]):
        if not is_cut_before_the_move:
            await push(player)
            await player(STAY).wait_for()
        is_cut = True
        await sockets[-1].close(code=1012)
        await player.sees("No connection")
        if is_cut_before_the_move:
            async with player.page.expect_response(is_a_push):  # over HTTP, for want of a socket
                await push(player)
    is_cut = False

    await assert_plays_on(player)
