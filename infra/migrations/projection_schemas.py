"""The schema in which each projection lives. It has the projection's name, unless that is taken."""

from infra import migrations
from infra.eventlog import checkpoints
from infra.ownership import clashes, inventory, privileges, scratch_schemas
from infra.ownership.inventory import ProjectionSchema
from infra.ownership.objects import query_catalog
from infra.ownership.scratch_schemas import CreateTables
from infra.postgres.database import Connection

# Oldest first, which is the order in which readers lock them.
_TABLES = "SELECT oid::regclass::text FROM relations WHERE relkind = 'r' ORDER BY relations.oid"


async def install(transaction: Connection, projection: str, create_tables: CreateTables) -> str:
    """Gives it empty tables if it has none, or no checkpoint. Returns the name of its schema."""
    await migrations.lock(transaction)
    live = (await inventory.projection_schemas(transaction)).get(projection)
    is_reset = await checkpoints.create(transaction, projection)
    if live and not is_reset and await _exists(transaction, live.name):
        return live.name
    await checkpoints.save(transaction, projection, 0)
    fresh = await scratch_schemas.create(transaction, projection, create_tables)
    return await _switch(transaction, live, fresh)


async def require_replaceable(connection: Connection, projection: str) -> None:
    if live := (await inventory.projection_schemas(connection)).get(projection):
        await clashes.require_no_dependents(connection, live.objects, f"rebuild {projection}")


async def promote(transaction: Connection, scratch: ProjectionSchema) -> None:
    """Its tables take the place of the live ones."""
    live = (await inventory.projection_schemas(transaction)).get(scratch.projection)
    await _switch(transaction, live, scratch)


async def _switch(
    transaction: Connection, live: ProjectionSchema | None, fresh: ProjectionSchema
) -> str:
    if live and await _exists(transaction, live.name):
        name = live.name
        await _replace_tables(transaction, live, fresh)
    else:
        name = live.name if live else await _free_name(transaction, fresh.projection)
        await transaction.execute(f"ALTER SCHEMA {fresh.name} RENAME TO {name}")
    await inventory.set_projection_schema(transaction, fresh._replace(name=name))
    if name != fresh.projection:
        await migrations.mark_moved_projections(transaction)
    return name


async def _replace_tables(
    transaction: Connection, live: ProjectionSchema, fresh: ProjectionSchema
) -> None:
    """The schema stays, with whatever else it holds, and so do the rights that were granted."""
    grants = await privileges.grants_on(transaction, live.objects)
    rows = await query_catalog(transaction, live.objects, _TABLES)
    if tables := ", ".join(table for (table,) in rows):
        await transaction.execute(f"LOCK {tables} IN ACCESS EXCLUSIVE MODE")
        await require_replaceable(transaction, live.projection)
        await transaction.execute(f"DROP TABLE {tables}")
    for table in fresh.tables:
        await transaction.execute(f"ALTER TABLE {fresh.name}.{table} SET SCHEMA {live.name}")
    await transaction.execute(f"DROP SCHEMA {fresh.name}")
    await privileges.grant_again(transaction, grants)


async def _free_name(connection: Connection, projection: str) -> str:
    name, tries = projection, 0
    while await _exists(connection, name):
        tries += 1
        name = f"tablee_{projection}" if tries == 1 else f"tablee_{projection}_{tries}"
    return name


async def _exists(connection: Connection, schema: str) -> bool:
    return bool(await connection.fetchval("SELECT to_regnamespace($1) IS NOT NULL", schema))
