"""Brings the database up to date. Each `NNNN_name.sql` beside this file runs once, in order.

A migration only adds, so the release before it goes on working. One that cannot is named
`NNNN_name.incompatible.sql`, and is the only kind that keeps an older release from starting.

What a migration creates is read from its CREATE statements, each at the start of a line. None of
it grants anything to anybody, whatever the script or the host's default privileges say.
"""

import asyncio
import time
from collections.abc import Iterable, Set
from importlib.resources import files

import asyncpg

from infra.errors import StartupError, Unavailable
from infra.ownership import clashes, inventory, privileges, scratch_schemas
from infra.ownership.objects import Object, created_by
from infra.postgres.database import Connection, Database
from infra.stores import replicas

MIGRATION_SECONDS = 600
RETRY_SECONDS = 1.0
INCOMPATIBLE = ".incompatible"

FIRST = "0001_log"

# A row of `migrations` with no script. It keeps out release 1, which would take the schema of a
# projection's name for its own.
MOVED_PROJECTIONS = f"moved_projections{INCOMPATIBLE}"

_BOOKKEEPING = f"""
CREATE TABLE IF NOT EXISTS migrations (
    name text PRIMARY KEY,
    applied_at timestamptz NOT NULL DEFAULT now()
);
{inventory.TABLE}
"""
_HAS_OUR_COLUMNS = """
    SELECT count(*) = 2 FROM pg_attribute
    WHERE attrelid = to_regclass(quote_ident(current_schema()) || '.migrations')
        AND attname IN ('name', 'applied_at')
"""


def scripts() -> dict[str, str]:
    """By name, in order."""
    return {
        script.name.removesuffix(".sql"): script.read_text(encoding="utf-8")
        for script in sorted(files(__name__).iterdir(), key=lambda script: script.name)
        if script.name.endswith(".sql")
    }


def check_compatible(applied: Set[str]) -> None:
    for name in sorted(applied - scripts().keys()):
        if name.endswith(INCOMPATIBLE):
            raise StartupError(
                f"A later release has changed the database beyond this one ({name})."
                " Run that release, or restore a backup from before it."
            )


async def migrate(database: Database) -> None:
    """All or nothing. Of replicas that start together, one migrates while the others wait."""
    give_up_at = time.monotonic() + MIGRATION_SECONDS
    while True:
        try:
            async with database.transaction(MIGRATION_SECONDS) as transaction:
                return await apply(transaction, scripts())
        except (asyncpg.PostgresError, Unavailable) as error:
            gave_way = isinstance(error.__cause__, asyncpg.LockNotAvailableError)
            if not gave_way or time.monotonic() > give_up_at:
                cause = str(error).splitlines()[0]
                raise StartupError(
                    f"Cannot set up the database at DATABASE_URL: {cause}"
                ) from error
        await asyncio.sleep(RETRY_SECONDS)


async def lock(transaction: Connection) -> None:
    """Others who would set up the database wait for the transaction."""
    await transaction.execute("SELECT pg_advisory_xact_lock(hashtext('tablee migrations'))")


async def apply(transaction: Connection, names: Iterable[str]) -> None:
    """Runs those that the database lacks."""
    await lock(transaction)
    # Moves queue behind a migration that waits for a table, so it gives way and comes back.
    await transaction.execute("SET LOCAL lock_timeout = '0.5 s'")
    done = await applied(transaction)
    check_compatible(done)
    pending = sorted(set(names) - done)
    own, wanted = await own_objects(transaction), objects_of(pending)
    await clashes.require_free_names(transaction, wanted, own)
    if own and not await inventory.exists(transaction):  # Release 1 has set it up.
        await privileges.revoke_defaults(
            transaction, own | await scratch_schemas.objects(transaction)
        )

    await transaction.execute(_BOOKKEEPING)
    await inventory.add(transaction, own | wanted)
    for name in pending:
        if name.endswith(INCOMPATIBLE) and await replicas.count_running(transaction):
            raise StartupError(f"Stop every replica first: none can run beside {name}.")
        await transaction.execute(scripts()[name])
        await transaction.execute("INSERT INTO migrations (name) VALUES ($1)", name)
    await privileges.revoke_all(transaction, wanted - own)


async def applied(connection: Connection) -> set[str]:
    """Empty if the table `migrations` is missing, or is another program's."""
    if not await connection.fetchval(_HAS_OUR_COLUMNS):
        return set()
    names = {name for (name,) in await connection.fetch("SELECT name::text FROM migrations")}
    return names - {MOVED_PROJECTIONS} if FIRST in names else set()


async def mark_moved_projections(transaction: Connection) -> None:
    await transaction.execute(
        "INSERT INTO migrations (name) VALUES ($1) ON CONFLICT DO NOTHING", MOVED_PROJECTIONS
    )


def objects_of(names: Iterable[str]) -> set[Object]:
    """What those migrations create, with the tables that keep track of them."""
    known = scripts()
    return created_by(_BOOKKEEPING).union(*(created_by(known.get(name, "")) for name in names))


async def own_objects(connection: Connection) -> set[Object]:
    """All that Tablée has created in this database, whichever release did it."""
    done = await applied(connection)
    if not done:
        return set()
    objects = objects_of(done) | await inventory.read(connection)
    return objects if await inventory.exists(connection) else objects - created_by(inventory.TABLE)
