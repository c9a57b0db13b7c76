"""Checks of the Postgres server, whatever it holds."""

from infra.doctor.findings import Finding, fail, ok, warn
from infra.postgres.database import HEAVY_READS_POOL_SIZE, POOL_SIZE, Connection

CONNECTIONS_PER_PROCESS = POOL_SIZE + HEAVY_READS_POOL_SIZE + 1  # and one that appends

_SWITCHED_OFF = """
    SELECT name FROM pg_settings
    WHERE name IN ('fsync', 'full_page_writes', 'synchronous_commit') AND setting = 'off'
"""
_RIGHTS = """
    SELECT
        pg_is_in_recovery(),
        current_setting('transaction_read_only')::boolean,
        has_database_privilege(current_database(), 'CREATE')
            AND coalesce(has_schema_privilege(current_schema(), 'CREATE'), false)
"""
# An ordinary role sees that a session exists, but neither its kind nor a standby's state.
_FREE_CONNECTIONS = """
    SELECT current_setting('max_connections')::integer
        - current_setting('superuser_reserved_connections')::integer
        - count(*) FILTER (WHERE datid IS NOT NULL AND usesysid IS NOT NULL)
    FROM pg_stat_activity
"""
_STANDBYS = """
    SELECT
        current_setting('synchronous_standby_names') <> ''
            AND current_setting('synchronous_commit') NOT IN ('off', 'local'),
        count(*),
        count(*) FILTER (WHERE coalesce(sync_state, 'sync') IN ('sync', 'quorum'))
    FROM pg_stat_replication
"""
_UPKEEP = """
    SELECT 'Autovacuum is off, so tables bloat: turn it on.'
    WHERE NOT current_setting('autovacuum')::boolean
    UNION ALL
    SELECT format('The replication slot %s has no reader, and keeps WAL: drop it.', slot_name)
    FROM pg_replication_slots WHERE NOT active AND restart_lsn IS NOT NULL
    UNION ALL
    SELECT 'Archiving of WAL is failing: see the log of Postgres.'
    FROM pg_stat_archiver WHERE last_failed_time > coalesce(last_archived_time, '-infinity')
    UNION ALL
    SELECT format('Process %s has been in a transaction for over an hour: end it.', pid)
    FROM pg_stat_activity
    WHERE backend_type = 'client backend' AND xact_start < now() - interval '1 hour'
"""


async def check_version(connection: Connection) -> Finding:
    ((version, size),) = await connection.fetch(
        "SELECT split_part(current_setting('server_version'), ' ', 1),"
        " pg_size_pretty(pg_database_size(current_database()))"
    )
    return ok("postgres", f"Version {version} answers. The database takes {size}.")


async def check_durability(connection: Connection) -> Finding:
    switched_off = [name for (name,) in await connection.fetch(_SWITCHED_OFF)]
    ((build, method),) = await connection.fetch(
        "SELECT version(), current_setting('wal_sync_method')"
    )
    return durability_of(switched_off, build, method)


def durability_of(switched_off: list[str], build: str, wal_sync_method: str) -> Finding:
    if switched_off:
        names = " and ".join(switched_off)
        return fail("durability", f"A crash can lose acknowledged moves: turn on {names}.")
    if "darwin" in build and wal_sync_method != "fsync_writethrough":
        return fail(
            "durability",
            "On macOS, a power cut can lose acknowledged moves:"
            " set wal_sync_method to fsync_writethrough.",
        )
    return ok("durability", "A commit reaches the disk before it is acknowledged.")


async def check_writes(connection: Connection) -> Finding:
    ((is_standby, is_read_only, may_create),) = await connection.fetch(_RIGHTS)
    if is_standby:
        return fail("writes", "This is a standby: point DATABASE_URL at the primary.")
    if is_read_only:
        return fail("writes", "The database is read-only: turn off default_transaction_read_only.")
    if not may_create:
        return fail("writes", "This user cannot create tables and schemas: make it the owner.")
    return ok("writes", "This is the primary, and this user may create tables.")


async def check_standbys(connection: Connection) -> Finding:
    ((is_awaited, connected, synchronous),) = await connection.fetch(_STANDBYS)
    if is_awaited and not synchronous:
        return fail(
            "standby",
            "Commits wait for a synchronous standby, and none is connected:"
            " start one, or clear synchronous_standby_names.",
        )
    if is_awaited:
        return ok("standby", "Commits wait for a synchronous standby, which is connected.")
    if connected:
        return warn(
            "standby",
            "Commits wait for no standby, so a failover can lose moves:"
            " set synchronous_standby_names.",
        )
    return ok("standby", "There is none.")


async def check_connections(connection: Connection) -> Finding:
    free = max(0, await connection.fetchval(_FREE_CONNECTIONS))
    room = f"{free} are free, and a process takes up to {CONNECTIONS_PER_PROCESS}"
    if free < CONNECTIONS_PER_PROCESS:
        return fail("connections", f"{room}: raise max_connections, or put PgBouncer in front.")
    return ok("connections", f"{room}.")


async def check_upkeep(connection: Connection) -> Finding:
    if troubles := [text for (text,) in await connection.fetch(_UPKEEP)]:
        return warn("upkeep", " ".join(troubles))
    return ok("upkeep", "Nothing holds back vacuum or the removal of WAL.")
