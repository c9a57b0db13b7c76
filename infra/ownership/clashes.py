"""Finds what belongs to somebody else and is in Tablée's way."""

from collections.abc import Set

from infra.errors import StartupError
from infra.ownership.objects import Kind, Object, query_catalog
from infra.postgres.database import Connection

MOST_NAMED = 5

# Tables and types share their names. A function of other arguments could make a call ambiguous.
_TAKEN = """
    SELECT named.kind, type, identity
    FROM named, LATERAL (
        SELECT tableoid, oid FROM pg_namespace WHERE kind = 'schema' AND oid = namespace
        UNION ALL
        SELECT tableoid, oid FROM pg_class
        WHERE kind NOT IN ('schema', 'function') AND (relnamespace, relname) = (namespace, name)
        UNION ALL
        SELECT tableoid, oid FROM pg_type
        WHERE kind IN ('table', 'view') AND (typnamespace, typname) = (namespace, name)
            AND typrelid = 0
        UNION ALL
        SELECT tableoid, oid FROM pg_proc
        WHERE kind = 'function' AND (pronamespace, proname) = (namespace, split_part(name, '(', 1))
    ) AS taken, pg_identify_object(taken.tableoid, taken.oid, 0)
    ORDER BY named.kind <> 'schema', identity
"""
# A table's own indexes, constraints, defaults and sequences are part of it.
_DEPENDENTS = """
    SELECT DISTINCT
        type || ' ' || identity,
        refclassid = 'pg_class'::regclass
            AND classid IN ('pg_class'::regclass, 'pg_constraint'::regclass)
    FROM relations
    JOIN pg_type AS row_type ON row_type.oid = reltype
    JOIN pg_depend ON refclassid = 'pg_class'::regclass AND refobjid = relations.oid
        OR refclassid = row_type.tableoid AND refobjid IN (row_type.oid, typarray)
    LEFT JOIN pg_constraint AS key ON (key.tableoid, key.oid) = (classid, objid)
    LEFT JOIN pg_attrdef AS filler ON (filler.tableoid, filler.oid) = (classid, objid)
    LEFT JOIN pg_rewrite AS view ON (view.tableoid, view.oid) = (classid, objid) AND ev_type = '1',
    pg_identify_object(
        CASE WHEN ev_class IS NULL THEN classid ELSE 'pg_class'::regclass END,
        coalesce(ev_class, objid),
        objsubid
    )
    WHERE (deptype = 'n' OR deptype = 'a' AND classid <> 'pg_class'::regclass)
        AND coalesce(conrelid, adrelid, ev_class, 0) NOT IN (SELECT oid FROM relations)
    ORDER BY 1
"""

_OWN_DATABASE = "Rename it, or give Tablée a database of its own."
# Not plain `tablee`: a schema with a user's name comes first in that user's search path.
_OWN_SCHEMA = (
    "Give Tablée a database of its own, or a schema: run CREATE SCHEMA tablee_data, and add"
    " ?search_path=tablee_data to DATABASE_URL."
)


async def require_free_names(connection: Connection, wanted: Set[Object], own: Set[Object]) -> None:
    own_names = set(map(_without_arguments, own))
    new = [each for each in wanted if _without_arguments(each) not in own_names]
    taken = await query_catalog(connection, new, _TAKEN)
    if not taken:
        return
    named = _listed([f"{type_} {identity}" for _, type_, identity in taken])
    if own:  # Our tables are there to stay.
        advice = "Rename it."
    else:
        advice = _OWN_DATABASE if taken[0]["kind"] == Kind.SCHEMA else _OWN_SCHEMA
    raise StartupError(
        f"Tablée needs a name that is taken by something that it did not create: {named}. {advice}"
    )


async def require_no_dependents(
    connection: Connection, tables: Set[Object], attempt: str, *, only_with_rows: bool = False
) -> None:
    """Dropping a table would harm its views, foreign keys and triggers. Emptying it would harm
    only the tables whose rows refer to it, or that inherit from it."""
    rows = await query_catalog(connection, tables, _DEPENDENTS)
    if dependents := [name for name, has_rows in rows if has_rows or not only_with_rows]:
        raise StartupError(
            f"Cannot {attempt}, as something that Tablée did not create depends on its tables:"
            f" {_listed(dependents)}. Drop that, and create it again afterwards."
        )


def _without_arguments(each: Object) -> tuple[Kind, str, str]:
    return each.kind, each.schema, each.name.partition("(")[0]


def _listed(names: list[str]) -> str:
    more = len(names) - MOST_NAMED
    return ", ".join(names[:MOST_NAMED]) + (f" and {more} more" if more > 0 else "")
