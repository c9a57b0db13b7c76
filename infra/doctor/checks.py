"""Runs the checks of a database in order. One that fails to run does not stop the others."""

from collections.abc import Awaitable, Callable

import asyncpg

from infra import migrations
from infra.doctor import contents, postgres, skew
from infra.doctor.findings import Finding, fail, ok
from infra.errors import StartupError, Unavailable
from infra.postgres.database import (
    Connection,
    Database,
    connect,
    connect_apart,
    require_reachable,
)

CHECK_SECONDS = 20
ADVICE = "Start it, or check the setting."

Check = Callable[[Connection], Awaitable[Finding]]

_OF_ANY_DATABASE: list[Check] = [
    postgres.check_version,
    postgres.check_durability,
    postgres.check_writes,
    postgres.check_standbys,
    postgres.check_connections,
    skew.check_time,
    postgres.check_upkeep,
    contents.check_schema,
]
_OF_OUR_TABLES: list[Check] = [
    contents.check_replicas,
    skew.check_skew,
    contents.check_projections,
    contents.check_clocks,
]


async def examine_postgres(url: str) -> list[Finding]:
    findings: list[Finding] = []
    try:
        async with connect(url) as database:
            for check in _OF_ANY_DATABASE:
                findings.append(await _run(check, database))  # noqa: PERF401 (kept if the next raises)
            async with database.connection() as connection:
                applied = await contents.applied_migrations(connection)
            if applied:
                findings.append(await _run(contents.check_privileges, database))
            for check in _OF_OUR_TABLES if applied >= migrations.scripts().keys() else []:
                findings.append(await _run(check, database))  # noqa: PERF401
    except (StartupError, Unavailable, asyncpg.PostgresError) as error:
        findings.append(fail("postgres", f"{str(error).rstrip('.')}. {ADVICE}"))
    return findings


async def examine_analytics_database(url: str) -> Finding:
    try:
        async with connect_apart(url, 1) as database:
            await require_reachable(database, "TABLEE_ANALYTICS_DATABASE_URL")
    except StartupError as error:
        return fail("analytics", f"{str(error).rstrip('.')}. {ADVICE}")
    return ok("analytics", "The database for heavy reads answers.")


async def _run(check: Check, database: Database) -> Finding:
    try:
        async with database.connection(CHECK_SECONDS) as connection:
            return await check(connection)
    except asyncpg.PostgresError as error:
        subject = check.__name__.removeprefix("check_")
        return fail(subject, f"Cannot check ({error.args[0]}): use the server's DATABASE_URL.")
