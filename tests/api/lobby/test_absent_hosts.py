"""A public table whose host has gone."""

from tests.support.clients import Client, eventually
from tests.support.documents import BRIEF_UPDATE
from tests.support.servers import Server
from tests.support.tables import guests, next_where, open_table

JOINABLE = "{ games(filter: {joinable: true}) { edges { node { id } } } }"


async def listed(viewer):
    return {edge["node"]["id"] for edge in (await viewer.data(JOINABLE))["games"]["edges"]}


def ids(games):
    return {game["id"] for game in games}


async def test_it_leaves_the_lists_until_the_host_is_back_and_starts_by_itself_when_full(
    http, own_urls
):
    with Server(**own_urls, TABLEE_HOST_AWAY_SECONDS=1) as server:
        there, polling, gone, guest = await guests(http, [server], 4)
        anybody = Client(http, server)
        async with there.socket() as hosting, anybody.socket() as browsing:
            # These are the oldest, so they would be the first to go.
            waits = await open_table(there, guest, maxPlayers=2)
            await (await hosting.watch(waits, BRIEF_UPDATE)).next()
            watched = await open_table(there)
            await (await hosting.watch(watched, BRIEF_UPDATE)).next()
            private = await open_table(gone, guest, maxPlayers=2, visibility="PRIVATE")
            only_bots = await open_table(gone, maxPlayers=2, bots=["EASY"])
            polled = await open_table(polling)
            deserted = await open_table(gone)
            full = await open_table(gone, guest, maxPlayers=2)

            async def has_started():
                await polling.game(polled, "{ version }")
                return (await guest.game(full, "{ status }"))["status"] == "PLAYING"

            await eventually(has_started)

            assert await listed(anybody) == {watched, polled}
            for game_id in (waits, private, only_bots, deserted):
                assert await guest.game(game_id, "{ status }") == {"status": "OPEN"}
            lobby = await browsing.start("subscription { lobbyUpdates { id } }")
            assert deserted not in ids(await lobby.next())

            async with gone.watch(deserted, BRIEF_UPDATE):
                await next_where(lobby, lambda games: deserted in ids(games))
            await next_where(lobby, lambda games: ids(games) == {watched})
