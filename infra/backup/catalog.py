"""Tablée's own tables and sequences, as Postgres's catalog has them."""

from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager

import asyncpg

from infra import migrations
from infra.backup.manifest import BackupError, Name
from infra.ownership.objects import Object, query_catalog
from infra.postgres.database import Connection, Database

LONGEST_SECONDS = 24 * 60 * 60

# These describe one database, and would mislead another: no replica runs on a restored copy.
NOT_COPIED = (Name(None, "migrations"), Name(None, "replicas"), Name(None, "tablee_inventory"))

# A role's own settings must neither change how values are spelled, nor hide rows, nor time us out.
_SETTINGS = """
    SET LOCAL datestyle = 'ISO'; SET LOCAL intervalstyle = 'postgres'; SET LOCAL timezone = 'UTC';
    SET LOCAL extra_float_digits = 3; SET LOCAL row_security = off;
    SET LOCAL statement_timeout = 0; SET LOCAL idle_in_transaction_session_timeout = '5min'
"""
_RELATIONS = """
    SELECT nullif(nspname, current_schema()) AS schema, relname, ARRAY(
        SELECT attname::text FROM pg_attribute
        WHERE attrelid = relations.oid AND attnum > 0 AND NOT attisdropped AND attgenerated = ''
        ORDER BY attnum
    )
    FROM relations JOIN pg_namespace ON pg_namespace.oid = relnamespace
    WHERE relkind::text = ANY($2::text[]) AND NOT relispartition
    ORDER BY schema NULLS FIRST, relname
"""


@asynccontextmanager
async def copying(database: Database, attempt: str) -> AsyncIterator[Connection]:
    """A transaction that may take long, and whose failure reads "Cannot <attempt>: <cause>."."""
    try:
        async with database.transaction(LONGEST_SECONDS) as transaction:
            await transaction.execute(_SETTINGS)
            yield transaction
    except asyncpg.PostgresError as error:
        # Only the first line: the rest may quote a row, with its secrets.
        raise BackupError(f"Cannot {attempt}: {str(error).splitlines()[0]}.") from error


async def tables(
    connection: Connection, among: Iterable[Object] | None = None
) -> dict[Name, list[str]]:
    """Each with the columns that are stored."""
    objects = await migrations.own_objects(connection) if among is None else among
    rows = await query_catalog(connection, objects, _RELATIONS, ["r", "p"])
    return {Name(schema, name): columns for schema, name, columns in rows}


async def sequences(connection: Connection, among: Iterable[Object]) -> list[Name]:
    rows = await query_catalog(connection, among, _RELATIONS, ["S"])
    return [Name(schema, name) for schema, name, _ in rows]


def stored_as(name: Name, objects: Iterable[Object]) -> Name:
    """A backup has a projection under its own name, whatever a database calls its schema."""
    projections = {each.schema: each.projection for each in objects if each.projection}
    return Name(name.schema and projections.get(name.schema, name.schema), name.name)


async def lock(transaction: Connection, names: Iterable[Name], mode: str) -> None:
    if listed := ", ".join(name.sql for name in names):
        await transaction.execute(f"LOCK {listed} IN {mode} MODE")
