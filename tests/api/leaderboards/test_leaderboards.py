"""Ratings and leaderboards, from games played through a server."""

import asyncio

import pytest

from tests.support.accounts import call, my_data, rated_game, rated_start
from tests.support.background import open_transaction
from tests.support.clients import Client
from tests.support.documents import BRIEF_UPDATE
from tests.support.labyrinth_match import Match
from tests.support.mayage_match import Match as MayageMatch

STANDING = "{ rank rating provisional played won player { id } }"
PAGE = f"""query ($first: Int! = 100, $after: String, $season: String) {{
    leaderboard(pool: LABYRINTH, first: $first, after: $after, season: $season) {{
        edges {{ node {STANDING} }} pageInfo {{ hasNextPage endCursor }}
    }}
}}"""
SEATS = "{ status seats { rank ratingChange { before after } } }"
FINISH = f"{{ __typename version game {SEATS} }}"


async def board(client, **variables):
    return [edge["node"] for edge in (await client.data(PAGE, **variables))["leaderboard"]["edges"]]


async def standing(client, pool="LABYRINTH"):
    return (await client.data(f"{{ standing(pool: {pool}) {STANDING} }}"))["standing"]


def changes_in(game):
    return [
        change and change["after"] - change["before"]
        for change in (seat["ratingChange"] for seat in game["seats"])
    ]


async def test_each_seats_change_is_in_the_very_update_that_finishes_the_game(
    ann, bob, anybody, other_server
):
    match = await rated_start(ann, bob)
    await match.play(4, to_win=False)
    async with anybody.through(other_server).watch(match.id, FINISH) as updates:
        assert changes_in((await updates.next())["game"]) == [None, None]

        answer = await bob.do("leaveGame", FINISH, gameId=match.id)

        assert await updates.to_the_end() == [answer]
    won, lost = changes_in(answer["game"])
    assert won > 0 > lost
    assert (await standing(ann))["rating"] == 1000 + won
    assert [change["after"] for change in (await my_data(bob))["rating_changes"]] == [1000 + lost]


@pytest.mark.parametrize("seats", [3, 4])
async def test_who_resigns_earlier_is_rated_lower_and_only_in_that_pool(http, server, seats):
    players = [await Client(http, server).sign_in() for _ in range(seats)]

    match = await rated_game(*players, rules={"expert": True})

    changes = changes_in(await players[0].game(match.id, SEATS))
    assert changes == sorted(set(changes), reverse=True)
    assert changes[0] > 0 > changes[-1]
    assert (await standing(players[0], "LABYRINTH_EXPERT"))["won"] == 1
    assert await standing(players[0], "LABYRINTH") is None


async def test_mayage_has_a_pool_of_its_own(ann, bob):
    select = "{ __typename game { id } }"
    game = (await ann.do("createGame", select, rules={"mayage": {}}, rated=True))["game"]
    await bob.do("joinGame", BRIEF_UPDATE, gameId=game["id"])
    await ann.do("startGame", BRIEF_UPDATE, gameId=game["id"])
    match = MayageMatch(game | {"inviteCode": None}, ann, {"RED": ann, "YELLOW": bob})

    await match.play_to_the_end()

    assert (await standing(bob, "MAYAGE"))["played"] == 1
    assert await standing(bob, "LABYRINTH") is None


async def test_only_a_public_rated_game_in_which_each_person_moved_counts(ann, bob):
    unrated, cut_short = await Match.started(ann, bob), await rated_start(ann, bob)
    for match, commands in ((unrated, 4), (cut_short, 2)):
        await match.play(commands, to_win=False)
        finished = (await bob.do("leaveGame", FINISH, gameId=match.id))["game"]
        assert (finished["status"], changes_in(finished)) == ("FINISHED", [None, None])

    assert await standing(ann) is None
    table, rated = await Match.seated(ann, rated=True), {"rules": {"labyrinth": {}}, "rated": True}
    for name, fields, code in [
        ("createGame", rated | {"visibility": "PRIVATE"}, "INVALID_INPUT"),
        ("createGame", rated | {"botTakeover": "EASY"}, "INVALID_INPUT"),
        ("addBot", {"gameId": table.id}, "INVALID_INPUT"),
        ("joinGame", {"gameId": table.id, "extraSeat": True}, "ALREADY_SEATED"),
    ]:
        assert (await ann.send(name, BRIEF_UPDATE, **fields))["code"] == code


@pytest.mark.lengthy
async def test_months_without_a_game_share_one_poll_until_one_has_a_game(http, own_server):
    ann, bob = [await Client(http, own_server).sign_in() for _ in range(2)]
    this_month = (await ann.data("{ now }"))["now"][:7]
    follow = f"""subscription ($month: String) {{
        leaderboardUpdates(pool: LABYRINTH, season: $month) {STANDING}
    }}"""
    async with ann.socket() as socket:
        # While this lock is held, no board can be read.
        async with open_transaction(own_server.environment["DATABASE_URL"]) as transaction:
            await transaction.execute("LOCK ratings.standings")
            for month in (*(f"{year}-01" for year in range(1900, 1950)), this_month):
                tops = await socket.start(follow, month=month)
                assert await tops.next() == []

        await rated_game(ann, bob)

        assert await tops.next() == await board(ann, season=this_month) != []


async def test_a_board_is_paged_ranked_followed_live_and_drops_the_erased(http, own_server):
    ann, bob, cleo, dan = [await Client(http, own_server).sign_in() for _ in range(4)]
    async with ann.socket() as socket:
        tops = await socket.start(
            f"subscription {{ leaderboardUpdates(pool: LABYRINTH, first: 2) {STANDING} }}"
        )
        assert await tops.next() == []
        first = await rated_game(ann, bob)
        assert await tops.next() == await board(ann)
    await rated_game(cleo, dan)

    rows = await board(ann)
    assert [(row["rank"], row["won"]) for row in rows] == [(1, 1), (1, 1), (3, 0), (3, 0)]
    assert all(row["provisional"] for row in rows)
    paged, info = [], {"endCursor": None, "hasNextPage": True}
    while info["hasNextPage"]:
        page = (await ann.data(PAGE, first=1, after=info["endCursor"]))["leaderboard"]
        paged, info = paged + [edge["node"] for edge in page["edges"]], page["pageInfo"]
    assert paged == rows
    assert await standing(dan) in rows[2:]

    second = await rated_game(bob, ann)
    mine = await ann.data(
        "{ ratingHistory(pool: LABYRINTH) { gameId at before after } seasons(pool: LABYRINTH) }"
    )
    newer, older = mine["ratingHistory"]
    assert (newer["gameId"], older["gameId"]) == (second.id, first.id)
    assert older["before"] < older["after"] == newer["before"] > newer["after"]
    assert mine["seasons"][0] == newer["at"][:7]
    assert await board(ann, season=mine["seasons"][0])
    assert await board(ann, season="2001-01") == []

    await call(cleo, "deleteMe")
    assert {row["player"]["id"] for row in await board(ann)} == {ann.id, bob.id, dan.id}


async def test_beating_a_stream_of_guests_ranks_below_beating_one_regular(ann, bob, cleo):
    async def beat_a_new_guest():
        await rated_game(cleo, await cleo.through(cleo.server).sign_in())

    await asyncio.gather(*(beat_a_new_guest() for _ in range(10)))
    for _ in range(5):
        await rated_game(ann, bob)

    farmer, honest = await standing(cleo), await standing(ann)
    assert (farmer["won"], farmer["provisional"]) == (10, True)
    assert honest["rank"] < farmer["rank"]
