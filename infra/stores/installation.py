"""What all replicas of one installation share."""

from infra.postgres.database import Database


async def installation_key(database: Database) -> bytes:
    key: bytes = await database.fetch_value("SELECT key FROM installation")
    return key
