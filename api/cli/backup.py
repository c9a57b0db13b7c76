"""`tablee backup` and `tablee restore`."""

import asyncio
import stat
from pathlib import Path

import click

from api.cli.installation import installation
from infra.backup.file import Backup, opened
from infra.backup.manifest import BackupError, Manifest
from infra.embedded.postgres import major_of_data
from infra.settings import read_settings

_FILE = click.Path(dir_okay=False, readable=False, path_type=Path)


@click.command()
@click.argument("file", type=_FILE)
@click.option("--overwrite", is_flag=True, help="Replace FILE, once the new backup is complete.")
def backup(file: Path, overwrite: bool) -> None:
    """Write all of Tablée's data to FILE, as of one moment. Games go on meanwhile."""
    from infra.backup.taking import NOTHING_TO_BACK_UP

    _require_free(file, overwrite)
    settings = read_settings()
    if not settings.database_url and major_of_data(settings) is None:
        raise BackupError(NOTHING_TO_BACK_UP)
    with installation(needs_redis=False) as settings:
        manifest = asyncio.run(_back_up(settings.database_url, file))
    click.echo(f"Backed up {manifest}, to {click.format_filename(file)}")


def _require_free(file: Path, overwrite: bool) -> None:
    """The backup takes the name by a rename, which would replace even a link or a device."""
    if str(file) == "-":
        raise BackupError("A backup cannot go to standard output: name a file.")
    try:
        mode = file.lstat().st_mode
    except OSError:  # If it is not merely missing, the first write says what is wrong.
        return
    if not stat.S_ISREG(mode):
        raise BackupError(f"{file} is a link, a device or a pipe: name a file.")
    if not overwrite:
        raise BackupError(f"{file} exists: choose another name, or give --overwrite.")


async def _back_up(url: str, file: Path) -> Manifest:
    from infra.backup.taking import take_backup
    from infra.postgres.database import connect

    async with connect(url) as database:
        return await take_backup(database, file)


@click.command()
@click.argument("file", type=_FILE)
@click.option("--check", is_flag=True, help="Only check that FILE is whole. Needs no database.")
def restore(file: Path, check: bool) -> None:
    """Fill a database that holds none of Tablée's data from the backup in FILE."""
    from infra.backup.restoring import require_known_schema

    with opened(file) as source:
        require_known_schema(source.manifest)
        if check:
            click.echo(f"The backup is whole: {source.manifest}.")
            return
        with installation(needs_redis=False) as settings:
            notes = asyncio.run(_restore(settings.database_url, source))
    click.echo("\n".join([*notes, f"Restored {source.manifest}."]))


async def _restore(url: str, source: Backup) -> list[str]:
    from infra.backup.restoring import restore_backup
    from infra.postgres.database import connect
    from services.runtime.storage import projections_of

    async with connect(url) as database:
        makers = {each.name: each.create_tables for each in projections_of(database)}
        return await restore_backup(database, source, makers)
