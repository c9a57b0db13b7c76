"""The home page's lists."""

import asyncio

from tests.support.clients import Client
from tests.support.documents import BRIEF_UPDATE
from tests.support.labyrinth_match import Match
from tests.support.tables import next_where

MY_GAMES = "subscription { myGames { myTurnIn games { id status myColors } } }"
TO_WATCH = "subscription { gamesToWatch(first: 20) { id myColors } }"


async def test_my_games_follows_tables_and_turns_without_making_anybody_present(
    ann, bob, other_server
):
    async with ann.through(other_server).socket() as socket:
        mine = await socket.start(MY_GAMES)
        assert await mine.next() == {"myTurnIn": [], "games": []}

        match = await Match.started(ann, bob, visibility="PRIVATE")
        started = await next_where(mine, lambda update: update["myTurnIn"])
        assert started["games"] == [{"id": match.id, "status": "PLAYING", "myColors": ["RED"]}]

        await match.play(2)
        assert await mine.next() == {"myTurnIn": [], "games": None}
        await match.play(2)
        assert await mine.next() == {"myTurnIn": [match.id], "games": None}
        present = await ann.through(other_server).game(match.id, "{ presence { connected } }")
        assert present == {"presence": {"connected": []}}

        await bob.do("leaveGame", BRIEF_UPDATE, gameId=match.id)
        assert (await next_where(mine, lambda update: update["games"] == []))["myTurnIn"] == []


async def test_a_public_game_is_offered_to_watch_until_it_ends_and_a_private_one_never(
    ann, bob, http, other_server
):
    def with_it(games):
        return next((game for game in games if game["id"] == public.id), None)

    stranger = Client(http, other_server)
    private = await Match.started(ann, bob, visibility="PRIVATE")
    public = await Match.started(ann, bob)
    async with stranger.socket() as anybodys, ann.through(other_server).socket() as hers:
        lists = [await socket.start(TO_WATCH) for socket in (anybodys, hers)]
        seen = await asyncio.gather(*(next_where(each, with_it) for each in lists))
        assert [with_it(games)["myColors"] for games in seen] == [[], ["RED"]]
        assert private.id not in [game["id"] for games in seen for game in games]

        await bob.do("leaveGame", BRIEF_UPDATE, gameId=public.id)
        await next_where(lists[0], lambda games: not with_it(games))

        assert await (await anybodys.start(MY_GAMES)).error_code() == "NOT_SIGNED_IN"
        too_many = await anybodys.start(TO_WATCH.replace("20", "21"))
        assert await too_many.error_code() == "INVALID_INPUT"
