"""After a rollback, a table of a game that only the later release knows spoils no list."""

from tests.support.clients import Client
from tests.support.documents import BRIEF_UPDATE
from tests.support.servers import Server
from tests.support.tables import open_table

LIST = "{ games { edges { node { id } } } }"


async def test_lists_leave_it_out(own_urls, database, http):
    with Server(**own_urls) as server:
        ann, bob = [await Client(http, server).sign_in() for _ in range(2)]
        ended_later, ended = await open_table(bob), await open_table(bob)
        for game_id in (ended_later, ended):
            await bob.do("leaveGame", BRIEF_UPDATE, gameId=game_id)
        known, later = await open_table(ann), await open_table(bob)
        assert len((await ann.data(LIST))["games"]["edges"]) == 4
        server.stop()
        async with database.transaction() as tampering:
            await tampering.execute("SET LOCAL session_replication_role = replica")
            await tampering.execute(
                """UPDATE commands SET events = jsonb_set(events, '{0,options,kind}', '"CHESS"')
                WHERE game_id = ANY($1::uuid[]) AND previous_version = 0""",
                [later, ended_later],
            )
        server.start()

        listed = (await ann.data(LIST))["games"]["edges"]
        assert listed == [{"node": {"id": known}}, {"node": {"id": ended}}]
        first_entry = await ann.data("{ gameFeed(first: 1) { game { id } } }")
        assert first_entry == {"gameFeed": [{"game": {"id": ended}}]}
        async with ann.socket() as socket:
            lobby = await socket.start("subscription { lobbyUpdates { id } }")
            assert await lobby.next() == [{"id": known}]
        answer = await ann.request("query ($id: ID!) { game(id: $id) { id } }", id=later)
        assert answer["errors"][0]["extensions"]["code"] == "UNAVAILABLE"
