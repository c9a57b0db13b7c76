"""Keeps the table of counts. Moves are not in the feed, so a game's stream is read when it ends."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from datetime import UTC, date, datetime
from typing import Any, NamedTuple

from msgspec import json

from domain.table.aggregate import TABLE
from domain.table.events import GameAborted, GameFinished, GameStarted
from domain.table.state import Table
from infra.eventlog.game_logs import read_streams, shipped_material
from infra.postgres.database import Connection
from infra.time_slices import TimeSlices
from projections.commits import Commit
from projections.runner import Entry
from projections.statistics.counting import Counted, counts_at_end, counts_at_start, start_of

EVENTS_AT_ONCE = 5000  # bounds the memory, and how long live games wait for the event loop

# A row holds a measure's counts for one period, by key. Each count is in a day and in its month.
_TABLES = """
    CREATE TABLE {schema}.counts (
        player text,
        measure text,
        is_month boolean,
        first_day date,
        source text,
        options text,
        counts jsonb NOT NULL,
        PRIMARY KEY (player, measure, is_month, first_day, source, options)
    );
"""
_ADD = """
    INSERT INTO {schema}.counts AS old
    SELECT * FROM unnest(
        $1::text[], $2::text[], $3::boolean[], $4::date[], $5::text[], $6::text[], $7::jsonb[]
    )
    ON CONFLICT (player, measure, is_month, first_day, source, options) DO UPDATE
    SET counts = old.counts || (
        SELECT jsonb_object_agg(key, value::bigint + coalesce((whole -> key)::bigint, 0))
        -- Unpacks the stored counts once, and not for each key.
        FROM (SELECT old.counts || '{{}}' AS whole OFFSET 0) AS stored, jsonb_each(excluded.counts)
    )
"""


class _Row(NamedTuple):
    player: str
    measure: str
    is_month: bool
    first_day: date
    source: str
    options: str


_Rows = defaultdict[_Row, Counter[tuple[str | int, ...]]]


class Statistics:
    name = "statistics"

    def __init__(self) -> None:
        self._materials: dict[str, Any] = {}

    async def create_tables(self, transaction: Connection, schema: str) -> None:
        await transaction.execute(_TABLES.format(schema=schema))

    async def fold(self, transaction: Connection, schema: str, entries: list[Entry]) -> None:
        rows: _Rows = defaultdict(Counter)
        counted = [commit for _, commit in entries if _starts(commit) or _ends(commit)]
        for group in _groups(counted):
            streams = await read_streams(transaction, {c.stream_id: c.version for c in group})
            slices = TimeSlices()
            for last in group:
                commits = []
                for record in streams[last.stream_id]:
                    if record.version <= last.version:
                        commits.append(Commit.from_record(record, TABLE))
                    if slices.is_over:
                        await slices.next()
                await self._count(transaction, commits, rows)
        if rows:
            columns = zip(*rows, strict=True)
            await transaction.execute(
                _ADD.format(schema=schema), *columns, list(map(_stored, rows.values()))
            )

    async def _count(self, connection: Connection, commits: Sequence[Commit], rows: _Rows) -> None:
        start, last = start_of(commits), commits[-1]
        if start is None or not start.table.is_counted:
            return
        if _starts(last):
            _add(rows, start.table, last.at, counts_at_start(start))
        if _ends(last):
            material = await self._shipped(connection, start.table)
            _add(rows, start.table, last.at, counts_at_end(start, commits, material))

    async def _shipped(self, connection: Connection, table: Table) -> Any:
        """None for what was uploaded: its words are private, and may be erased."""
        if table.material is None:
            return None
        content_hash = table.material.hash
        if content_hash not in self._materials:
            stored = await shipped_material(connection, content_hash)
            if stored is None:
                return None
            self._materials[content_hash] = json.decode(stored, type=table.game.material)
        return self._materials[content_hash]


def _groups(commits: list[Commit]) -> Iterator[list[Commit]]:
    """Whose streams can be read at once."""
    group: list[Commit] = []
    events = 0
    for commit in commits:
        if group and events + commit.version > EVENTS_AT_ONCE:
            yield group
            group, events = [], 0
        group.append(commit)
        events += commit.version
    if group:
        yield group


def _starts(commit: Commit) -> bool:
    return any(isinstance(event, GameStarted) for event in commit.events)


def _ends(commit: Commit) -> bool:
    return isinstance(commit.events[-1], GameFinished | GameAborted)


def _add(rows: _Rows, table: Table, at: datetime, counts: Counter[Counted]) -> None:
    options, day = json.encode(table.options).decode(), at.astimezone(UTC).date()
    month = day.replace(day=1)
    for (source, measure, key, player), count in counts.items():
        rows[_Row(player, measure, False, day, source, options)][key] += count
        rows[_Row(player, measure, True, month, source, options)][key] += count


def _stored(counts: Counter[tuple[str | int, ...]]) -> bytes:
    return json.encode({json.encode(key).decode(): count for key, count in counts.items()})
