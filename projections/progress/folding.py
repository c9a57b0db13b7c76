"""Keeps pupils' results. Moves are not in the feed, so a game's stream is read when it ends.

The table holds ids and card keys, and no words: it is the same after any erasure.
"""

from collections.abc import Iterator, Sequence
from datetime import datetime

from msgspec import json

from domain.registry import game_of
from domain.table.aggregate import TABLE
from domain.table.events import GameAborted, GameCreated, GameFinished
from infra.eventlog.game_logs import read_streams
from infra.postgres.database import Connection
from infra.time_slices import TimeSlices
from projections.commits import Commit
from projections.runner import Entry

_TABLES = """
    CREATE TABLE {schema}.results (
        pupil_id uuid,
        opened_at timestamptz,
        game_id uuid,
        kind text NOT NULL,
        material text,
        cards text NOT NULL,  -- JSON that only Python reads, which jsonb would slow down
        PRIMARY KEY (pupil_id, opened_at, game_id)
    );
"""
_ADD = "INSERT INTO {schema}.results VALUES ($1, $2, $3, $4, $5, $6)"
_IN_LESSONS = """
    SELECT game_id FROM commands
    WHERE game_id = ANY($1::uuid[]) AND previous_version = 0
        AND events #>> '{0,organizer,kind}' = 'LESSON'
"""

_Row = tuple[str, datetime, str, str, str | None, str]


class Progress:
    name = "pupil_progress"

    async def create_tables(self, transaction: Connection, schema: str) -> None:
        await transaction.execute(_TABLES.format(schema=schema))

    async def fold(self, transaction: Connection, schema: str, entries: list[Entry]) -> None:
        ends = {
            commit.stream_id: commit.version
            for _, commit in entries
            if isinstance(commit.events[-1], GameFinished | GameAborted)
        }
        if not ends:
            return
        rows: list[_Row] = []
        for (game_id,) in await transaction.fetch(_IN_LESSONS, list(ends)):
            streams = await read_streams(transaction, {game_id: ends[game_id]})
            commits, slices = [], TimeSlices()
            for record in streams[game_id]:
                commits.append(Commit.from_record(record, TABLE))
                if slices.is_over:
                    await slices.next()
            rows += _rows(commits)
        if rows:
            await transaction.executemany(_ADD.format(schema=schema), rows)


def _rows(commits: Sequence[Commit]) -> Iterator[_Row]:
    first = commits[0]
    created = first.events[0]
    assert isinstance(created, GameCreated)
    game = game_of(created.options)
    if game.quiz is None:
        return
    material = created.material.hash if created.material else None
    for pupil, cards in game.quiz.results(commit.events for commit in commits).items():
        yield pupil, first.at, first.stream_id, game.kind, material, json.encode(cards).decode()
