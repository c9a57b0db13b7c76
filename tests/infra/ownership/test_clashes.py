"""A name that Tablée cannot do without is refused, and a projection's is not."""

import asyncio

import pytest

from infra import migrations
from infra.backup.manifest import BackupError
from infra.doctor.checks import examine_postgres
from infra.errors import StartupError
from tests.infra.backup.probes import back_up, contents, restore
from tests.infra.ownership.databases import (
    THEIR_ROWS,
    THEIR_SCHEMAS,
    everything,
    execute,
    rows,
    set_up_as_release_1,
    start,
    started,
)
from tests.support.accounts import rated_game
from tests.support.commands import complaint, tablee
from tests.support.servers import Server
from tests.support.tables import guests

LIKE_OURS = "CREATE TABLE migrations (name text PRIMARY KEY, applied_at timestamptz DEFAULT now())"
CLASHES = {
    "CREATE TABLE migrations (id serial, batch integer)": "table public.migrations",
    LIKE_OURS: "table public.migrations",
    f"{LIKE_OURS}; INSERT INTO migrations VALUES ('0001_users')": "table public.migrations",
    "CREATE TABLE events ()": "table public.events",
    "CREATE VIEW players AS SELECT 1": "view public.players",
    "CREATE TYPE tickets AS ENUM ()": "type public.tickets",
    "CREATE FUNCTION beat(integer) RETURNS integer RETURN 1": "function public.beat(integer)",
    "CREATE SCHEMA analytics": "schema analytics",
}
FROM_EVERY_PROJECTION = """{
    games(first: 5) { edges { node { id } } }
    ratingHistory(pool: LABYRINTH, first: 5) { __typename }
    leaderboard(pool: LABYRINTH) { __typename }
    statistics(filter: {kind: LABYRINTH}) { games { finished } }
}"""


@pytest.mark.parametrize(("theirs", "named"), CLASHES.items())
async def test_a_taken_name_is_refused_by_name_and_nothing_is_left(
    database_url, tmp_path, theirs, named
):
    await execute(database_url, theirs)
    before = await everything(database_url)

    with pytest.raises(StartupError) as at_start:
        await start(database_url)
    with pytest.raises(StartupError) as at_restore:
        await restore(database_url)
    with pytest.raises(BackupError, match="There is no Tablée database"):
        await back_up(database_url, tmp_path / "backup")
    (schema,) = (each for each in await examine_postgres(database_url) if each.subject == "schema")

    assert f"did not create: {named}. " in str(at_start.value)
    assert str(at_start.value) == str(at_restore.value) == schema.text
    assert schema.verdict == "FAIL"
    assert await everything(database_url) == before


async def test_an_upgrade_never_replaces_a_function_of_somebody_elses(database_url, monkeypatch):
    await set_up_as_release_1(database_url)
    await execute(database_url, "CREATE FUNCTION badge() RETURNS text RETURN 'theirs'")
    before = await everything(database_url)
    script = "CREATE OR REPLACE FUNCTION badge() RETURNS text RETURN 'ours'"
    later = migrations.scripts() | {"9000_badge": script}
    monkeypatch.setattr(migrations, "scripts", lambda: later)

    with pytest.raises(StartupError, match=r"function public.badge\(\). Rename it.$"):
        await start(database_url)

    assert await rows(database_url, "SELECT badge()") == [("theirs",)]
    assert await everything(database_url) == before


async def test_the_advice_to_take_a_schema_of_ones_own_works(own_urls, tmp_path):
    url = own_urls["DATABASE_URL"]
    await execute(url, "CREATE TABLE migrations AS SELECT 1; CREATE TABLE players AS SELECT 2")
    before = await everything(url)
    line = await complaint("serve", "--port", "0", **own_urls)
    assert "run CREATE SCHEMA tablee_data, and add ?search_path=tablee_data to DATABASE_URL" in line

    await execute(url, "CREATE SCHEMA tablee_data")
    apart = f"{url}{'&' if '?' in url else '?'}search_path=tablee_data"
    await restore(apart)
    async with started(apart) as stored:
        assert await stored.runners["ratings"].rebuild() > 0
    manifest = await back_up(apart, tmp_path / "backup")

    assert {str(each.table) for each in manifest.tables} == set(await contents(apart))
    assert await rows(url, "SELECT count(*) > 0 FROM analytics.seats") == [(True,)]
    assert {name for name in await everything(url) if " public." in name} == before
    assert await rows(url, "SELECT * FROM migrations, players") == [(1, 2)]


@pytest.mark.lengthy
async def test_games_are_played_and_counted_beside_schemas_of_the_projections_names(http, own_urls):
    url = own_urls["DATABASE_URL"]
    await execute(url, THEIR_SCHEMAS)
    theirs = await everything(url)

    with Server(**own_urls) as server:
        ann, bob = await guests(http, [server], 2)
        await rated_game(ann, bob)
        read = await ann.data(FROM_EVERY_PROJECTION)
        _, verified = await asyncio.gather(
            tablee("rebuild", **own_urls), tablee("verify", **own_urls)
        )
        assert await ann.data(FROM_EVERY_PROJECTION) == read
        assert "Traceback" not in server.log, server.log

    assert (len(read["games"]["edges"]), len(read["ratingHistory"])) == (1, 1)
    assert read["statistics"]["games"]["finished"] == 1
    assert "Faults: 0" in verified
    added = await everything(url) - theirs
    assert "table tablee_ratings.standings" in added
    assert not [name for name in added if " game_list." in name or " ratings." in name]
    assert await rows(url, THEIR_ROWS) == [("Arsenal", 7)]


async def test_a_moved_projection_stays_put_and_keeps_release_1_out(database_url):
    await execute(database_url, "CREATE SCHEMA ratings; CREATE SCHEMA tablee_ratings")
    await asyncio.gather(start(database_url), start(database_url))
    await execute(database_url, "DROP SCHEMA ratings, tablee_ratings")

    async with started(database_url) as stored:
        schemas = [runner.schema for runner in stored.runners.values()]

    assert schemas == ["game_list", "tablee_ratings_2", "statistics", "pupil_progress"]
    assert await rows(database_url, "SELECT FROM migrations WHERE name LIKE '%.incompatible'")


async def test_a_schema_that_release_1_dropped_and_its_owner_put_back_is_theirs(database_url):
    await set_up_as_release_1(database_url)
    await execute(
        database_url,
        "DROP SCHEMA statistics CASCADE; CREATE SCHEMA statistics CREATE TABLE visits ()",
    )

    async with started(database_url) as stored:
        await stored.runners["statistics"].rebuild()

    assert await rows(
        database_url,
        "SELECT schemaname, tablename FROM pg_tables WHERE schemaname ~ 'statistics' ORDER BY 1",
    ) == [("statistics", "visits"), ("tablee_statistics", "counts")]
