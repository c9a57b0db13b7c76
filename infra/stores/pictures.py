"""Each player's pictures. `MaterialStore` records which of them a material holds."""

from collections.abc import Collection, Sequence
from datetime import datetime
from typing import Any

from infra.postgres.database import Database
from infra.stores.materials import DISCARD_PICTURES, IS_UNHELD, OverQuota, kept_bytes
from infra.stores.picture_files import PictureFile
from infra.stores.players import lock_player

PER_STATEMENT = 100  # pictures deleted, so that no statement runs for long
ADDING_SECONDS = 30


_ADD = """
    INSERT INTO pictures (owner_id, digest, media_type, content) VALUES ($1, $2, $3, $4)
    ON CONFLICT (owner_id, digest) DO UPDATE SET used_at = now() RETURNING id
"""
_RENEW_DIGESTS = """
    UPDATE pictures SET used_at = now() WHERE owner_id = $1 AND digest = ANY($2::text[])
    RETURNING digest, id
"""
_RENEW = """
    UPDATE pictures SET used_at = now() WHERE owner_id = $1 AND id = ANY($2::text[]::uuid[])
    RETURNING id, octet_length(content)
"""
# It waits for no row, so it cannot deadlock with a player who is renewing several.
_EXPIRE = f"""
    DELETE FROM pictures WHERE id IN (
        SELECT id FROM pictures WHERE used_at < $1 AND {IS_UNHELD}
        LIMIT {PER_STATEMENT} FOR UPDATE SKIP LOCKED
    ) RETURNING id
"""
_ERASE = f"""
    DELETE FROM pictures
    WHERE id IN (SELECT id FROM pictures WHERE owner_id = $1 LIMIT {PER_STATEMENT}) RETURNING id
"""


class PictureStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def add(self, owner: str, files: Sequence[PictureFile], quota: int) -> dict[str, str]:
        """Their ids, by digest. Adds all or none."""
        async with self._database.transaction(ADDING_SECONDS) as transaction:
            await lock_player(transaction, owner)
            if await kept_bytes(transaction, owner) + sum(len(it.content) for it in files) > quota:
                raise OverQuota
            return {
                it.digest: await transaction.fetchval(
                    _ADD, owner, it.digest, it.media_type, it.content
                )
                for it in files
            }

    async def renew_digests(self, owner: str, digests: Collection[str]) -> dict[str, str]:
        """The ids of those that the owner already has, by digest. They are used as of now."""
        return dict(await self._renew(_RENEW_DIGESTS, owner, digests))

    async def renew(self, owner: str, ids: Collection[str]) -> dict[str, int]:
        """The sizes of those that the owner has, by id. They are used as of now."""
        return dict(await self._renew(_RENEW, owner, ids))

    async def _renew(self, statement: str, owner: str, names: Collection[str]) -> list[Any]:
        if not names:
            return []
        async with self._database.transaction() as transaction:
            await lock_player(transaction, owner)  # or two could lock the rows in opposite orders
            return await transaction.fetch(statement, owner, list(names))

    async def file(self, picture_id: str) -> PictureFile | None:
        rows = await self._database.fetch(
            "SELECT digest, media_type, content FROM pictures WHERE id = $1", picture_id
        )
        return PictureFile(*rows[0]) if rows else None

    async def owned_by(self, owner: str) -> list[str]:
        rows = await self._database.fetch(
            "SELECT id FROM pictures WHERE owner_id = $1 ORDER BY id", owner
        )
        return [picture_id for (picture_id,) in rows]

    async def discard(self, ids: Collection[str]) -> None:
        """Spares those that a material holds."""
        await self._database.fetch(DISCARD_PICTURES, list(ids))

    async def expire(self, unused_since: datetime) -> None:
        while len(await self._database.fetch(_EXPIRE, unused_since)) == PER_STATEMENT:
            pass

    async def erase(self, owner: str) -> None:
        while len(await self._database.fetch(_ERASE, owner)) == PER_STATEMENT:
            pass
