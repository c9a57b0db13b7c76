"""Entries of the feed that a projection has skipped, as only a later release can read them."""

from collections.abc import Collection

from infra.postgres.database import Connection

_TAKE = """
    WITH taken AS (DELETE FROM deferred_entries WHERE projection = $1 RETURNING position)
    SELECT position, (
        SELECT events FROM commands WHERE game_id = feed.game_id AND previous_version = 0
    )
    FROM (
        -- One beyond the checkpoint is left from before the projection was started afresh.
        SELECT position FROM taken WHERE position <= $2
        UNION ALL SELECT position FROM feed WHERE is_newer AND position > $2 AND position <= $3
    ) AS in_doubt JOIN feed USING (position)
    ORDER BY position
"""


async def take_in_doubt(
    transaction: Connection, projection: str, after: int, through: int
) -> dict[int, bytes]:
    """The deferred entries, which it removes, and newer games' entries between two positions.

    Each comes with the events of its game's first command, which say what the game needs.
    """
    return {row[0]: row[1] for row in await transaction.fetch(_TAKE, projection, after, through)}


async def add(transaction: Connection, projection: str, positions: Collection[int]) -> None:
    await transaction.execute(
        "INSERT INTO deferred_entries SELECT $1, unnest($2::bigint[])", projection, positions
    )


async def clear(transaction: Connection, projection: str) -> None:
    await transaction.execute("DELETE FROM deferred_entries WHERE projection = $1", projection)
