"""Whether a database can take a restore without losing anything."""

from infra.backup import catalog
from infra.backup.manifest import BackupError, Name
from infra.postgres.database import Connection
from infra.stores import replicas

# The rows that a server writes before anybody has come. Any other row of ours is a player's.
_WRITTEN_AT_START = {
    Name(None, "checkpoints"): "true",
    Name(None, "heartbeat"): "true",
    Name(None, "installation"): "true",
    Name(None, "materials"): "owner_id IS NULL",
    Name(None, "migrations"): "true",
    Name(None, "outages"): "true",
    Name(None, "players"): "is_bot",
    Name(None, "pseudonym_key"): "true",
    Name(None, "public_fields"): "true",
    Name(None, "replicas"): "true",
    Name(None, "tablee_inventory"): "true",
}

ADVICE = "set DATABASE_URL to a new database, or TABLEE_DATA_DIR to a new folder"


async def require_vacant(transaction: Connection) -> None:
    """Tablée has not set the database up, or nobody has used it and no server is running."""
    tables = await catalog.tables(transaction)
    for table in tables:
        is_no_loss = _WRITTEN_AT_START.get(table, "false")
        if await transaction.fetchval(
            f"SELECT EXISTS (SELECT FROM {table.sql} WHERE ({is_no_loss}) IS NOT TRUE)"
        ):
            raise BackupError(f"The database already holds data (in {table}): {ADVICE}.")
    # A replica would go on with the keys and checkpoints that it read before the restore.
    if Name(None, "replicas") in tables and await replicas.count_running(transaction):
        raise BackupError(
            "A server is running on the database: stop it, then restore."
            f" One that was killed counts for {replicas.SILENCE.seconds} seconds more."
        )
