"""What a database has lost stays lost, and no replica builds on it."""

import asyncio

import pytest
from msgspec.structs import replace

from faults.cluster.standby import late_standby_of, promote
from infra.embedded import Postgres
from tests.support.clusters import kill, own, restart, until_ready, url_of
from tests.support.commands import tablee
from tests.support.documents import BRIEF_UPDATE
from tests.support.labyrinth_match import Match
from tests.support.rewinding import lost_afterwards
from tests.support.servers import Server, create_database, enterable_folder
from tests.support.tables import LABYRINTH, fetch, guests, open_table

BOARD = "{ version state { ... on LabyrinthState { phase tiles { number openings } } } }"
RESUME = """subscription ($id: ID!, $after: Int, $at: DateTime) {
    gameUpdates(gameId: $id, afterVersion: $after, afterTime: $at) { version }
}"""


@pytest.fixture(scope="module")
def shared_urls(embedded):
    """For `server` and `other_server` of this module, whose database goes back in time."""
    url = asyncio.run(create_database(embedded.database_url))
    return {"DATABASE_URL": url, "REDIS_URL": embedded.redis_url}


@pytest.fixture(scope="module")
def server(shared_urls):
    with Server(**shared_urls) as running:
        yield running
        assert "Traceback" not in running.log, running.log


@pytest.fixture(scope="module")
def other_server(shared_urls):
    with Server(**shared_urls) as running:
        yield running
        assert "Traceback" not in running.log, running.log


@pytest.fixture
def losing(shared_urls):
    return lambda: lost_afterwards(shared_urls["DATABASE_URL"])


def through(server, match):
    players = {color: player.through(server) for color, player in match.players.items()}
    return Match(match.id, players, match.invite_code)


async def push(player, game_id, arrow):
    select = f"{{ __typename events {{ version at }} game {BOARD} }}"
    return await player.do("insertTile", select, gameId=game_id, arrow=arrow)


async def test_a_move_is_not_decided_on_a_lost_row_whose_version_another_has_taken(
    ann, bob, other_server, losing
):
    match = await Match.started(ann, bob)
    async with losing():
        lost = await push(ann, match.id, "TOP_1")
    kept = await push(ann.through(other_server), match.id, "LEFT_3")
    assert kept["game"]["version"] == lost["game"]["version"]

    # No read comes first, so the replica still holds the lost board.
    select = f"{{ __typename game {BOARD} }}"
    moved = await ann.do("movePawn", select, gameId=match.id, to={"row": 0, "column": 0})

    assert moved["game"]["state"]["tiles"] == kept["game"]["state"]["tiles"]
    assert moved["game"]["state"]["tiles"] != lost["game"]["state"]["tiles"]


async def test_a_replica_that_is_ahead_of_the_log_answers_from_the_log_and_plays_on(
    ann, bob, server, losing
):
    match = await Match.started(ann, bob)
    before = await ann.game(match.id, BOARD)
    async with losing():
        await match.play(4, to_win=False)

    assert await ann.game(match.id, BOARD) == before
    assert len(await match.play(4, to_win=False)) == 4
    assert f'"game": "{match.id}"' in server.log


async def test_a_lost_command_that_is_sent_again_is_applied_again(ann, bob, losing):
    match = await Match.started(ann, bob)
    fields = {"gameId": match.id, "arrow": "TOP_1", "commandId": "push"}
    async with losing():
        await ann.do("insertTile", BRIEF_UPDATE, **fields)

    answer = await ann.do("insertTile", BRIEF_UPDATE, **fields)

    query = "SELECT max(version) FROM commands WHERE game_id = $1"
    assert (await fetch(ann.server, query, match.id))[0][0] == answer["version"]


async def test_watchers_on_every_replica_are_told_to_read_again(
    ann, bob, anybody, other_server, losing
):
    match = await Match.started(ann, bob)
    async with (
        bob.watch(match.id, BRIEF_UPDATE) as player,
        anybody.through(other_server).socket() as socket,
    ):
        watchers = [player, *[await socket.watch(match.id, BRIEF_UPDATE) for _ in range(3)]]
        async with losing():
            for watcher in watchers:
                await watcher.next()
            *_, last = await match.play(2, to_win=False)
            for watcher in watchers:
                await watcher.until(last["version"])

        assert [await each.error_code() for each in watchers] == ["VERSION_CONFLICT"] * 4

        again = await socket.watch(match.id, BRIEF_UPDATE)
        assert (await again.next())["version"] < last["version"]
        (answer,) = await match.play(1)
        assert (await again.next())["events"] == answer["events"]


async def test_a_watcher_who_was_away_learns_it_by_the_time_of_their_last_event(ann, bob, losing):
    match = await Match.started(ann, bob)
    async with losing():
        lost = (await push(ann, match.id, "TOP_1"))["events"][-1]
    async with bob.socket() as socket:

        async def resume(event):
            return await socket.start(RESUME, id=match.id, after=event["version"], at=event["at"])

        assert await (await resume(lost)).error_code() == "VERSION_CONFLICT"
        kept = (await push(ann, match.id, "TOP_1"))["events"][-1]
        assert await (await resume(lost)).error_code() == "VERSION_CONFLICT"
        assert await (await resume(kept)).next() == {"version": lost["version"]}


async def test_a_player_is_told_again_of_a_turn_that_has_come_back(ann, bob, losing):
    match = await Match.started(ann, bob)
    async with ann.socket() as socket:
        mine = await socket.start("subscription { myUpdates { kind game { version } } }")
        first = await mine.next()
        async with losing():
            await push(ann, match.id, "TOP_1")
            assert await mine.next() != first

        assert await mine.next() == first


async def test_a_lost_game_is_gone_and_can_be_made_again_with_a_code_that_works(ann, bob, losing):
    fields = {"rules": LABYRINTH, "visibility": "PRIVATE", "commandId": "create"}
    select = "{ __typename game { id inviteCode } }"
    async with losing():
        lost = (await ann.do("createGame", select, **fields))["game"]
    assert await ann.game(lost["id"], "{ id }") is None

    made = (await ann.do("createGame", select, **fields))["game"]

    await bob.do("joinGame", gameId=made["id"], inviteCode=made["inviteCode"])


async def test_the_projections_go_on_from_where_the_database_has_them(ann, losing):
    async def listed():
        query = "query ($id: ID) { games(filter: {playerId: $id}) { edges { node { id } } } }"
        return [edge["node"]["id"] for edge in (await ann.data(query, id=ann.id))["games"]["edges"]]

    async with losing():
        for _ in range(5):
            await open_table(ann)
        assert len(await listed()) == 5

    kept = await open_table(ann)

    assert await listed() == [kept]


@pytest.mark.lengthy
async def test_after_a_failover_to_a_late_standby_both_replicas_play_on_and_the_log_verifies(
    http, embedded
):
    with own(Postgres) as primary, enterable_folder() as folder:
        # Only its address is needed yet.
        standby = Postgres(replace(embedded, data_dir=folder))
        urls = {"DATABASE_URL": url_of(primary, standby), "REDIS_URL": embedded.redis_url}
        with Server(**urls) as stays, Server(**urls) as restarts:
            ann, bob = await guests(http, [stays], 2)
            matches = [await Match.started(ann, bob, turnSeconds=3600) for _ in range(10)]
            standby = await late_standby_of(primary, folder)
            for match in matches:
                await match.play(4, to_win=False)
            await kill(primary)
            try:
                await restart(standby)
                await promote(standby)
                restarts.stop()
                restarts.start()
                await until_ready(http, stays, postgres=True)

                for number, match in enumerate(matches):
                    await through(restarts, match).play(number % 6, to_win=False)
                    await match.play(6, to_win=False)

                assert "Faults: 0" in await tablee("verify", **urls)
                assert "Traceback" not in stays.log, stays.log
            finally:
                standby.stop()
