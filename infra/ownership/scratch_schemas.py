"""Schemas in which a projection is folded afresh, to replace the live one or to check it."""

import secrets
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress

import asyncpg

from infra.errors import Unavailable
from infra.ownership import inventory, privileges
from infra.ownership.inventory import ProjectionSchema
from infra.ownership.objects import Object
from infra.postgres.database import Connection, Database

CreateTables = Callable[[Connection, str], Awaitable[None]]

DDL_SECONDS = 30

# A name holds its time of birth, by which a later run knows what a killed one has left.
_NOW = "SELECT extract(epoch FROM now())::bigint"
_EXISTING = r"""
    SELECT nspname, born::bigint < extract(epoch FROM now() - interval '1 day')
    FROM pg_namespace,
        substring(nspname FROM '^' || $1 || '_scratch_(\d{10})_[0-9a-f]{8}$') AS born
    WHERE born IS NOT NULL AND pg_has_role(nspowner, 'USAGE')
"""
_TABLES = "SELECT tablename FROM pg_tables WHERE schemaname = $1 ORDER BY 1"
_DIFFERING = """
    SELECT greatest(
        (SELECT count(*) FROM (TABLE {one} EXCEPT ALL TABLE {other}) AS missing),
        (SELECT count(*) FROM (TABLE {other} EXCEPT ALL TABLE {one}) AS extra)
    )
"""


async def create(
    transaction: Connection, projection: str, create_tables: CreateTables
) -> ProjectionSchema:
    """Empty tables in a schema that no other run knows, so any number may go on at once."""
    name = f"{projection}_scratch_{await transaction.fetchval(_NOW)}_{secrets.token_hex(4)}"
    await transaction.execute(f"CREATE SCHEMA {name}")
    await create_tables(transaction, name)
    tables = [table for (table,) in await transaction.fetch(_TABLES, name)]
    scratch = ProjectionSchema(projection, name, tables)
    await privileges.revoke_all(transaction, scratch.objects)
    return scratch


@asynccontextmanager
async def temporary(
    database: Database, projection: str, create_tables: CreateTables
) -> AsyncIterator[ProjectionSchema]:
    async with database.transaction(DDL_SECONDS) as transaction:
        scratch = await create(transaction, projection, create_tables)
    try:
        for name, is_stale in await database.fetch(_EXISTING, projection):
            if is_stale:
                await _drop(database, scratch._replace(name=name))
        yield scratch
    finally:
        with suppress(Unavailable):
            await _drop(database, scratch)


async def objects(connection: Connection) -> set[Object]:
    """Of the schemas that are in use, and of those that killed runs have left."""
    found = set()
    for live in (await inventory.projection_schemas(connection)).values():
        for name, _ in await connection.fetch(_EXISTING, live.projection):
            found |= live._replace(name=name).objects
    return found


async def take_snapshot(transaction: Connection, schema: str, tables: list[str]) -> None:
    """One snapshot for the rest of the transaction. The lock holds up only a rebuild's switch."""
    await transaction.execute(
        "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ;"
        f"LOCK {', '.join(f'{schema}.{table}' for table in tables)} IN ACCESS SHARE MODE"
    )


async def differences(
    transaction: Connection, one: str, other: str, tables: list[str]
) -> dict[str, int]:
    """For each table that differs between two schemas, in how many rows."""
    counts = {
        table: await transaction.fetchval(
            _DIFFERING.format(one=f"{one}.{table}", other=f"{other}.{table}")
        )
        for table in tables
    }
    return {table: count for table, count in counts.items() if count}


async def _drop(database: Database, scratch: ProjectionSchema) -> None:
    """Never with CASCADE: one that somebody has built on stays."""
    tables = ", ".join(f"{scratch.name}.{table}" for table in scratch.tables)
    with suppress(asyncpg.DependentObjectsStillExistError):
        async with database.transaction(DDL_SECONDS) as transaction:
            await transaction.execute(
                f"DROP TABLE IF EXISTS {tables}; DROP SCHEMA IF EXISTS {scratch.name}"
            )
