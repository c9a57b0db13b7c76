"""Whole games, with their typed texts and materials, for statistics and verification."""

from collections import defaultdict
from collections.abc import Mapping

from infra.eventlog.event_store import COLUMNS_AFTER_ID, Record
from infra.postgres.database import Connection

_STREAMS = f"""
    SELECT stream.*
    FROM unnest($1::uuid[], $2::integer[]) AS wanted (id, through),
    LATERAL (
        SELECT game_id, {COLUMNS_AFTER_ID} FROM commands
        WHERE game_id = id AND previous_version < through
        ORDER BY previous_version  -- also keeps the planner on the index
    ) AS stream
"""
_TEXTS = "SELECT previous_version, text FROM typed_texts WHERE game_id = $1"
_MATERIAL = "SELECT content, owner_id IS NULL AND is_pinned FROM materials WHERE hash = $1"
# An upload has an owner. One that has lost its owner is kept only because a game has pinned it.
_SHIPPED = "SELECT content FROM materials WHERE hash = $1 AND owner_id IS NULL AND NOT is_pinned"


async def read_streams(
    connection: Connection, through: Mapping[str, int]
) -> dict[str, list[Record]]:
    """Each game's records, in order, up to the version given."""
    streams = defaultdict(list)
    for row in await connection.fetch(_STREAMS, list(through), list(through.values())):
        streams[row[0]].append(Record(*row))
    for records in streams.values():
        records.sort(key=lambda record: record.previous_version)
    return streams


async def typed_texts_in(connection: Connection, game_id: str) -> dict[int, str]:
    """By the version that their command follows."""
    return {row[0]: row[1] for row in await connection.fetch(_TEXTS, game_id)}


async def stored_material(connection: Connection, content_hash: str) -> tuple[bytes, bool] | None:
    """Its content, and whether that was blanked when its owner was erased."""
    row = await connection.fetchrow(_MATERIAL, content_hash)
    return (row[0], row[1]) if row else None


async def shipped_material(connection: Connection, content_hash: str) -> bytes | None:
    content: bytes | None = await connection.fetchval(_SHIPPED, content_hash)
    return content
