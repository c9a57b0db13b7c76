"""The register of running processes."""

import uuid
from collections.abc import Collection, Iterable
from datetime import timedelta
from importlib.metadata import version

from infra.postgres.clock import Skew
from infra.postgres.database import Connection, Database

SILENCE = timedelta(seconds=30)  # after which a replica is taken for dead

_REPORT = """
    WITH reported AS (
        INSERT INTO replicas
            (id, release, event_types, skew_seconds, skewed_at, keeps_database_time)
        VALUES ($1, $2, $3, $4, $5, true)
        ON CONFLICT (id) DO UPDATE SET seen_at = now(), skew_seconds = $4, skewed_at = $5
    )
    SELECT DISTINCT event_types FROM replicas
"""


class Registration:
    def __init__(self, database: Database, event_types: Collection[str]) -> None:
        self._database = database
        self._id = str(uuid.uuid4())
        self._release = version("tablee")
        self._event_types = sorted(event_types)

    def add(self, event_types: Iterable[str]) -> None:
        """Only before the first report."""
        self._event_types = sorted({*self._event_types, *event_types})

    async def report(self, skew: Skew | None = None) -> set[str]:
        """Says that this replica is alive. Returns its event types that another does not know."""
        rows = await self._database.fetch(
            _REPORT, self._id, self._release, self._event_types, *(skew or (None, None))
        )
        return {tag for (known,) in rows for tag in set(self._event_types).difference(known)}

    async def drop_the_silent(self) -> None:
        await self._database.fetch(
            "DELETE FROM replicas WHERE seen_at < now() - $1::interval", SILENCE
        )

    async def withdraw(self) -> None:
        await self._database.fetch("DELETE FROM replicas WHERE id = $1", self._id)


async def count_running(connection: Connection) -> int:
    running: int = await connection.fetchval(
        "SELECT count(*) FROM replicas WHERE seen_at >= now() - $1::interval", SILENCE
    )
    return running
