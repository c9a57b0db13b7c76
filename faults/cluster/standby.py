"""A standby that has stopped following its primary, and so lacks what comes after."""

import asyncio
from pathlib import Path

import asyncpg

from faults.cluster.replica import environment_with
from faults.errors import CannotRun
from infra.embedded import Postgres
from infra.embedded.folders import make_private
from infra.settings import read_settings


async def late_standby_of(primary: Postgres, folder: Path) -> Postgres:
    """It is not running yet."""
    settings = read_settings(environment_with({"TABLEE_DATA_DIR": str(folder)}))
    standby = await asyncio.to_thread(Postgres, settings)
    make_private(standby.data, standby.account)
    copy = ["--dbname", primary.url, "--checkpoint=fast", "--no-sync", "--pgdata", standby.data]
    succeeded, output = await asyncio.to_thread(
        standby.account.run, [primary.bin_dir / "pg_basebackup", *map(str, copy)]
    )
    if not succeeded:
        raise CannotRun(f"Cannot copy Postgres: {output.strip()}")
    (standby.data / "standby.signal").touch()
    return standby


async def promote(standby: Postgres) -> None:
    connection = await asyncpg.connect(standby.url)
    try:
        if not await connection.fetchval("SELECT pg_promote()"):
            raise CannotRun(f"The standby was not promoted. See {standby.log_file}.")
    finally:
        await connection.close()
