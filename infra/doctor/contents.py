"""Checks of Tablée's own tables, and of the work that replicas should be doing on them."""

from datetime import timedelta

import asyncpg

from infra import migrations
from infra.doctor.findings import Finding, fail, ok, warn
from infra.errors import StartupError
from infra.ownership import clashes, privileges, scratch_schemas
from infra.postgres.database import Connection
from infra.stores import replicas

LATENESS = timedelta(minutes=1)

_RELEASES = """
    SELECT release, count(*) FROM replicas WHERE seen_at >= now() - $1::interval
    GROUP BY release ORDER BY release
"""
_PROJECTIONS = """
    SELECT
        projection,
        failure,
        (SELECT coalesce(max(position), 0) FROM feed) - position
            + (SELECT count(*) FROM feed_pending),
        EXISTS (
            SELECT FROM commands JOIN (
                SELECT game_id, previous_version FROM feed WHERE position = checkpoints.position + 1
                UNION ALL SELECT game_id, previous_version FROM feed_pending
            ) AS unfolded USING (game_id, previous_version)
            WHERE at < now() - $1::interval
        )
    FROM checkpoints ORDER BY projection
"""
# By the log, as a timer that keeps failing keeps being leased. Outages are given back to clocks.
_OVERDUE = """
    SELECT count(*), min(timers.game_id::text)
    FROM timers, LATERAL (
        SELECT at, due_at FROM commands WHERE game_id = timers.game_id
        ORDER BY previous_version DESC LIMIT 1
    ) AS last
    WHERE timers.due_at < now() + $1::interval AND last.due_at < now() - $1::interval - (
        SELECT coalesce(sum(ended_at - began_at), '0') FROM outages WHERE ended_at > last.at
    )
"""


async def applied_migrations(connection: Connection) -> set[str]:
    """Empty too for a user who may not read our tables, as `check_schema` reports that."""
    try:
        return await migrations.applied(connection)
    except asyncpg.InsufficientPrivilegeError:
        return set()


async def check_schema(connection: Connection) -> Finding:
    applied, known = await migrations.applied(connection), migrations.scripts().keys()
    try:
        migrations.check_compatible(applied)
        wanted = migrations.objects_of(known - applied)
        await clashes.require_free_names(
            connection, wanted, await migrations.own_objects(connection)
        )
    except StartupError as error:
        return fail("schema", str(error))
    if not applied:
        return warn("schema", "The database is not set up: run `tablee serve` or `tablee restore`.")
    if newer := sorted(applied - known):
        return warn("schema", f"A later release has applied {newer[-1]}: upgrade this one.")
    if pending := sorted(known - applied):
        return warn(
            "schema", f"Not applied yet: {', '.join(pending)}. Back up, then start a server."
        )
    return ok("schema", f"Up to date, at {max(applied)}.")


async def check_privileges(connection: Connection) -> Finding:
    own = await migrations.own_objects(connection) | await scratch_schemas.objects(connection)
    grants = [each for each in await privileges.grants_on(connection, own) if not each.is_built_in]
    if grants:
        roles = ", ".join(sorted({grant.grantee for grant in grants}))
        return fail(
            "privileges",
            f"Rights on Tablée's data are granted to {roles}."
            f" To take them back, run: {'; '.join(privileges.revocations(grants))};",
        )
    return ok("privileges", "Nothing is granted, but the analytics views to tablee_analyst.")


async def check_replicas(connection: Connection) -> Finding:
    releases = await connection.fetch(_RELEASES, replicas.SILENCE)
    if not releases:
        return warn("replicas", "None is running, so clocks wait: run `tablee serve`.")
    running = ", ".join(f"{count} of release {release}" for release, count in releases)
    if len(releases) > 1:
        return warn("replicas", f"Running: {running}. What is new waits: finish the upgrade.")
    return ok("replicas", f"Running: {running}.")


async def check_projections(connection: Connection) -> Finding:
    rows = await connection.fetch(_PROJECTIONS, LATENESS)
    if failed := [f"{name} has stopped on {failure:.200}" for name, failure, *_ in rows if failure]:
        return fail("projections", f"{'; '.join(failed)}: mend that, or run `tablee rebuild`.")
    late = [f"{name} by {behind:,} entries" for name, _, behind, is_late in rows if is_late]
    if late and await replicas.count_running(connection):
        return fail(
            "projections",
            f"Over a minute behind: {', '.join(late)}. If that does not shrink, see the log.",
        )
    behind = max((row[2] for row in rows), default=0)
    return ok("projections", f"None has failed. Entries to fold: {behind:,}.")


async def check_clocks(connection: Connection) -> Finding:
    if not await replicas.count_running(connection):
        return ok("clocks", "They wait for a replica, and get that time back.")
    ((overdue, example),) = await connection.fetch(_OVERDUE, LATENESS)
    if overdue:
        return fail(
            "clocks",
            f"Games overdue by more than a minute: {overdue:,}, such as {example}."
            " See the log for that id, or add replicas.",
        )
    return ok("clocks", "No game is overdue.")
