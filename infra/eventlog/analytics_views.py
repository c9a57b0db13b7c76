"""The `analytics` schema, read a few ended games at a time.

A game never changes once it has ended, and its ending has a position in the feed. So a position
is a snapshot, and no transaction stays open to hold up vacuum or a replica.
"""

from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager
from datetime import date
from io import BytesIO

from msgspec import Struct, json

from infra.postgres.database import Connection, Database

READ_SECONDS = 120

# The views that all games share, each with the order of its rows. A game's own are like `events`.
SHARED_VIEWS = {"games": "game_id", "seats": "game_id, color", "events": "game_id, version"}

# Each game is read once, so compiling a plan or keeping its rows only wastes time.
_SETTINGS = """
    SET LOCAL jit = off; SET LOCAL enable_memoize = off; SET LOCAL work_mem = '32MB';
    SET LOCAL TimeZone = UTC; SET LOCAL DateStyle = ISO
"""
_COLUMNS = """
    SELECT attname, atttypid::regtype::text FROM pg_attribute
    WHERE attrelid = $1::text::regclass AND attnum > 0 ORDER BY attnum
"""
_LIST_PUBLIC = """
    INSERT INTO public_fields AS old (type, fields)
    SELECT key, CASE WHEN value <> 'null' THEN ARRAY(SELECT jsonb_array_elements_text(value)) END
    FROM jsonb_each($1) ORDER BY key
    ON CONFLICT (type) DO UPDATE
    SET fields = ARRAY(SELECT DISTINCT unnest(old.fields || excluded.fields))
    WHERE excluded.fields IS NOT NULL AND (old.fields @> excluded.fields) IS NOT TRUE
"""
_ENDED = """
    SELECT feed.game_id, last.version
    FROM feed,
    LATERAL (
        SELECT version, (at AT TIME ZONE 'UTC')::date AS day FROM commands
        WHERE (game_id, previous_version) = (feed.game_id, feed.previous_version)
            AND events -> -1 ->> 'type' IN ('GameFinished', 'GameAborted')
        OFFSET 0
    ) AS last,
    LATERAL (
        SELECT events -> 0 AS created FROM commands
        WHERE game_id = feed.game_id AND previous_version = 0 OFFSET 0
    ) AS first
    WHERE position > $1 AND position <= $2
        AND ($3 OR created -> 'terms' ->> 'visibility' = 'PUBLIC')
        AND ($4::text IS NULL OR $4 IN (created -> 'options' ->> 'kind', feed.game_id::text))
        AND day BETWEEN coalesce($5, day) AND coalesce($6, day)
    ORDER BY position
"""


class ExportFilter(Struct, frozen=True, kw_only=True):
    private_too: bool = False
    game: str | None = None  # a kind, or one game's id
    since: date | None = None
    until: date | None = None  # included


async def admit_analysts(database: Database) -> None:
    async with database.connection(READ_SECONDS) as connection:
        await connection.execute("SELECT admit_analysts()")


async def list_public_fields(
    database: Database, fields: Mapping[str, Sequence[str] | None]
) -> None:
    """Adds to what `analytics.events` shows. What a later release has added stays."""
    await database.fetch(_LIST_PUBLIC, json.encode(fields))


class AnalyticsViews:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def head(self) -> int:
        """The last position in the feed, as far as this database has it."""
        head: int = await self._database.fetch_value("SELECT coalesce(max(position), 0) FROM feed")
        return head

    async def columns(self, table: str) -> dict[str, str]:
        """With their types, by Postgres's names."""
        rows = await self._database.fetch(_COLUMNS, f"analytics.{table}")
        return {row[0]: row[1] for row in rows}

    async def ended(self, after: int, through: int, wanted: ExportFilter) -> dict[str, int]:
        """The games that ended between two positions, each with its number of events."""
        async with self._reading() as connection:
            rows = await connection.fetch(
                _ENDED, after, through, wanted.private_too, wanted.game, wanted.since, wanted.until
            )
        return {row[0]: row[1] for row in rows}

    async def as_csv(self, table: str, games: Sequence[str]) -> bytes:
        """Without a header. A null is an empty field without quotes."""
        return await self._copy(_rows(table, games), format="csv")

    async def as_json_lines(self, table: str, games: Sequence[str]) -> bytes:
        # JSON escapes control characters, so with these two COPY leaves every line as it is.
        query = f"SELECT row_to_json(line) FROM ({_rows(table, games)}) AS line"
        return await self._copy(query, format="csv", delimiter="\x01", quote="\x02")

    async def _copy(self, query: str, **options: str) -> bytes:
        copied = BytesIO()

        async def keep(data: bytes) -> None:
            copied.write(data)

        async with self._reading() as connection:
            await connection.copy_from_query(query, output=keep, **options)  # type: ignore[arg-type]
        return copied.getvalue()

    @asynccontextmanager
    async def _reading(self) -> AsyncIterator[Connection]:
        async with self._database.transaction(READ_SECONDS) as transaction:
            await transaction.execute(_SETTINGS)
            yield transaction


def _rows(table: str, games: Sequence[str]) -> str:
    """COPY takes no parameters. The ids have come from a column of UUIDs."""
    return (
        f"SELECT * FROM analytics.{table} WHERE game_id = ANY('{{{','.join(games)}}}'::uuid[])"
        f" ORDER BY {SHARED_VIEWS.get(table, SHARED_VIEWS['events'])}"
    )
