"""What needs no moderator, and voided ratings. On a server whose rate limits are on."""

import asyncio

import pytest
from redis.asyncio import Redis

from tests.support.accounts import call, rated_game
from tests.support.clients import Client
from tests.support.commands import tablee
from tests.support.documents import BRIEF_UPDATE
from tests.support.moderation import conduct, do, refused, report
from tests.support.servers import Server, create_database
from tests.support.tables import LABYRINTH, fetch, open_table, start_table, stored_commands
from tests.support.tournaments import Hosted

TOURNAMENT = """mutation ($input: CreateTournamentInput!) {
    it: createTournament(input: $input) { ... on Tournament { id } }
}"""
RESULT = "{ ratingsWithheld seats { ratingChange { after } } }"
STANDINGS = "SELECT * FROM ratings.standings ORDER BY pool, season, player_id"


@pytest.fixture(scope="module")
def urls(embedded):
    url = asyncio.run(create_database(embedded.database_url))
    return {"DATABASE_URL": url, "REDIS_URL": embedded.redis_url}


@pytest.fixture(scope="module")
def server(urls):
    limits = {"TABLEE_REPORTS_PER_PLAYER": "2/1h", "TABLEE_BANNED_ADDRESS_SECONDS": 600}
    with Server(**urls, **limits, TABLEE_RATE_LIMITS="on") as running:
        yield running
        assert "Traceback" not in running.log, running.log


async def refusal_of(player, mutation, arguments):
    document = f"mutation {{ it: {mutation}({arguments}) {{ ... on Refusal {{ reason }} }} }}"
    return (await player.data(document))["it"].get("reason")


async def standings(player, season):
    board = "edges { node { rating played won player { id } } }"
    return await player.data(
        f"""{{ all: leaderboard(pool: LABYRINTH) {{ {board} }}
        month: leaderboard(pool: LABYRINTH, season: "{season}") {{ {board} }} }}"""
    )


async def test_a_deserter_waits_before_any_public_play(ann, bob, moderator):
    for _ in range(3):
        assert (await conduct(bob))["wait"] is None
        await bob.do("leaveGame", BRIEF_UPDATE, gameId=await start_table(ann, bob))
    rules, table = "rules: { labyrinth: {} }", await open_table(ann)
    arena = {"rules": LABYRINTH, "format": "ARENA", "minutes": 30, "visibility": "PUBLIC"}
    tournament = (await moderator.data(TOURNAMENT, input=arena))["it"]["id"]

    for mutation, arguments in {
        "quickMatch": f"input: {{ {rules} }}",
        "createGame": f"input: {{ {rules} }}",
        "joinGame": f'input: {{ gameId: "{table}" }}',
        "challenge": f'input: {{ playerId: "{ann.id}", {rules} }}',
        "joinTournament": f'tournamentId: "{tournament}"',
    }.items():
        assert await refusal_of(bob, mutation, arguments) == "LEFT_TOO_MANY_GAMES", mutation

    assert (await conduct(bob))["wait"]["cause"] == "LEFT_GAMES"
    assert (await conduct(ann))["wait"] is None
    await start_table(ann, bob, visibility="PRIVATE")


@pytest.mark.parametrize("is_removed", [True, False])
async def test_an_entrant_whom_the_host_removes_has_not_deserted(ann, bob, moderator, is_removed):
    for _ in range(2):
        await bob.do("leaveGame", BRIEF_UPDATE, gameId=await start_table(ann, bob))
    hosted = await Hosted.started(moderator, ann, bob, visibility="PUBLIC")
    game_id = await hosted.game_of(bob)

    if is_removed:
        await hosted.send("removeEntrant", playerId=bob.id)
    else:
        await bob.do("leaveGame", BRIEF_UPDATE, gameId=game_id)

    assert await bob.game(game_id, "{ status }") == {"status": "FINISHED"}
    assert ((await conduct(bob))["wait"] is None) == is_removed


async def test_only_new_reports_count_towards_the_limit(ann, bob):
    games = [await start_table(ann, bob, visibility="PRIVATE") for _ in range(3)]

    assert [await report(ann, games[n], bob) for n in (0, 0, 1, 2, 0)] == [
        *(None, None, None, "RATE_LIMITED", None)
    ]


async def test_a_new_guest_from_a_banned_address_waits_until_the_unban(
    ann, bob, moderator, http, server, urls
):
    await do(moderator, "ban", playerId=bob.id, reason="x")
    newcomer = await Client(http, server).sign_in()
    public = "input: { rules: { labyrinth: {} } }"

    assert await refusal_of(newcomer, "createGame", public) == "NEW_GUEST_MUST_WAIT"
    assert await refusal_of(ann, "createGame", public) is None
    await open_table(newcomer, visibility="PRIVATE")
    async with Redis.from_url(urls["REDIS_URL"]) as redis:
        lives = [await redis.ttl(key) for key in await redis.keys("tablee:address:*")]
    assert 0 < min(lives) <= max(lives) <= 24 * 3600

    await do(moderator, "unban", playerId=bob.id)
    assert await refusal_of(newcomer, "createGame", public) is None


async def test_no_address_is_stored_by_default(http, other_server, urls):
    guest = await Client(http, other_server).sign_in()
    await call(guest, "drawName")

    async with Redis.from_url(urls["REDIS_URL"]) as redis:
        assert await redis.keys(f"tablee:address:*{guest.id}") == []


async def test_voiding_the_latest_game_restores_both_leaderboards(ann, bob, cleo, moderator):
    await rated_game(ann, bob)
    season = (await ann.data("{ now }"))["now"][:7]  # once, as the month may end meanwhile
    before = await standings(ann, season)
    game_id = (await rated_game(cleo, ann)).id
    log = await stored_commands(ann.server, game_id)
    assert await standings(ann, season) != before

    await do(moderator, "voidRatings", gameId=game_id, reason="Thrown.")

    assert await standings(ann, season) == before
    assert await ann.game(game_id, RESULT) == {
        "ratingsWithheld": "VOIDED",
        "seats": [{"ratingChange": None}] * 2,
    }
    assert await stored_commands(ann.server, game_id) == log
    assert (
        await refused(moderator, "voidRatings", gameId=game_id, reason="x") == "NO_RATINGS_TO_VOID"
    )


@pytest.mark.lengthy
async def test_repeats_stop_counting_and_a_rebuild_gives_the_same_ratings(
    ann, bob, moderator, server, urls
):
    # Each game is dated back in the list of games, or its loser would wait as a deserter.
    games = []
    for _ in range(11):
        games.append((await rated_game(ann, bob)).id)
        await ann.game(games[-1], RESULT)
        await fetch(
            server, "UPDATE game_list.games SET changed_at = changed_at - interval '2 days'"
        )
    assert (await ann.game(games[9], RESULT))["ratingsWithheld"] is None
    assert await ann.game(games[10], RESULT) == {
        "ratingsWithheld": "SAME_PLAYERS",
        "seats": [{"ratingChange": None}] * 2,
    }
    await do(moderator, "voidRatings", gameId=games[2], reason="x")
    assert (await ann.game((await rated_game(bob, ann)).id, RESULT))["ratingsWithheld"] is None
    await fetch(server, "DELETE FROM rating_effects")  # as for a game that release 1 has rated
    await do(moderator, "voidRatings", gameId=games[4], reason="x")
    given = await fetch(server, STANDINGS)

    await tablee("rebuild", "game_list", **urls)
    await tablee("verify", **urls)
    await tablee("rebuild", "ratings", **urls)  # with rate limits off, unlike the server

    assert await fetch(server, STANDINGS) == given
