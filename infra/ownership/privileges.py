"""Who else has rights on Tablée's objects. A host's default privileges are never changed."""

from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

import asyncpg
import structlog

from infra.ownership.objects import Object, query_catalog
from infra.postgres.database import Connection

log = structlog.get_logger()

# Two kinds of grant are meant, and are left out: the analysts' on the schema `analytics`, and the
# right to call a function that reads no table, which whoever reads those views needs.
_GRANTS = """
    SELECT
        class,
        target,
        column_name,
        privilege_type,
        CASE grantee WHEN 0 THEN 'PUBLIC' ELSE grantee::regrole::text END,
        is_grantable,
        column_name IS NULL AND EXISTS (
            SELECT FROM pg_default_acl, aclexplode(defaclacl) AS preset
            WHERE (defaclrole, defaclobjtype) = (owner, code) AND defaclnamespace IN (0, namespace)
                AND (preset.grantee, preset.privilege_type) = (item.grantee, item.privilege_type)
        )
    FROM (
        SELECT 'SCHEMA', 'n'::"char", oid::regnamespace::text, NULL, oid, nspowner, nspacl, false
        FROM schemas
        UNION ALL
        SELECT 'SEQUENCE', 'S', oid::regclass::text, NULL, relnamespace, relowner, relacl, false
        FROM relations WHERE relkind = 'S'
        UNION ALL
        SELECT 'TABLE', 'r', oid::regclass::text, NULL, relnamespace, relowner, relacl, false
        FROM relations WHERE relkind <> 'S'
        UNION ALL
        SELECT 'TABLE', 'r', oid::regclass::text, quote_ident(attname), relnamespace, relowner,
            attacl, false
        FROM relations JOIN pg_attribute ON attrelid = oid AND NOT attisdropped
        UNION ALL
        SELECT 'FUNCTION', 'f', oid::regprocedure::text, NULL, pronamespace, proowner,
            coalesce(proacl, acldefault('f', proowner)), provolatile = 'i'
        FROM functions
    ) AS object (class, code, target, column_name, namespace, owner, acl, is_pure),
    aclexplode(acl) AS item,
    coalesce(grantee = to_regrole('tablee_analyst'), false) AS is_analyst
    WHERE grantee <> owner
        AND NOT (is_pure AND (grantee = 0 OR is_analyst))
        AND NOT (
            is_analyst AND namespace::regnamespace::text = 'analytics'
            AND privilege_type IN ('USAGE', 'SELECT', 'EXECUTE')
        )
    ORDER BY 5, 1, 2, 4
"""


class Grant(NamedTuple):
    kind: str  # as GRANT spells it
    target: str
    column: str | None
    privilege: str
    grantee: str
    is_grantable: bool
    is_preset: bool  # ALTER DEFAULT PRIVILEGES would give it to a new object

    @property
    def is_built_in(self) -> bool:
        """Postgres lets everybody call a new function, which runs with the caller's own rights."""
        return (self.kind, self.grantee) == ("FUNCTION", "PUBLIC")

    @property
    def sql(self) -> str:
        column = f" ({self.column})" if self.column else ""
        option = " WITH GRANT OPTION" if self.is_grantable else ""
        target = f"{self.kind} {self.target}"
        return f"GRANT {self.privilege}{column} ON {target} TO {self.grantee}{option}"


async def grants_on(connection: Connection, objects: Iterable[Object]) -> list[Grant]:
    return [Grant(*row) for row in await query_catalog(connection, objects, _GRANTS)]


def revocations(grants: Iterable[Grant]) -> list[str]:
    """Few statements that take back exactly those."""
    held: defaultdict[tuple[str, str, str], set[str]] = defaultdict(set)
    for grant in grants:
        held[grant.grantee, grant.kind, grant.target].add(grant.privilege)
    alike = defaultdict(list)
    for (grantee, kind, target), privileges in held.items():
        alike[grantee, kind, ", ".join(sorted(privileges))].append(target)
    return [
        f"REVOKE {privileges} ON {kind} {', '.join(targets)} FROM {grantee} CASCADE"
        for (grantee, kind, privileges), targets in alike.items()
    ]


async def revoke_all(transaction: Connection, new_objects: Iterable[Object]) -> None:
    for statement in revocations(await grants_on(transaction, new_objects)):
        await transaction.execute(statement)


async def revoke_defaults(transaction: Connection, objects: Iterable[Object]) -> None:
    """For objects that have been in use, on which an operator may have granted rights too.

    A role that only reads keeps its rights, as somebody's reports or dumps may depend on them.
    """
    grants = await grants_on(transaction, objects)
    on_tables = [grant for grant in grants if grant.kind == "TABLE"]
    writers = {grant.grantee for grant in on_tables if grant.privilege != "SELECT"}
    readers = {grant.grantee for grant in on_tables} - writers - {"PUBLIC"}
    preset = [grant for grant in grants if grant.is_preset and grant.grantee not in readers]
    built_in = [grant for grant in grants if grant.is_built_in]
    # A role that was given the tables on purpose may need the functions as well.
    is_shared = not set(grants) <= {*preset, *built_in}
    for statement in revocations(preset if is_shared else grants):
        await transaction.execute(statement)
    for statement in revocations(preset):
        log.warning("Revoked what default privileges had granted", statement=statement)


async def grant_again(transaction: Connection, grants: Iterable[Grant]) -> None:
    """On tables that have been replaced, as far as the new ones have those names."""
    for grant in grants:
        with suppress(asyncpg.UndefinedTableError, asyncpg.UndefinedColumnError):
            async with transaction.transaction():
                await transaction.execute(grant.sql)
