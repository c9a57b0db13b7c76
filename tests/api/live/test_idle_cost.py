"""What subscriptions cost follows what happens, and not how many are open."""

import asyncio
import re
from collections import Counter
from contextlib import AsyncExitStack

import pytest

from infra.postgres import database
from infra.redis.topics import Topics
from services.runtime import live_values
from tests.support.clients import Client
from tests.support.documents import BRIEF_UPDATE
from tests.support.in_process import serving_in_this_process
from tests.support.labyrinth_match import Match
from tests.support.servers import Server, environment_with
from tests.support.tables import follow_table, next_where, open_table, say

NAMES = "seats { player { name } }"
HOME_PAGE = [
    f"subscription {{ lobbyUpdates {{ id {NAMES} }} }}",
    f"subscription {{ gamesToWatch {{ id {NAMES} }} }}",
    "subscription { leaderboardUpdates(pool: LABYRINTH) { player { name } } }",
    f"subscription {{ myGames {{ myTurnIn games {{ id {NAMES} }} }} }}",
]
MY_UPDATES = "subscription { myUpdates { kind game { id } } }"
PLAYERS = 40


@pytest.fixture
def statements(monkeypatch):
    """Every statement that this process sends."""

    async def prepare_and_listen(connection):
        await prepare(connection)
        connection.add_query_logger(lambda logged: sent.append(logged.query))

    sent, prepare = [], database._prepare
    monkeypatch.setattr(database, "_prepare", prepare_and_listen)
    return sent


async def until_sent(statements, pattern, times):
    while sum(bool(re.search(pattern, each)) for each in statements) < times:  # noqa: ASYNC110
        await asyncio.sleep(0.01)


async def test_no_statement_is_sent_once_for_each_idle_page(http, own_urls, statements):
    async def open_pages(player, game_id):
        socket = await sockets.enter_async_context(player.socket())
        await socket.start(MY_UPDATES)
        updates = [await socket.watch(game_id, BRIEF_UPDATE), await follow_table(socket, game_id)]
        for each in [*updates, *[await socket.start(document) for document in HOME_PAGE]]:
            await each.next()

    async with (
        serving_in_this_process(environment_with(**own_urls)) as server,
        AsyncExitStack() as sockets,
    ):
        players = [await Client(http, server).sign_in() for _ in range(PLAYERS)]
        tables = await asyncio.gather(*map(open_table, players))
        # A page that opened before the news of its table would read again, and not be idle.
        async with players[0].socket() as socket:
            lobby = await socket.start(
                f"subscription {{ lobbyUpdates(first: {PLAYERS}) {{ id }} }}"
            )
            await next_where(lobby, lambda listed: len(listed) == PLAYERS)
        statements.clear()
        await until_sent(statements, "AS entry", 1)  # the feed's backstop, once a second
        await asyncio.gather(*map(open_pages, players, tables))
        statements.clear()
        await until_sent(statements, "AS entry", 1)
        statements.clear()
        await until_sent(statements, "AS entry", 2)

        assert max(Counter(statements).values()) < PLAYERS / 2


async def test_a_move_reads_no_list_and_no_name_and_publishes_no_news(
    http, own_urls, statements, monkeypatch
):
    monkeypatch.setattr(live_values, "TICK_SECONDS", 3600)
    async with serving_in_this_process(environment_with(**own_urls)) as server:
        ann, bob = [await Client(http, server).sign_in() for _ in range(2)]
        match = await Match.started(ann, bob)
        async with ann.socket() as socket:
            _, to_watch, _, mine = [await socket.start(document) for document in HOME_PAGE]
            await socket.start(MY_UPDATES)
            await next_where(await follow_table(socket, match.id), lambda news: news["presence"])
            await next_where(to_watch, bool)
            await next_where(mine, lambda update: update["myTurnIn"])
            statements.clear()
            await until_sent(statements, "AS entry", 2)  # by when the start has been dealt with
            statements.clear()
            published = []
            monkeypatch.setattr(Topics, "publish", lambda _, key: published.append(key))

            await match.play(8, to_win=False)
            for _ in range(4):
                await next_where(mine, lambda update: update["games"] is None)

        of_pages = (
            r"SELECT id, name|FROM blocks|standings|past_and_present @>|SELECT position, game"
        )
        assert [each for each in statements if re.search(of_pages, each)] == []
        assert published == []


async def test_without_redis_everything_in_the_log_still_reaches_another_replica(
    http, database_url, unused_tcp_port
):
    urls = {"DATABASE_URL": database_url, "REDIS_URL": f"redis://127.0.0.1:{unused_tcp_port}"}
    with Server(**urls) as other:
        async with serving_in_this_process(environment_with(**urls)) as server:
            ann, bob = [await Client(http, other).sign_in() for _ in range(2)]
            async with ann.through(server).socket() as socket:
                tables, to_watch, _, mine = [await socket.start(each) for each in HOME_PAGE]
                notices = await socket.start(MY_UPDATES)
                assert (await tables.next(), await to_watch.next()) == ([], [])

                match = await Match.seated(ann, bob)
                await next_where(tables, bool)
                news = await follow_table(socket, match.id)
                await next_where(news, lambda update: update["presence"]["connected"] == ["RED"])
                await ann.do("startGame", BRIEF_UPDATE, gameId=match.id, firstColor="RED")
                await next_where(to_watch, bool)
                await next_where(mine, lambda update: update["myTurnIn"])

                await bob.do("leaveGame", BRIEF_UPDATE, gameId=match.id)
                await bob.data(
                    "mutation ($id: ID!) { rematch(gameId: $id) { __typename } }", id=match.id
                )
                await next_where(news, lambda update: update["rematchWantedBy"])
                await next_where(notices, lambda notice: notice["kind"] == "REMATCH_OFFERED")
                assert await say(ann, match.id, "HELLO") == {"code": "UNAVAILABLE"}
