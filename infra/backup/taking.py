"""Copies one snapshot of a database into a file, while games go on."""

from importlib.metadata import version
from pathlib import Path
from urllib.parse import quote

from infra import migrations
from infra.backup import catalog
from infra.backup.file import Draft, drafting
from infra.backup.manifest import (
    FORMAT,
    VERSION,
    BackedUpTable,
    BackupError,
    Manifest,
    Name,
    Sequence,
    quoted,
)
from infra.postgres.database import Connection, Database

NOTHING_TO_BACK_UP = (
    "There is no Tablée database to back up: check DATABASE_URL or TABLEE_DATA_DIR."
)


async def take_backup(database: Database, path: Path) -> Manifest:
    async with database.connection() as connection:
        own = await migrations.own_objects(connection)
        if not own:
            raise BackupError(NOTHING_TO_BACK_UP)
        tables = await catalog.tables(connection, own)
    with drafting(path) as draft:
        async with catalog.copying(database, "back up") as snapshot:
            await _hold_still(snapshot, tables)
            manifest = Manifest(
                format=FORMAT,
                version=VERSION,
                release=version("tablee"),
                postgres=snapshot.get_server_version().major,
                taken_at=await snapshot.fetchval("SELECT now()"),
                migrations=sorted(await migrations.applied(snapshot)),
                tables=[
                    await _copy(snapshot, table, catalog.stored_as(table, own), columns, draft)
                    for table, columns in tables.items()
                    if table not in catalog.NOT_COPIED
                ],
                # Sequences know no snapshot. Read last, they are ahead of every row copied.
                sequences=[
                    Sequence(catalog.stored_as(name, own), *await _state_of(snapshot, name))
                    for name in await catalog.sequences(snapshot, own)
                ],
            )
        draft.describe(manifest)
    return manifest


async def _hold_still(transaction: Connection, tables: dict[Name, list[str]]) -> None:
    await transaction.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
    # Before the first query takes the snapshot, in which a table that a rebuild then swapped in
    # would lack rows. The lock holds up only rebuilds and migrations.
    await catalog.lock(transaction, tables, "ACCESS SHARE")
    if await catalog.tables(transaction) != tables:
        raise BackupError("A migration changed the tables as the backup began: run it again.")


async def _copy(
    snapshot: Connection, table: Name, stored_as: Name, columns: list[str], draft: Draft
) -> BackedUpTable:
    member = f"tables/{quote(str(stored_as), safe='')}.tsv"
    with draft.member(member) as write:
        query = f"SELECT {', '.join(map(quoted, columns))} FROM ONLY {table.sql}"
        status = await snapshot.copy_from_query(query, output=write)
    return BackedUpTable(stored_as, columns, int(status.removeprefix("COPY ")), member)


async def _state_of(connection: Connection, sequence: Name) -> tuple[int, bool]:
    ((last_value, is_called),) = await connection.fetch(
        f"SELECT last_value, is_called FROM {sequence.sql}"
    )
    return last_value, is_called
