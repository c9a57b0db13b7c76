"""The log: one stream for each game, one row for each command."""

from collections.abc import Mapping, Sequence
from datetime import datetime

from msgspec import Struct
from msgspec.structs import astuple

from infra.postgres.database import Connection, Database


class Record(Struct, frozen=True, array_like=True):
    """A row of `commands`. `actor` and `events` are JSON."""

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
    due_at: datetime | None = None  # when the game next needs the server, if nobody acts
    previous_at: datetime | None = None  # the time of the row that it was decided on, if read


RECORD_COLUMNS = "game_id, previous_version, version, at, actor, events, command_key, request_hash"

_APPEND = f"""
    WITH batch AS (
        SELECT *
        FROM unnest(
            $1::uuid[], $2::integer[], $3::integer[], $4::timestamptz[],
            $5::jsonb[], $6::jsonb[], $7::bytea[], $8::bytea[],
            $9::boolean[], $10::text[], $11::timestamptz[], $12::timestamptz[]
        ) AS batch ({RECORD_COLUMNS}, enters_feed, typed_text, due_at, previous_at)
    ), appended AS (
        INSERT INTO commands ({RECORD_COLUMNS}, due_at)
        SELECT {RECORD_COLUMNS}, due_at
        FROM batch
        WHERE coalesce((
            -- After a failover, another row may have the version of one that was lost.
            SELECT last.version = batch.previous_version
                AND last.at = coalesce(previous_at, last.at)
            FROM commands AS last WHERE last.game_id = batch.game_id
            ORDER BY last.previous_version DESC LIMIT 1
        ), previous_version = 0)
        ORDER BY game_id  -- two replicas that insert in different orders deadlock
        ON CONFLICT DO NOTHING
        RETURNING game_id
    ), noted AS (
        INSERT INTO feed_pending (game_id, previous_version)
        SELECT game_id, previous_version FROM appended JOIN batch USING (game_id) WHERE enters_feed
    ), kept AS (
        INSERT INTO typed_texts (game_id, previous_version, player_id, text, at)
        SELECT game_id, previous_version, (actor ->> 'player')::uuid, typed_text, at
        FROM appended JOIN batch USING (game_id)
        -- With the lock, an erasure either comes first, or waits and then finds the text.
        WHERE typed_text IS NOT NULL
            AND EXISTS (SELECT FROM players WHERE id = (actor ->> 'player')::uuid FOR KEY SHARE)
    ), timed AS (
        -- A timer that rings early is only postponed, so most moves need not rewrite it.
        INSERT INTO timers (game_id, due_at)
        SELECT game_id, due_at - greatest(at - now(), '0')  -- in case the writer's time is ahead
        FROM appended JOIN batch USING (game_id) WHERE due_at IS NOT NULL
        ORDER BY game_id
        ON CONFLICT (game_id) DO UPDATE SET due_at = excluded.due_at
        WHERE excluded.due_at < timers.due_at
    )
    SELECT game_id FROM appended
"""

_READ = f"""
    SELECT tail.*
    FROM unnest($1::uuid[], $2::integer[]) AS known (id, version),
    LATERAL (
        SELECT {RECORD_COLUMNS} FROM commands
        WHERE game_id = known.id AND previous_version >= known.version
        ORDER BY previous_version  -- also keeps the planner on the index
    ) AS tail
    ORDER BY tail.previous_version
"""


class EventStore:
    def __init__(self, database: Database | Connection) -> None:
        self._database = database

    async def append(self, batch: Sequence[Append]) -> set[str]:
        """Commits each record that follows its stream's last, and returns those games' ids.

        A batch holds at most one record for a game.
        """
        rows = ((*astuple(item.record), *astuple(item)[1:]) for item in batch)
        columns = zip(*rows, strict=True)
        return {row["game_id"] for row in await self._database.fetch(_APPEND, *columns)}

    async def read(self, after: Mapping[str, int]) -> list[Record]:
        """Each game's records, in order, after the version given: 0, or the end of a command."""
        rows = await self._database.fetch(_READ, list(after), list(after.values()))
        return [Record(*row) for row in rows]
