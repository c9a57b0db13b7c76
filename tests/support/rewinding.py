"""Takes a database back in time under running servers, as a restore or a failover does."""

from contextlib import asynccontextmanager

import asyncpg

_TABLES = """
    SELECT format('%I.%I', schemaname, tablename) FROM pg_tables
    WHERE schemaname NOT IN ('pg_catalog', 'information_schema') AND tablename <> 'replicas'
"""


@asynccontextmanager
async def lost_afterwards(database_url):
    """Whatever is committed during the block is gone after it."""
    connection = await asyncpg.connect(database_url)
    try:
        tables = [name for (name,) in await connection.fetch(_TABLES)]
        async with connection.transaction(isolation="repeatable_read"):
            for number, table in enumerate(tables):
                await connection.execute(f"CREATE TEMP TABLE copy_{number} AS TABLE {table}")
        yield
        async with connection.transaction():
            await connection.execute("SET LOCAL session_replication_role = replica")  # no triggers
            # A projection that waited for its checkpoint's row would find that row deleted.
            await connection.execute("LOCK checkpoints IN EXCLUSIVE MODE")
            for number, table in enumerate(tables):
                await connection.execute(
                    f"DELETE FROM {table};"
                    f"INSERT INTO {table} OVERRIDING SYSTEM VALUE TABLE copy_{number}"
                )
    finally:
        await connection.close()
