"""The `analytics` schema, read a few ended games at a time.

A game never changes once it has ended, and its ending has a position in the feed. So a position
is a snapshot, and no transaction stays open to hold up vacuum or a replica.
"""

from collections.abc import AsyncIterator, Container, Iterable, Mapping, Sequence
from contextlib import asynccontextmanager
from datetime import date
from io import BytesIO
from typing import NamedTuple

from msgspec import Struct, json

from infra.eventlog.event_store import Record
from infra.eventlog.game_logs import read_streams
from infra.postgres.database import Connection, Database

READ_SECONDS = 120
WHOLE_VIEW_SECONDS = 3600

SHARED_VIEWS = ("games", "seats", "events", "turns", "ratings")
TOURNAMENT_VIEWS = ("tournaments", "tournament_standings", "tournament_games")
# A view's rows are in the order of those of these columns that it has.
_ORDER = ("game_id", "version", "color")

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
    SELECT feed.game_id, version, created -> 'options' ->> 'kind'
    FROM feed, LATERAL (
        SELECT version, created, (ended_at AT TIME ZONE 'UTC')::date AS day FROM ended_games
        WHERE (game_id, previous_version) = (feed.game_id, feed.previous_version) OFFSET 0
    ) AS game
    WHERE position > $1 AND position <= $2
        AND ($3 OR created -> 'terms' ->> 'visibility' = 'PUBLIC')
        AND ($4::text IS NULL OR $4 IN (created -> 'options' ->> 'kind', feed.game_id::text))
        AND day BETWEEN coalesce($5, day) AND coalesce($6, day)
    ORDER BY position
"""
_FINISHED_TOURNAMENTS = """
    SELECT tournament_id, version, created -> 'options' ->> 'kind'
    FROM finished_tournaments, LATERAL (SELECT (ended_at AT TIME ZONE 'UTC')::date) AS ended (day)
    WHERE ($1 OR created -> 'terms' ->> 'visibility' = 'PUBLIC')
        AND ($2::text IS NULL OR $2 = created -> 'options' ->> 'kind')
        AND day BETWEEN coalesce($3, day) AND coalesce($4, day)
    ORDER BY ended_at, tournament_id
"""
_HEAD = """
    SELECT least(
        (SELECT coalesce(max(position), 0) FROM feed),
        (SELECT position FROM checkpoints WHERE projection = 'ratings')
    )
"""


class Ended(NamedTuple):
    """A game or a tournament."""

    id: str
    events: int
    kind: str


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


class Selection(NamedTuple):
    """Some rows of a view. COPY takes no parameters, so it is a whole query."""

    query: str
    seconds: float = READ_SECONDS


def rows_of_games(table: str, columns: Container[str], games: Iterable[str]) -> Selection:
    where, order = _is_among("game_id", games), ", ".join(c for c in _ORDER if c in columns)
    return Selection(f"SELECT * FROM analytics.{table} WHERE {where} ORDER BY {order}")


def rows_of_tournaments(table: str, tournaments: Iterable[str]) -> Selection:
    where = _is_among("tournament_id", tournaments)
    return Selection(f"SELECT * FROM analytics.{table} AS line WHERE {where} ORDER BY line")


def all_rows(table: str, columns: Container[str], wanted: ExportFilter) -> Selection:
    """Of a view that is not by game. It keeps private games apart by a column `visibility`."""
    hides = "visibility" in columns and not wanted.private_too
    where = "WHERE visibility = 'PUBLIC'" if hides else ""
    query = f"SELECT * FROM analytics.{table} AS line {where} ORDER BY line"
    return Selection(query, WHOLE_VIEW_SECONDS)


def _is_among(column: str, ids: Iterable[str]) -> str:
    """The ids have come from a column of UUIDs."""
    return f"{column} = ANY('{{{','.join(ids)}}}'::uuid[])"


class AnalyticsViews:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def head(self) -> int:
        """The last position in the feed up to which this database has the games and the ratings."""
        head: int = await self._database.fetch_value(_HEAD)
        return head

    async def columns(self, table: str) -> dict[str, str]:
        """With their types, by Postgres's names."""
        rows = await self._database.fetch(_COLUMNS, f"analytics.{table}")
        return {row[0]: row[1] for row in rows}

    async def ended(self, after: int, through: int, wanted: ExportFilter) -> list[Ended]:
        """The games that ended between two positions."""
        async with self._reading() as connection:
            rows = await connection.fetch(
                _ENDED, after, through, wanted.private_too, wanted.game, wanted.since, wanted.until
            )
        return [Ended(*row) for row in rows]

    async def finished_tournaments(self, wanted: ExportFilter) -> list[Ended]:
        async with self._reading() as connection:
            rows = await connection.fetch(
                _FINISHED_TOURNAMENTS, wanted.private_too, wanted.game, wanted.since, wanted.until
            )
        return [Ended(*row) for row in rows]

    async def logs(self, games: Iterable[Ended]) -> dict[str, list[Record]]:
        async with self._reading() as connection:
            return await read_streams(connection, {game.id: game.events for game in games})

    async def as_csv(self, rows: Selection) -> bytes:
        """Without a header. A null is an empty field without quotes."""
        return await self._copy(rows.query, rows.seconds, format="csv")

    async def as_json_lines(self, rows: Selection) -> bytes:
        # JSON escapes control characters, so with these two COPY leaves every line as it is.
        query = f"SELECT row_to_json(line) FROM ({rows.query}) AS line"
        return await self._copy(query, rows.seconds, format="csv", delimiter="\x01", quote="\x02")

    async def _copy(self, query: str, seconds: float, **options: str) -> bytes:
        copied = BytesIO()

        async def keep(data: bytes) -> None:
            copied.write(data)

        async with self._reading(seconds) as connection:
            await connection.copy_from_query(query, output=keep, **options)  # type: ignore[arg-type]
        return copied.getvalue()

    @asynccontextmanager
    async def _reading(self, seconds: float = READ_SECONDS) -> AsyncIterator[Connection]:
        async with self._database.transaction(seconds) as transaction:
            await transaction.execute(_SETTINGS)
            yield transaction
