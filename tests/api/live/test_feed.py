"""The feed of games, by pages and live."""

import asyncio

import pytest

from tests.support.documents import BRIEF_UPDATE
from tests.support.tables import MAYAGE, open_table, start_table
from tests.support.tournaments import Hosted, with_login

ENTRY = "{ cursor kind at game { id startedAt endedAt simulated } }"
PAGE = f"""query ($after: String, $first: Int! = 100, $filter: FeedFilter) {{
    gameFeed(after: $after, first: $first, filter: $filter) {ENTRY}
}}"""
LIVE = f"""subscription ($after: String, $filter: FeedFilter) {{
    gameFeedUpdates(after: $after, filter: $filter) {ENTRY}
}}"""


async def page(viewer, after=None, first=100, **wanted):
    return (await viewer.data(PAGE, after=after, first=first, filter=wanted))["gameFeed"]


def brief(entries):
    return [(entry["game"]["id"], entry["kind"]) for entry in entries]


async def finished(host, other, **options):
    game_id = await start_table(host, other, **options)
    await other.do("leaveGame", BRIEF_UPDATE, gameId=game_id)
    return [(game_id, "STARTED"), (game_id, "ENDED")]


async def test_it_lists_starts_and_ends_in_order_with_their_times(ann, bob, anybody):
    running = await start_table(ann, bob)
    ended = await finished(ann, bob)
    deserted = await open_table(ann)
    await ann.do("leaveGame", BRIEF_UPDATE, gameId=deserted)
    await open_table(ann)

    entries = await page(anybody, playerId=ann.id)

    assert brief(entries) == [(running, "STARTED"), *ended, (deserted, "ENDED")]
    first, start, end, last = entries
    assert (start["game"]["startedAt"], start["game"]["endedAt"]) == (start["at"], end["at"])
    assert (first["game"]["endedAt"], last["game"]["startedAt"]) == (None, None)
    assert not first["game"]["simulated"]


async def test_pages_of_any_size_join_up_on_any_replica(ann, bob, other_server):
    for _ in range(3):
        await finished(ann, bob)
    whole, paged = await page(ann, playerId=ann.id), []

    for reader in [ann, ann.through(other_server)] * 4:
        paged += await page(reader, paged[-1]["cursor"] if paged else None, 1, playerId=ann.id)

    assert (len(whole), paged) == (6, whole)


async def test_a_private_game_shows_only_to_its_members(ann, bob, cleo, anybody):
    await finished(ann, bob)
    after = (await page(ann, playerId=ann.id))[-1]["cursor"]
    async with cleo.socket() as socket:
        live = await socket.start(LIVE, after=after, filter={"playerId": ann.id})
        private = await finished(ann, bob, visibility="PRIVATE")
        public = await finished(ann, bob)

        assert brief([await live.next(), await live.next()]) == public
    assert brief(await page(bob, after, playerId=ann.id)) == private + public
    for stranger in (cleo, anybody):
        assert brief(await page(stranger, after, playerId=ann.id)) == public
        assert await page(stranger, gameId=private[0][0]) == []


async def test_it_can_be_narrowed_to_a_kind_or_one_game(ann, bob):
    maze, journey = await finished(ann, bob), await finished(ann, bob, rules=MAYAGE)

    assert brief(await page(ann, playerId=ann.id, kind="MAYAGE")) == journey
    assert brief(await page(ann, gameId=maze[0][0])) == maze


async def test_a_subscription_catches_up_and_goes_on_live_with_another_replicas_games(
    ann, bob, other_server
):
    expected = await finished(ann, bob) + await finished(ann, bob)
    async with ann.through(other_server).socket() as socket:
        live = await socket.start(LIVE, after="", filter={"playerId": bob.id})
        for _ in range(4):
            expected += await finished(ann, bob)

        assert brief([await live.next() for _ in expected]) == expected


async def test_without_a_cursor_a_subscription_gives_only_what_is_to_come(ann, bob):
    old = await finished(ann, bob)
    async with ann.socket() as socket:
        live = await socket.start(LIVE, filter={"playerId": bob.id})
        await (await socket.start("{ gameFeed(first: 1) { cursor } }")).next()
        for _ in range(3):
            await finished(ann, bob)

        assert brief([await live.next()])[0] not in old


@pytest.mark.parametrize(
    ("given", "code"),
    [
        ({"after": "g12"}, "INVALID_INPUT"),
        ({"after": "f1s-1"}, "VERSION_CONFLICT"),
        ({"after": "ffffffffffffffffe-1"}, "VERSION_CONFLICT"),
        ({"first": 101}, "INVALID_INPUT"),
        ({"filter": {"playerId": "'; --"}}, "INVALID_INPUT"),
    ],
)
async def test_bad_input_is_refused(anybody, given, code):
    (error,) = (await anybody.request(PAGE, **given))["errors"]

    assert error["extensions"]["code"] == code


async def test_a_player_is_read_by_id(ann, anybody):
    async def name_of(player_id):
        found = await anybody.data("query ($id: ID!) { player(id: $id) { name } }", id=player_id)
        return found["player"] and found["player"]["name"]

    assert await name_of(ann.id)
    assert await name_of("00000000-0000-4000-8000-00000000ffff") is None
    assert await name_of("nobody") is None


async def test_a_removed_entrant_is_sent_no_more_of_a_private_tournament(
    ann, bob, cleo, http, server
):
    hosted = await Hosted.open(await with_login(http, server), ann, bob, cleo)
    wanted = {"tournamentId": hosted.id}
    async with cleo.socket() as cleos:
        removed, kept = [
            await cleos.start(LIVE, after="", filter=each)
            for each in (wanted, {"playerId": ann.id})
        ]
        await (await cleos.start("{ gameFeed(first: 1) { cursor } }")).next()
        await hosted.send("removeEntrant", playerId=cleo.id)
        await hosted.send("startTournament")
        game_id = await hosted.game_of(ann)
        assert brief(await page(hosted.host, **wanted)) == [(game_id, "STARTED")]
        public = await finished(ann, bob)

        assert brief([await kept.next(), await kept.next()]) == public
        with pytest.raises(TimeoutError):
            await asyncio.wait_for(removed.next(), 0.2)
