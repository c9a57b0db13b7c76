"""Past its capacity a replica refuses what can wait. Asked to stop, it first answers."""

import asyncio
import signal

import pytest
from websockets import ConnectionClosed

from tests.support import documents
from tests.support.background import open_transaction, until_blocked
from tests.support.clients import Client, eventually
from tests.support.clusters import until_ready
from tests.support.documents import BRIEF_UPDATE
from tests.support.labyrinth_match import Match
from tests.support.metrics import scrape, until_metric
from tests.support.servers import Server

VERSION = "{ __typename version }"
SLOW_DISK = """
    CREATE FUNCTION dawdle() RETURNS trigger LANGUAGE plpgsql
    AS 'BEGIN PERFORM pg_sleep(0.45); RETURN NULL; END';
    CREATE TRIGGER slow BEFORE INSERT ON commands EXECUTE FUNCTION dawdle()
"""


async def two_players(http, server):
    return [await Client(http, server).sign_in() for _ in range(2)]


@pytest.mark.lengthy
async def test_new_games_wait_while_running_ones_go_on_and_then_it_recovers(
    own_urls, database, http
):
    with Server(**own_urls, TABLEE_BUSY_SECONDS=0.4) as server:
        ann, bob = await two_players(http, server)
        match = await Match.started(ann, bob)

        async def create():
            return await ann.send("createGame", VERSION, rules={"labyrinth": {}})

        async def is_refused_between_moves():
            assert await match.play(1, to_win=False)
            return (await create()).get("code") == "UNAVAILABLE"

        async def is_accepted():
            return (await create())["__typename"] == "GameUpdate"

        async with database.connection() as connection:
            await connection.execute(SLOW_DISK)
        await eventually(is_refused_between_moves)
        assert await match.play(1, to_win=False)
        assert (await scrape(http, server))["tablee_shed_total:new_game"] >= 1

        await database.fetch("DROP TRIGGER slow ON commands")
        await eventually(is_accepted)


async def test_queries_and_connections_are_bounded_and_leave_room_for_moves(
    own_urls, database_url, http
):
    with Server(**own_urls, TABLEE_MAX_IN_FLIGHT=40, TABLEE_MAX_CONNECTIONS=1) as server:
        ann, bob = await two_players(http, server)
        match = await Match.started(ann, bob)
        async with ann.socket() as socket:
            with pytest.raises(ConnectionClosed) as closed:
                async with bob.socket():
                    pass
            assert closed.value.rcvd.code == 1013
            stream = await http.post(
                server.url,
                json={"query": "subscription { lobbyUpdates { id } }"},
                headers={"Accept": "text/event-stream"},
            )
            assert stream.status_code == 503

            async with open_transaction(database_url) as stalling:
                await stalling.execute("LOCK game_list.games")
                queries = [
                    await socket.start("{ games { edges { node { id } } } }") for _ in range(21)
                ]
                assert await queries.pop().error_code() == "UNAVAILABLE"
                move = await socket.start(
                    documents.command("insertTile", VERSION),
                    input={"gameId": match.id, "arrow": "TOP_1"},
                )
                assert (await move.next())["__typename"] == "GameUpdate"
            for query in queries:
                assert await query.next() == {"edges": [{"node": {"id": match.id}}]}

        await until_metric(http, server, "tablee_connections", 0)
        async with bob.socket():
            figures = await scrape(http, server)
        assert figures["tablee_shed_total:connection"] == 2
        assert figures["tablee_shed_total:query"] == 1


async def test_on_sigterm_it_turns_unready_answers_what_is_in_flight_and_closes_with_1012(
    own_urls, database, database_url, http
):
    with Server(**own_urls) as server:
        ann, bob = await two_players(http, server)
        match = await Match.started(ann, bob)
        async with ann.socket() as socket, open_transaction(database_url) as stalling:
            await stalling.execute("LOCK commands IN SHARE MODE")
            move = await socket.start(
                documents.command("insertTile", BRIEF_UPDATE),
                input={"gameId": match.id, "arrow": "TOP_1"},
            )
            await until_blocked(database)
            server.process.send_signal(signal.SIGTERM)
            assert (await until_ready(http, server, stopping=True)).status_code == 503

            async def takes_no_more():
                return "errors" in await bob.request("{ __typename }")

            await eventually(takes_no_more)
            await stalling.execute("COMMIT")
            assert (await move.next())["__typename"] == "GameUpdate"
            assert await move.next() is None
            with pytest.raises(ConnectionClosed) as closed:
                await move.next()

        assert closed.value.rcvd.code == 1012
        assert await asyncio.to_thread(server.process.wait, 30) == 0
        assert await database.fetch("SELECT FROM replicas") == []


@pytest.mark.lengthy
async def test_while_it_drains_it_is_unready_and_still_takes_new_games(own_urls, http):
    with Server(**own_urls, TABLEE_DRAIN_SECONDS=60) as server:
        server.process.send_signal(signal.SIGTERM)
        assert (await until_ready(http, server, stopping=True)).status_code == 503

        ann, bob = await two_players(http, server)
        match = await Match.started(ann, bob)

        assert (await ann.game(match.id, "{ status }"))["status"] == "PLAYING"
        server.kill()
