"""The table that lists what Tablée has created, so that a release also knows a later one's part.

Like `migrations`, it describes one database: no migration makes it, and no backup copies it.
"""

from collections.abc import Iterable
from typing import NamedTuple

from msgspec import json

from infra.eventlog import checkpoints
from infra.ownership.objects import Kind, Object
from infra.postgres.database import Connection

TABLE = """
CREATE TABLE IF NOT EXISTS tablee_inventory (
    kind text,
    schema text,
    name text,
    projection text NOT NULL,
    PRIMARY KEY (kind, schema, name)
);
"""

# Release 1 keeps no inventory. Each of these that has a checkpoint is in a schema of its name.
_TABLES_OF_RELEASE_1 = {
    "game_list": ["games"],
    "ratings": ["changes", "spread", "standings"],
    "statistics": ["counts"],
}

_EXISTS = "SELECT to_regclass(quote_ident(current_schema()) || '.tablee_inventory') IS NOT NULL"
_ADD = """
    INSERT INTO tablee_inventory
    SELECT * FROM jsonb_populate_recordset(NULL::tablee_inventory, $1) EXCEPT TABLE tablee_inventory
    ON CONFLICT DO NOTHING
"""
_HOLDS_ONLY_OTHERS = """
    SELECT NOT bool_or(relname = ANY($2)) FROM pg_class WHERE relnamespace = to_regnamespace($1)
"""


class ProjectionSchema(NamedTuple):
    projection: str
    name: str
    tables: list[str]

    @property
    def objects(self) -> set[Object]:
        tables = {Object(Kind.TABLE, self.name, table, self.projection) for table in self.tables}
        return {Object.of_schema(self.name, self.projection), *tables}


async def exists(connection: Connection) -> bool:
    return bool(await connection.fetchval(_EXISTS))


async def read(connection: Connection) -> set[Object]:
    of_migrations = {each for each in await _listed(connection) if not each.projection}
    schemas = await projection_schemas(connection)
    return of_migrations.union(*(schema.objects for schema in schemas.values()))


async def projection_schemas(connection: Connection) -> dict[str, ProjectionSchema]:
    """By projection. A schema that somebody has replaced with their own is left out."""
    schemas = {each.projection: each for each in await _of_release_1(connection)}
    listed = await _listed(connection)
    for schema in (each for each in listed if each.projection and each.kind is Kind.SCHEMA):
        tables = [
            each.name for each in listed if each.schema == schema.name and each.kind is Kind.TABLE
        ]
        schemas[schema.projection] = ProjectionSchema(schema.projection, schema.name, tables)
    return {
        projection: schema
        for projection, schema in schemas.items()
        if not await connection.fetchval(_HOLDS_ONLY_OTHERS, schema.name, schema.tables)
    }


async def add(transaction: Connection, objects: Iterable[Object]) -> None:
    await transaction.execute(_ADD, json.encode(list(objects)))


async def set_projection_schema(transaction: Connection, schema: ProjectionSchema) -> None:
    await transaction.execute(
        "DELETE FROM tablee_inventory WHERE projection = $1", schema.projection
    )
    await add(transaction, schema.objects)


async def _listed(connection: Connection) -> list[Object]:
    if not await exists(connection):
        return []
    rows = await connection.fetch(
        "SELECT kind, schema, name, projection FROM tablee_inventory ORDER BY name"
    )
    # A later release may know more kinds.
    return [Object(Kind(kind), *rest) for kind, *rest in rows if kind in list(Kind)]


async def _of_release_1(connection: Connection) -> list[ProjectionSchema]:
    return [
        ProjectionSchema(name, name, _TABLES_OF_RELEASE_1[name])
        for name in await checkpoints.names(connection)
        if name in _TABLES_OF_RELEASE_1
    ]
