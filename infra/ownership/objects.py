"""Names of database objects, and how to find them in a migration and in Postgres's catalog."""

import re
from collections.abc import Iterable
from enum import StrEnum
from typing import Any, Self

from msgspec import Struct, json

from infra.postgres.database import Connection, Row

# A test holds this against the catalog, so a migration cannot create anything that it misses.
_CREATE = re.compile(
    r"^CREATE (?:OR REPLACE |UNIQUE |UNLOGGED )?(SCHEMA|TABLE|VIEW|SEQUENCE|INDEX|FUNCTION)\s+"
    r"(?:IF NOT EXISTS )?(?!ON\b)(?:(\w+)\.)?(\w+)(?:\(([^)]*)\))?",
    re.MULTILINE,
)
_FOUND = """
    WITH named AS (
        SELECT object.*, pg_namespace.oid AS namespace
        FROM jsonb_to_recordset($1) AS object (kind text, schema text, name text)
        JOIN pg_namespace ON nspname = coalesce(nullif(schema, ''), current_schema())
    ), schemas AS (
        SELECT pg_namespace.* FROM named JOIN pg_namespace ON oid = namespace WHERE kind = 'schema'
    ), named_relations AS (
        SELECT oid FROM named JOIN pg_class ON (relnamespace, relname) = (namespace, name)
        WHERE kind NOT IN ('schema', 'function')
    ), relations AS (
        SELECT * FROM pg_class WHERE oid = ANY(ARRAY(
            TABLE named_relations
            UNION ALL
            SELECT objid FROM pg_depend JOIN pg_sequence ON seqrelid = objid
            WHERE classid = 'pg_class'::regclass AND refclassid = 'pg_class'::regclass
                AND refobjid = ANY(ARRAY(TABLE named_relations))
        ))
    ), functions AS (
        SELECT pg_proc.* FROM named JOIN pg_proc ON oid = CASE WHEN kind = 'function'
            THEN to_regprocedure(format('%s.%s', namespace::regnamespace, name)) END
    )
"""


class Kind(StrEnum):
    SCHEMA = "schema"
    TABLE = "table"
    VIEW = "view"
    SEQUENCE = "sequence"
    INDEX = "index"
    FUNCTION = "function"


class Object(Struct, frozen=True, order=True):
    kind: Kind
    schema: str  # empty for the one that the migrations fill, whatever a database calls it
    name: str  # a function's has the types of its arguments, as in `beat(timestamptz)`
    projection: str = ""  # empty for what the migrations create

    @classmethod
    def of_schema(cls, name: str, projection: str = "") -> Self:
        return cls(Kind.SCHEMA, name, name, projection)


def created_by(script: str) -> set[Object]:
    objects = set()
    for word, schema, name, arguments in _CREATE.findall(script):
        match kind := Kind(word.lower()):
            case Kind.SCHEMA:
                objects.add(Object.of_schema(name))
            case Kind.FUNCTION:
                objects.add(Object(kind, schema, f"{name}({_types_of(arguments)})"))
            case _:
                objects.add(Object(kind, schema, name))
    return objects


def _types_of(arguments: str) -> str:
    """Each argument is a name, a type and perhaps a default."""
    declarations = (each.partition(" DEFAULT ")[0].split() for each in arguments.split(","))
    return ", ".join(" ".join(words[1:]) for words in declarations)


async def query_catalog(
    connection: Connection, objects: Iterable[Object], query: str, *arguments: Any
) -> list[Row]:
    """`query` reads `schemas`, `relations` and `functions`: the rows of pg_namespace, pg_class and
    pg_proc for those objects and their columns' sequences. Its own arguments start at $2."""
    return await connection.fetch(_FOUND + query, json.encode(list(objects)), *arguments)
