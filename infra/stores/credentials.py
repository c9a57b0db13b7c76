"""Logins, with the hashes of their passwords and recovery codes."""

from msgspec import Struct

from infra.postgres.database import Database


class Credentials(Struct, frozen=True):
    player_id: str
    login: str
    password_hash: str
    recovery_hash: bytes


_ADD = """
    WITH invitation AS (
        SELECT FROM account_invitations WHERE hash = $5 FOR UPDATE
    ), added AS (
        INSERT INTO credentials (player_id, login, password_hash, recovery_hash)
        SELECT id, $2, $3, $4 FROM players
        WHERE id = $1 AND ($5 IS NULL OR EXISTS (SELECT FROM invitation))
        ON CONFLICT DO NOTHING RETURNING true
    ), used AS (
        DELETE FROM account_invitations WHERE hash = $5 AND EXISTS (SELECT FROM added)
    )
    SELECT * FROM added
"""
_OF_LOGIN = """
    SELECT player_id, login, password_hash, recovery_hash FROM credentials WHERE login = $1
"""
_REPLACE = """
    UPDATE credentials SET password_hash = $3, recovery_hash = $4
    WHERE player_id = $1 AND recovery_hash = $2 RETURNING true
"""


class CredentialStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def add(self, new: Credentials, invitation_hash: bytes | None = None) -> bool:
        """Uses up the invitation. False if it is gone, the login taken, or the player has one."""
        added = await self._database.fetch_value(
            _ADD, new.player_id, new.login, new.password_hash, new.recovery_hash, invitation_hash
        )
        return bool(added)

    async def of_login(self, login: str) -> Credentials | None:
        rows = await self._database.fetch(_OF_LOGIN, login)
        return Credentials(*rows[0]) if rows else None

    async def replace(self, old: Credentials, password_hash: str, recovery_hash: bytes) -> bool:
        """False if they have changed since `old` was read, so a recovery code works only once."""
        replaced = await self._database.fetch_value(
            _REPLACE, old.player_id, old.recovery_hash, password_hash, recovery_hash
        )
        return bool(replaced)
