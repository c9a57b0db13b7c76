"""How far into the feed each projection has read. Saved in the transaction of its writes."""

from infra.postgres.database import Connection, Database

_LAGS = """
    SELECT projection, (SELECT coalesce(max(position), 0) FROM feed) - position
        + (SELECT count(*) FROM feed_pending)
    FROM checkpoints
"""


async def create(transaction: Connection, projection: str) -> bool:
    """False if it was there already."""
    created = await transaction.fetchval(
        "INSERT INTO checkpoints (projection) VALUES ($1) ON CONFLICT DO NOTHING RETURNING true",
        projection,
    )
    return bool(created)


async def delete(transaction: Connection, projection: str) -> None:
    await transaction.execute("DELETE FROM checkpoints WHERE projection = $1", projection)


async def names(connection: Connection) -> set[str]:
    return {name for (name,) in await connection.fetch("SELECT projection FROM checkpoints")}


async def lock(transaction: Connection, projection: str) -> int:
    """Keeps two replicas from folding the same entries."""
    position: int | None = await transaction.fetchval(
        "SELECT position FROM checkpoints WHERE projection = $1 FOR UPDATE", projection
    )
    if position is None:
        raise LookupError(f"{projection} has no checkpoint")
    return position


async def read(connection: Connection, projection: str) -> int:
    position: int = await connection.fetchval(
        "SELECT position FROM checkpoints WHERE projection = $1", projection
    )
    return position


async def lags(database: Database) -> dict[str, int]:
    """How many entries each projection has yet to fold."""
    return {row[0]: row[1] for row in await database.fetch(_LAGS)}


async def save(transaction: Connection, projection: str, position: int) -> None:
    await transaction.execute(
        "UPDATE checkpoints SET position = $2, failure = NULL WHERE projection = $1",
        projection,
        position,
    )


async def note_failure(connection: Connection, projection: str, failure: str) -> None:
    await connection.execute(
        "UPDATE checkpoints SET failure = $2 WHERE projection = $1", projection, failure
    )
