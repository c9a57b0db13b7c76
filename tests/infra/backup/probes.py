"""Ways to back up and restore without starting a process, and to look at what came of it."""

import json
from pathlib import Path
from zipfile import ZipFile

from infra.backup import catalog
from infra.backup.file import MANIFEST, opened
from infra.backup.restoring import restore_backup
from infra.backup.taking import take_backup
from infra.postgres.database import connect
from services.runtime.storage import projections_of

FIXTURES = Path(__file__).parents[2] / "fixtures/backups"
FORMAT_1 = FIXTURES / "format-1.backup"


async def back_up(url, file):
    async with connect(url) as database:
        return await take_backup(database, file)


async def restore(url, file=FORMAT_1):
    with opened(file) as backup:
        async with connect(url) as database:
            makers = {each.name: each.create_tables for each in projections_of(database)}
            return await restore_backup(database, backup, makers)


async def contents(url):
    """Every row of Tablée's, by table."""
    async with connect(url) as database, database.connection(60) as connection:
        return {
            str(table): sorted(
                row for (row,) in await connection.fetch(f"SELECT t::text FROM {table.sql} AS t")
            )
            for table in await catalog.tables(connection)
            if table not in catalog.NOT_COPIED
        }


def altered(folder, change):
    """A copy of the stored backup, after `change(manifest, members)`."""
    with ZipFile(FORMAT_1) as original:
        members = {name: original.read(name) for name in original.namelist()}
    manifest = json.loads(members.pop(MANIFEST))
    change(manifest, members)
    with ZipFile(folder / "altered", "w") as copy:
        for name, data in ({MANIFEST: json.dumps(manifest)} | members).items():
            copy.writestr(name, data)
    return folder / "altered"


def entry(manifest, name):
    return next(each for each in manifest["tables"] if each["table"]["name"] == name)
