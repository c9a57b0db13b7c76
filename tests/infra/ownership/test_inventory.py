"""Tablée knows all that it has created, and takes nothing else for its own."""

import pytest

from infra import migrations
from infra.ownership.objects import query_catalog
from infra.postgres.database import connect
from tests.infra.ownership.databases import (
    everything,
    execute,
    rows,
    set_up_as_release_1,
    start,
)

IDENTITIES = """
    SELECT type || ' ' || identity FROM (
        SELECT 'pg_namespace'::regclass, oid FROM schemas
        UNION ALL SELECT 'pg_class'::regclass, oid FROM relations WHERE relkind <> 'i'
        UNION ALL SELECT 'pg_proc'::regclass, oid FROM functions
    ) AS object (class, oid), pg_identify_object(class, oid, 0)
"""
BESIDE_OURS = """
    CREATE TABLE recipes (id serial);
    CREATE TABLE ratings.notes (id serial);
    CREATE VIEW analytics.mine AS SELECT 1;
    CREATE FUNCTION beat(drum text) RETURNS text RETURN drum;
"""


async def ours(url):
    async with connect(url) as database, database.connection(60) as connection:
        own = await migrations.own_objects(connection)
        return {name for (name,) in await query_catalog(connection, own, IDENTITIES)}


@pytest.mark.parametrize("set_up", [start, set_up_as_release_1])
async def test_ours_is_exactly_what_the_migrations_and_projections_created(database_url, set_up):
    """If a new migration fails this, teach its statement to infra/ownership/objects.py."""
    await set_up(database_url)
    created = await everything(database_url)
    await execute(database_url, BESIDE_OURS)
    theirs = await everything(database_url) - created

    assert await ours(database_url) == created

    await start(database_url)
    assert await ours(database_url) == await everything(database_url) - theirs
    assert theirs <= await everything(database_url)


async def test_an_upgrade_leaves_the_projections_of_release_1_where_they_are(database_url):
    await set_up_as_release_1(database_url)
    tables = "SELECT 'game_list.games'::regclass::oid, 'ratings.standings'::regclass::oid"
    before = await rows(database_url, tables)

    await start(database_url)

    assert await rows(database_url, tables) == before
    assert not await rows(database_url, "SELECT FROM migrations WHERE name ~ 'incompatible'")


async def test_what_a_later_release_created_is_ours_after_a_rollback(database_url, monkeypatch):
    later = migrations.scripts() | {"9000_badges": "CREATE TABLE badges (id serial)"}
    with monkeypatch.context() as upgraded:
        upgraded.setattr(migrations, "scripts", lambda: later)
        await start(database_url)

    assert {"table public.badges", "sequence public.badges_id_seq"} <= await ours(database_url)
