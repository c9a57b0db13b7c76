"""A failover to a late standby, which notes exactly what the standby lacked."""

import asyncio
import shutil
from contextlib import AsyncExitStack
from pathlib import Path
from tempfile import mkdtemp

import asyncpg

from faults.checks.log import Postgres
from faults.checks.losses import Losses
from faults.cluster.servers import Cluster, start
from faults.cluster.standby import late_standby_of, promote

RECOVERY_SECONDS = 3  # in which every client learns of it, before the next fault
_END_SESSIONS = """
    SELECT pg_terminate_backend(pid) FROM pg_stat_activity
    WHERE backend_type = 'client backend' AND pid <> pg_backend_pid()
"""


async def fail_over(cluster: Cluster, late_by_seconds: float, losses: Losses) -> bool:
    """Whether a command was lost."""
    primary = cluster.postgres
    standby = await late_standby_of(primary, Path(mkdtemp(prefix="standby-", dir=cluster.folder)))
    if cluster.postgres_clock:
        cluster.postgres_clock.give_to(standby)
    await asyncio.sleep(late_by_seconds)

    async with AsyncExitStack() as retiring:
        cluster.postgres = standby
        retiring.callback(shutil.rmtree, primary.data)
        retiring.push_async_callback(asyncio.to_thread, primary.stop)
        # To the replicas, the primary dies here. It runs on only to be compared with the standby.
        cluster.to_postgres.target = cluster.folder / "nowhere"
        old = await _connect(primary.url, retiring)
        while await old.fetch(_END_SESSIONS):  # noqa: ASYNC110 (Postgres gives no signal)
            await asyncio.sleep(0.05)
        await start(standby)
        await promote(standby)
        has_lost = await losses.note(old, await _connect(standby.url, retiring))
        cluster.to_postgres.target = standby.socket
    await asyncio.sleep(RECOVERY_SECONDS)
    return has_lost


async def _connect(url: str, closing: AsyncExitStack) -> Postgres:
    connection = await asyncpg.connect(url)
    closing.push_async_callback(connection.close)
    return connection
