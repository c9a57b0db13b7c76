"""The operator's invitations to register, by their hashes. `CredentialStore.add` uses one up."""

from datetime import datetime

from infra.postgres.database import Database

_ADD = """
    WITH expired AS (DELETE FROM account_invitations WHERE expires_at <= now())
    INSERT INTO account_invitations (hash, expires_at) SELECT unnest($1::bytea[]), $2
"""
_IS_VALID = "SELECT FROM account_invitations WHERE hash = $1 AND expires_at > now()"
_COUNT = "SELECT count(*) FROM account_invitations WHERE expires_at > now()"
_REVOKE = "DELETE FROM account_invitations WHERE expires_at > now() RETURNING true"


class AccountInvitationStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def add(self, hashes: list[bytes], expires_at: datetime) -> None:
        await self._database.fetch(_ADD, hashes, expires_at)

    async def is_valid(self, invitation_hash: bytes) -> bool:
        return bool(await self._database.fetch(_IS_VALID, invitation_hash))

    async def count(self) -> int:
        count: int = await self._database.fetch_value(_COUNT)
        return count

    async def revoke_all(self) -> int:
        return len(await self._database.fetch(_REVOKE))
