"""Databases that Tablée shares with somebody else, and ways to look at them."""

import uuid

from infra import migrations
from infra.postgres.database import connect
from infra.settings import Settings
from services.runtime.storage import projections_of, storage

# In the very schemas and tables that Tablée's projections would take.
THEIR_SCHEMAS = """
    CREATE SCHEMA game_list;
    CREATE SCHEMA ratings;
    CREATE SCHEMA statistics;
    CREATE TABLE ratings.standings AS SELECT 'Arsenal' AS club;
    CREATE TABLE statistics.counts AS SELECT 7 AS visits;
    CREATE VIEW league AS TABLE ratings.standings;
"""
THEIR_ROWS = "SELECT club, visits FROM league, statistics.counts"

_EVERYTHING = """
    SELECT type || ' ' || identity
    FROM (
        SELECT tableoid, oid FROM pg_namespace
        UNION ALL SELECT tableoid, oid FROM pg_class WHERE relkind NOT IN ('t', 'i')
        UNION ALL SELECT tableoid, oid FROM pg_proc
        UNION ALL SELECT tableoid, oid FROM pg_type WHERE typrelid = 0 AND typelem = 0
        UNION ALL SELECT tableoid, oid FROM pg_extension
    ) AS object, pg_identify_object(object.tableoid, object.oid, 0)
    WHERE object.oid >= 16384  -- Postgres's own come before
"""


async def execute(url, script):
    async with connect(url) as database, database.connection(60) as connection:
        await connection.execute(script)


async def rows(url, query, *arguments):
    async with connect(url) as database, database.connection(60) as connection:
        return [tuple(row) for row in await connection.fetch(query, *arguments)]


async def everything(url):
    """Whoever made it, as in `table public.players`."""
    return {name for (name,) in await rows(url, _EVERYTHING)}


async def new_role(url):
    name = f"role_{uuid.uuid4().hex}"
    await execute(url, f"CREATE ROLE {name}")
    return name


def started(url):
    return storage(Settings(database_url=url))


async def start(url):
    async with started(url):
        pass


async def set_up_as_release_1(url):
    """Its migrations and its projections, with no inventory."""
    async with connect(url) as database, database.transaction(60) as transaction:
        await transaction.execute(
            "CREATE TABLE migrations"
            " (name text PRIMARY KEY, applied_at timestamptz NOT NULL DEFAULT now())"
        )
        for name, script in migrations.scripts().items():
            if name < "0012":
                await transaction.execute(script)
                await transaction.execute("INSERT INTO migrations VALUES ($1)", name)
        await transaction.execute("SELECT admit_analysts()")
        for each in projections_of(database):
            if each.name in ("game_list", "ratings", "statistics"):
                await transaction.execute(f"CREATE SCHEMA {each.name}")
                await each.create_tables(transaction, each.name)
                await transaction.execute("INSERT INTO checkpoints VALUES ($1)", each.name)
