"""The log: one row for each command of a stream.

Games are in `commands`, where release 1 reads them. Other streams are in `stream_commands`, which
it does not know. The view `all_commands` has both.
"""

import re
from collections.abc import Mapping, Sequence
from datetime import datetime

from msgspec import Struct
from msgspec.structs import astuple

from infra.postgres.database import Connection, Database

GAME = "game"  # the stream type of a table


class Record(Struct, frozen=True, array_like=True):
    """A row of the log. `actor` and `events` are JSON."""

    stream_id: str
    previous_version: int
    version: int
    at: datetime
    actor: bytes
    events: bytes
    command_key: bytes | None
    request_hash: bytes | None


class Append(Struct, frozen=True):
    record: Record
    enters_feed: bool
    typed_text: str | None = None
    due_at: datetime | None = None  # when the stream next needs the server, if nobody acts
    previous_at: datetime | None = None  # the time of the row that it was decided on, if read


# A stream's id, and the version and the time of its last command: 0 and None if it has none.
Head = tuple[str, int, datetime | None]

COLUMNS_AFTER_ID = ", ".join(Record.__struct_fields__[1:])

_APPEND = """
    WITH batch AS (
        SELECT *, '{stream_type}' AS stream_type
        FROM unnest(
            $1::uuid[], $2::integer[], $3::integer[], $4::timestamptz[],
            $5::jsonb[], $6::jsonb[], $7::bytea[], $8::bytea[],
            $9::boolean[], $10::text[], $11::timestamptz[], $12::timestamptz[]
        ) AS batch ({id}, {columns}, enters_feed, typed_text, due_at, previous_at)
    ), appended AS (
        INSERT INTO {table} ({key}, {columns}, due_at)
        SELECT {key}, {columns}, due_at
        FROM batch
        WHERE coalesce((
            -- After a failover, another row may have the version of one that was lost.
            SELECT last.version = batch.previous_version
                AND last.at = coalesce(previous_at, last.at)
            FROM {table} AS last WHERE last.{id} = batch.{id}
            ORDER BY last.previous_version DESC LIMIT 1
        ), previous_version = 0)
        ORDER BY {id}  -- two replicas that insert in different orders deadlock
        ON CONFLICT DO NOTHING
        RETURNING {id}
    ), noted AS (
        INSERT INTO feed_pending (game_id, previous_version)
        SELECT {id}, previous_version FROM appended JOIN batch USING ({id}) WHERE enters_feed
    ), kept AS (
        INSERT INTO typed_texts (game_id, previous_version, player_id, text, at)
        SELECT {id}, previous_version, (actor ->> 'player')::uuid, typed_text, at
        FROM appended JOIN batch USING ({id})
        -- With the lock, an erasure either comes first, or waits and then finds the text.
        WHERE typed_text IS NOT NULL
            AND EXISTS (SELECT FROM players WHERE id = (actor ->> 'player')::uuid FOR KEY SHARE)
    ), timed AS (
        -- A timer that expires early is only postponed, so most commands need not rewrite it.
        -- The due time is brought forward by as much as the writer's clock is ahead.
        INSERT INTO timers (stream_type, game_id, due_at)
        SELECT stream_type, {id}, due_at - greatest(at - now(), '0')
        FROM appended JOIN batch USING ({id}) WHERE due_at IS NOT NULL
        ORDER BY {id}
        ON CONFLICT (game_id) DO UPDATE SET due_at = excluded.due_at
        WHERE excluded.due_at < timers.due_at
    )
    SELECT {id} FROM appended
"""
_GAME_TABLE = {"table": "commands", "id": "game_id", "key": "game_id"}
_OTHER_TABLE = {"table": "stream_commands", "id": "stream_id", "key": "stream_type, stream_id"}

_READ = """
    SELECT tail.*
    FROM unnest($1::uuid[], $2::integer[]) AS known (id, version),
    LATERAL (
        SELECT stream_id, {columns} FROM all_commands
        WHERE stream_type = '{stream_type}' AND stream_id = known.id
            AND previous_version >= known.version
        ORDER BY previous_version LIMIT $3  -- also keeps the planner on the index
    ) AS tail
    ORDER BY tail.previous_version
"""
_MOVED_ON = """
    SELECT known.id
    FROM unnest($1::uuid[], $2::integer[], $3::timestamptz[]) AS known (id, version, at)
    WHERE NOT coalesce((
        SELECT last.version = known.version AND last.at = known.at
        FROM {table} AS last WHERE last.{id} = known.id
        ORDER BY last.previous_version DESC LIMIT 1
    ), known.version = 0)
"""
_IDS_AFTER = """
    SELECT DISTINCT stream_id FROM all_commands
    WHERE stream_type = '{stream_type}' AND stream_id > $1 ORDER BY stream_id LIMIT $2
"""
_BEFORE_ALL_IDS = "00000000-0000-0000-0000-000000000000"
_OTHER_STREAMS = """
    SELECT stream_type, count(DISTINCT stream_id) FROM stream_commands
    WHERE stream_type <> ALL($1) GROUP BY stream_type ORDER BY stream_type
"""


class EventStore:
    """The streams of one type."""

    def __init__(self, database: Database | Connection, stream_type: str = GAME) -> None:
        # It is written into the SQL, so that the planner leaves out the other table.
        if not re.fullmatch("[a-z_]+", stream_type):
            raise ValueError(f"a stream type is lower-case letters and _, not {stream_type!r}")
        self._database = database
        self._is_for_games = stream_type == GAME
        names = {"stream_type": stream_type, "columns": COLUMNS_AFTER_ID}
        names |= _GAME_TABLE if self._is_for_games else _OTHER_TABLE
        self._append = _APPEND.format(**names)
        self._read = _READ.format(**names)
        self._moved_on = _MOVED_ON.format(**names)
        self._ids_after = _IDS_AFTER.format(**names)

    async def append(self, batch: Sequence[Append]) -> set[str]:
        """Commits each record that follows its stream's last, and returns those streams' ids.

        A batch holds at most one record for a stream.
        """
        if not self._is_for_games and any(
            item.enters_feed or item.typed_text is not None for item in batch
        ):
            raise ValueError("only a game's commands may enter the feed or have typed text")
        rows = ((*astuple(item.record), *astuple(item)[1:]) for item in batch)
        columns = zip(*rows, strict=True)
        return {row[0] for row in await self._database.fetch(self._append, *columns)}

    async def read(self, after: Mapping[str, int], most: int | None = None) -> list[Record]:
        """Each stream's records, in order, after the version given: 0, or the end of a command.

        `most` is for each stream.
        """
        rows = await self._database.fetch(self._read, list(after), list(after.values()), most)
        return [Record(*row) for row in rows]

    async def moved_on(self, heads: Sequence[Head]) -> list[str]:
        """The ids of the streams that do not end with that very command."""
        rows = await self._database.fetch(self._moved_on, *zip(*heads, strict=True))
        return [row[0] for row in rows]

    async def ids_after(self, stream_id: str | None, limit: int) -> list[str]:
        """The next streams in the order of their ids. With None, the first."""
        rows = await self._database.fetch(self._ids_after, stream_id or _BEFORE_ALL_IDS, limit)
        return [row[0] for row in rows]


async def count_other_streams(connection: Connection, known_types: Sequence[str]) -> dict[str, int]:
    """How many streams the log has of each type that is neither a game nor one of those."""
    return {row[0]: row[1] for row in await connection.fetch(_OTHER_STREAMS, known_types)}
