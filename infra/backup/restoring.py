"""Fills a vacant database from a backup of this release or an earlier one, in one transaction."""

from collections.abc import AsyncIterator, Iterable, Mapping, Set
from contextlib import asynccontextmanager

import asyncpg

from infra import migrations
from infra.backup import catalog
from infra.backup.file import Backup
from infra.backup.manifest import BackedUpTable, BackupError, Manifest, Name, quoted
from infra.backup.vacancy import ADVICE, require_vacant
from infra.eventlog import checkpoints
from infra.migrations import projection_schemas
from infra.ownership import clashes, inventory
from infra.ownership.objects import Object
from infra.ownership.scratch_schemas import CreateTables
from infra.postgres.database import Connection, Database

_GUARDS = """
    SELECT
        format('ALTER TABLE %s DROP CONSTRAINT %I', conrelid::regclass, conname),
        format('ALTER TABLE %s ADD CONSTRAINT %I %s',
            conrelid::regclass, conname, pg_get_constraintdef(oid))
    FROM pg_constraint
    WHERE contype = 'f' AND conparentid = 0 AND conrelid = ANY($1::text[]::regclass[])
    UNION ALL
    SELECT
        format('ALTER TABLE %s DISABLE TRIGGER %I', tgrelid::regclass, tgname),
        format('ALTER TABLE %s ENABLE TRIGGER %I', tgrelid::regclass, tgname)
    FROM pg_trigger
    WHERE NOT tgisinternal AND tgenabled = 'O' AND tgrelid = ANY($1::text[]::regclass[])
"""


def require_known_schema(manifest: Manifest) -> None:
    if unknown := sorted(_migrations_of(manifest) - migrations.scripts().keys()):
        raise BackupError(
            f"The backup is of a later release ({manifest.release}, with migration {unknown[-1]}):"
            " restore it with that release, or a later one."
        )


def _migrations_of(manifest: Manifest) -> set[str]:
    """Release 1 lists every row of its table."""
    return set(manifest.migrations) - {migrations.MOVED_PROJECTIONS}


async def restore_backup(
    database: Database, backup: Backup, projections: Mapping[str, CreateTables]
) -> list[str]:
    """Returns a line for each thing that the backup holds and the database now does not."""
    require_known_schema(backup.manifest)
    async with catalog.copying(database, "restore") as transaction:
        await require_vacant(transaction)
        return await _Restore(transaction, backup).run(projections)


class _Restore:
    def __init__(self, transaction: Connection, backup: Backup) -> None:
        self._transaction = transaction
        self._backup = backup
        self._migrations = _migrations_of(backup.manifest)
        self._unloaded = {each.table: each for each in backup.manifest.tables}
        self._sequences = {each.sequence: each for each in backup.manifest.sequences}

    async def run(self, projections: Mapping[str, CreateTables]) -> list[str]:
        await self._take_over()
        # The rows go into the schema that they came from, and are then migrated like live ones.
        await migrations.apply(self._transaction, self._migrations)
        # Before the checkpoints come back, which would pass for a claim to those schemas.
        for name, create_tables in projections.items():
            await projection_schemas.install(self._transaction, name, create_tables)
        notes = await self._load_migrated_tables()
        folded = await checkpoints.names(self._transaction)
        await migrations.apply(self._transaction, migrations.scripts())

        for name in sorted({*folded, *projections}):
            if not await self._load_projection(name):
                await self._reset_projection(name, projections.get(name))
                if name in folded:
                    notes.append(
                        f"The projection {name} has changed, and starts afresh from the log."
                    )
        return notes + [
            f"Left out {table}, which is not one of Tablée's tables."
            for table in self._unloaded
            if table not in catalog.NOT_COPIED
        ]

    async def _take_over(self) -> None:
        await migrations.lock(self._transaction)  # A replica that starts now waits for us.
        tables = await catalog.tables(self._transaction)
        # No move waits behind us here, so we can outwait an autovacuum.
        await self._transaction.execute("SET LOCAL lock_timeout = '30 s'")
        await catalog.lock(self._transaction, tables, "ACCESS EXCLUSIVE")
        await require_vacant(self._transaction)  # again, now that nobody else can write
        if not await migrations.applied(self._transaction) <= self._migrations:
            raise BackupError(
                f"A later release than the backup's has set up the database: {ADVICE}."
            )
        own = await migrations.own_objects(self._transaction)
        await clashes.require_no_dependents(self._transaction, own, "restore", only_with_rows=True)

    async def _load_migrated_tables(self) -> list[str]:
        """Returns a line for each column that somebody had added."""
        objects = migrations.objects_of(self._migrations)
        tables = await catalog.tables(self._transaction, objects)
        copied = [table for table in tables if table not in catalog.NOT_COPIED]
        if missing := [table for table in copied if table not in self._unloaded]:
            raise BackupError(f"The backup lacks the table {missing[0]}: use another backup.")
        stored = {table: self._unloaded.pop(table) for table in copied}
        added = [
            (table, column)
            for table in copied
            for column in stored[table].columns
            if column not in tables[table]
        ]
        # COPY cannot skip a column of its file.
        for table, column in added:
            await self._transaction.execute(f"ALTER TABLE {table.sql} ADD {quoted(column)} text")
        await self._load(stored, objects)
        for table, column in added:
            await self._transaction.execute(f"ALTER TABLE {table.sql} DROP {quoted(column)}")
        return [f"Left out {table}.{name}, which is not Tablée's column." for table, name in added]

    async def _load_projection(self, name: str) -> bool:
        """False if this release has other tables for it, or a migration has reset it."""
        schema = (await inventory.projection_schemas(self._transaction)).get(name)
        if schema is None:
            return False
        wanted = await catalog.tables(self._transaction, schema.objects)
        stored = {
            table: found
            for table in wanted
            if (found := self._unloaded.pop(Name(name, table.name), None))
        }
        has_same_tables = wanted == {table: each.columns for table, each in stored.items()}
        if not has_same_tables or name not in await checkpoints.names(self._transaction):
            return False
        try:
            async with self._transaction.transaction():
                await self._load(stored, schema.objects)
        except (asyncpg.DataError, asyncpg.IntegrityConstraintViolationError):
            return False
        return True

    async def _reset_projection(self, name: str, create_tables: CreateTables | None) -> None:
        await checkpoints.delete(self._transaction, name)
        if create_tables:
            await projection_schemas.install(self._transaction, name, create_tables)

    async def _load(self, tables: Mapping[Name, BackedUpTable], objects: Set[Object]) -> None:
        listed = ", ".join(table.sql for table in tables)
        async with _unguarded(self._transaction, tables):
            await self._transaction.execute(f"TRUNCATE {listed}")  # what migrations have seeded
            for table, stored in tables.items():
                await self._transaction.copy_to_table(
                    table.name,
                    schema_name=table.schema,
                    columns=stored.columns,
                    source=self._backup.chunks(stored.member),
                )
        await self._set_sequences(objects)
        await self._transaction.execute(f"ANALYZE {listed}")

    async def _set_sequences(self, objects: Set[Object]) -> None:
        for name in await catalog.sequences(self._transaction, objects):
            if stored := self._sequences.get(catalog.stored_as(name, objects)):
                await self._transaction.execute(
                    "SELECT setval($1::text::regclass, $2, $3)",
                    name.sql,
                    stored.last_value,
                    stored.is_called,
                )


@asynccontextmanager
async def _unguarded(transaction: Connection, tables: Iterable[Name]) -> AsyncIterator[None]:
    """Lifts triggers and foreign keys, as only a superuser may bypass them. The keys are checked
    when they come back."""
    guards = await transaction.fetch(_GUARDS, [table.sql for table in tables])
    for lift, _ in guards:
        await transaction.execute(lift)
    yield
    for _, put_back in guards:
        await transaction.execute(put_back)
