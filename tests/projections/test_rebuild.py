"""Promise 5: a rebuilt projection equals the live one. So does one that has been restored."""

import asyncio
import subprocess

import pytest

from domain.table.aggregate import TABLE
from infra.embedded import Postgres
from infra.eventlog.event_store import EventStore
from infra.postgres.database import connect
from services.streams.histories import Histories
from tests.support.clients import Client
from tests.support.clusters import own, until_ready
from tests.support.documents import BRIEF_UPDATE
from tests.support.labyrinth_match import Match
from tests.support.servers import TABLEE, Server

LIST = "{ games(first: 100, filter: {status: PLAYING}) { edges { cursor node { id } } } }"
SOUND = {"game_list": True, "ratings": True, "statistics": True, "pupil_progress": True}


async def guests(http, server):
    return [await Client(http, server).sign_in() for _ in range(2)]


async def playing(client):
    return [edge["node"]["id"] for edge in (await client.data(LIST))["games"]["edges"]]


async def games_of_every_status(ann, bob):
    """Returns the one that is being played."""
    handed_over = await Match.seated(ann, bob)
    deserted = await Match.seated(ann, visibility="PRIVATE")
    resigned = await Match.started(ann, bob)
    for match in (handed_over, deserted, resigned):
        await ann.do("leaveGame", BRIEF_UPDATE, gameId=match.id)
    return await Match.started(ann, bob)


async def rebuild(server):
    done = await asyncio.to_thread(
        subprocess.run, [TABLEE, "rebuild"], env=server.environment, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr


async def rows_of(database):
    return await database.fetch("SELECT * FROM game_list.games ORDER BY position")


async def assert_matches_the_log(database):
    logged = await database.fetch("SELECT DISTINCT game_id FROM commands")
    histories = Histories(TABLE, EventStore(database))
    tables = {game: (await histories.read(game)).state for (game,) in logged}
    assert {
        row["game_id"]: (row["status"], row["host"], row["is_public"], set(row["members"]))
        for row in await rows_of(database)
    } == {
        game: (table.status, table.host, table.is_public, {table.host, *seated})
        for game, table in tables.items()
        for seated in [[seat.player for seat in table.seats]]
    }


async def test_a_rebuild_beside_a_busy_server_equals_the_live_tables_and_fails_no_query(
    http, embedded, database, database_url
):
    with Server(DATABASE_URL=database_url, REDIS_URL=embedded.redis_url) as server:
        ann, bob = await guests(http, server)
        first = await games_of_every_status(ann, bob)
        await playing(ann)
        table_before = await database.fetch_value("SELECT 'game_list.games'::regclass::oid")

        async def keep_creating():
            while not rebuilding.done():
                match = await games_of_every_status(ann, bob)
                assert (await playing(ann))[0] == match.id

        async def keep_listing():
            while not rebuilding.done():
                assert await playing(bob)

        rebuilding = asyncio.create_task(rebuild(server))
        await asyncio.gather(rebuilding, keep_creating(), keep_listing())
        await bob.do("leaveGame", BRIEF_UPDATE, gameId=first.id)
        assert first.id not in await playing(ann)

        assert await database.fetch_value("SELECT 'game_list.games'::regclass::oid") != table_before
        await assert_matches_the_log(database)
        live = await rows_of(database)
        await database.fetch("UPDATE game_list.games SET status = 'OPEN', seats = '{}'")
        await rebuild(server)
        assert await rows_of(database) == live
        assert "Traceback" not in server.log, server.log


async def test_a_stopped_projection_shows_in_readyz_while_games_go_on_and_a_rebuild_mends_it(
    http, embedded, database, database_url
):
    with Server(DATABASE_URL=database_url, REDIS_URL=embedded.redis_url) as server:
        ann, bob = await guests(http, server)
        await database.fetch("ALTER TABLE game_list.games ADD CONSTRAINT broken CHECK (false)")

        match = await Match.started(ann, bob)

        response = await until_ready(http, server, projections=SOUND | {"game_list": False})
        assert response.status_code == 200
        assert len(await match.play(2)) == 2
        assert await playing(ann) == []
        assert "broken" in await database.fetch_value("SELECT max(failure) FROM checkpoints")
        assert server.log.count("A projection has stopped") == 1

        await rebuild(server)

        assert await playing(ann) == [match.id]
        await until_ready(http, server, projections=SOUND)
        assert await database.fetch_value("SELECT max(failure) FROM checkpoints") is None


def copy_database(source_url, target):
    dump = subprocess.check_output([target.bin_dir / "pg_dump", "--no-privileges", source_url])
    restore = [target.bin_dir / "psql", "--no-psqlrc", "--set=ON_ERROR_STOP=1", target.url]
    subprocess.run(restore, input=dump, check=True, stdout=subprocess.DEVNULL)


@pytest.mark.lengthy
async def test_after_a_dump_and_a_restore_into_a_new_cluster_play_goes_on(
    http, embedded, database_url
):
    with Server(DATABASE_URL=database_url, REDIS_URL=embedded.redis_url) as old:
        ann, bob = await guests(http, old)
        match = await games_of_every_status(ann, bob)
        await match.play(2)
        before = await ann.game(match.id), await ann.data(LIST)

    with own(Postgres) as postgres:
        copy_database(database_url, postgres)
        with Server(DATABASE_URL=postgres.url, REDIS_URL=embedded.redis_url) as new:
            ann.server = bob.server = new
            assert (await ann.game(match.id), await ann.data(LIST)) == before

            assert len(await match.play(2)) == 2
            newer = await games_of_every_status(ann, bob)
            assert await playing(ann) == [newer.id, match.id]
            await bob.do("leaveGame", BRIEF_UPDATE, gameId=match.id)
            assert await playing(ann) == [newer.id]
        async with connect(postgres.url) as restored:
            await assert_matches_the_log(restored)
            assert await restored.fetch_value(
                "SELECT has_table_privilege('tablee_analyst', 'analytics.events', 'SELECT')"
            )
