"""The register of running processes."""

import uuid
from collections.abc import Collection, Iterable
from datetime import timedelta
from importlib.metadata import version

from infra.postgres.clock import Skew
from infra.postgres.database import Connection, Database, Row

SILENCE = timedelta(seconds=30)  # after which a replica is taken for dead

# The column `event_types` holds a replica's whole vocabulary. Release 1 puts only types there.
_VOCABULARIES = """
    SELECT event_types || CASE WHEN is_release_1(event_types) THEN release_1_names() END
    FROM replicas
"""
_REPORT = f"""
    WITH reported AS (
        INSERT INTO replicas
            (id, release, event_types, skew_seconds, skewed_at, keeps_database_time)
        VALUES ($1, $2, $3, $4, $5, true)
        ON CONFLICT (id) DO UPDATE SET seen_at = now(), skew_seconds = $4, skewed_at = $5
    )
    {_VOCABULARIES} WHERE id <> $1
"""


class Registration:
    def __init__(self, database: Database, vocabulary: Collection[str]) -> None:
        self._database = database
        self._id = str(uuid.uuid4())
        self._release = version("tablee")
        self._vocabulary = sorted(vocabulary)
        self.is_alone = False  # as of the last report

    def add(self, names: Iterable[str]) -> None:
        """Only before the first report."""
        self._vocabulary = sorted({*self._vocabulary, *names})

    async def report(self, skew: Skew | None = None) -> set[str]:
        """Says that this replica is alive. Returns the names that another does not know."""
        rows = await self._database.fetch(
            _REPORT, self._id, self._release, self._vocabulary, *(skew or (None, None))
        )
        self.is_alone = not rows
        return _lacking(self._vocabulary, rows)

    async def drop_the_silent(self) -> None:
        await self._database.fetch(
            "DELETE FROM replicas WHERE seen_at < now() - $1::interval", SILENCE
        )

    async def withdraw(self) -> None:
        await self._database.fetch("DELETE FROM replicas WHERE id = $1", self._id)


async def unknown_to_some(database: Database, vocabulary: Collection[str]) -> set[str]:
    running = f"{_VOCABULARIES} WHERE seen_at >= now() - $1::interval"
    return _lacking(vocabulary, await database.fetch(running, SILENCE))


def _lacking(vocabulary: Collection[str], others: list[Row]) -> set[str]:
    return {name for (known,) in others for name in set(vocabulary).difference(known)}


async def count_running(connection: Connection) -> int:
    running: int = await connection.fetchval(
        "SELECT count(*) FROM replicas WHERE seen_at >= now() - $1::interval", SILENCE
    )
    return running
