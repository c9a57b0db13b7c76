"""Content that games are played with, and each player's list of uploads (the table `shelf`)."""

from datetime import datetime

from msgspec import Struct

from infra.postgres.database import Database
from infra.stores.players import lock_player


class ShelfEntry(Struct, frozen=True):
    id: str
    hash: str
    summary: bytes  # JSON: enough to list it without reading its content
    updated_at: datetime


class ShelfIsFull(Exception):
    pass


class OverQuota(Exception):
    pass


_ENTRY = "id, hash, summary, updated_at"
_STORE = """
    INSERT INTO materials (hash, owner_id, content, bytes) VALUES ($1, $2, $3, $4)
    ON CONFLICT DO NOTHING
"""
# What an earlier release stored counts for its compressed size, which is known without reading it.
_BYTES = "coalesce(bytes, pg_column_size(content))"
_KEPT_BYTES = f"SELECT coalesce(sum({_BYTES}), 0) FROM materials WHERE owner_id = $1"
# With the lock, no game pins it once it has been counted as freed.
_FREED_BYTES = f"""
    SELECT {_BYTES} FROM materials
    WHERE hash = (SELECT hash FROM shelf WHERE id = $1) AND NOT is_pinned FOR UPDATE
"""
_SHELVE = f"""
    INSERT INTO shelf (id, owner_id, hash, summary) VALUES ($1, $2, $3, $4)
    ON CONFLICT (id) DO UPDATE SET hash = $3, summary = $4, updated_at = now()
    RETURNING {_ENTRY}
"""
_DISCARD_UNUSED = """
    DELETE FROM materials
    WHERE owner_id = $1 AND NOT is_pinned
        AND hash NOT IN (SELECT hash FROM shelf WHERE owner_id = $1)
"""
_DISOWN = """
    WITH unused AS (
        DELETE FROM materials
        WHERE hash = $1 AND NOT is_pinned AND NOT EXISTS (SELECT FROM shelf WHERE hash = $1)
    )
    UPDATE materials SET content = $2, bytes = $3, owner_id = NULL WHERE hash = $1 AND is_pinned
"""
# Every game that has not ended has a timer, and pinned its material in its first event.
_IN_PLAY = """
    SELECT game_id FROM timers JOIN commands USING (game_id)
    WHERE previous_version = 0
        AND events #>> '{0,material,hash}' IN (SELECT hash FROM materials WHERE owner_id = $1)
"""


class MaterialStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def store_shipped(self, content_hash: str, content: bytes) -> None:
        await self._database.fetch(_STORE, content_hash, None, content, len(content))

    async def content(self, content_hash: str) -> bytes:
        content: bytes | None = await self._database.fetch_value(
            "SELECT content FROM materials WHERE hash = $1", content_hash
        )
        if content is None:
            raise LookupError(f"no material has the hash {content_hash}")
        return content

    async def shelve(
        self,
        owner: str,
        entry_id: str,
        content_hash: str,
        content: bytes,
        summary: bytes,
        capacity: int,
        quota: int,
    ) -> ShelfEntry:
        """Adds or replaces an entry. The caller has checked that its id is the owner's.

        An owner who is past the quota may still make a change that takes no more room.
        """
        async with self._database.transaction() as transaction:
            # Two at once must not both find the last place free, nor discard each other's content.
            await lock_player(transaction, owner)
            others = await transaction.fetchval(
                "SELECT count(*) FROM shelf WHERE owner_id = $1 AND id <> $2", owner, entry_id
            )
            if others >= capacity:
                raise ShelfIsFull
            growth = len(content) - (await transaction.fetchval(_FREED_BYTES, entry_id) or 0)
            if growth > 0 and await transaction.fetchval(_KEPT_BYTES, owner) + growth > quota:
                raise OverQuota
            await transaction.execute(_STORE, content_hash, owner, content, len(content))
            (row,) = await transaction.fetch(_SHELVE, entry_id, owner, content_hash, summary)
            await transaction.execute(_DISCARD_UNUSED, owner)
        return ShelfEntry(*row)

    async def pin(self, content_hash: str) -> bool:
        """Keeps it for good. False if it has been discarded."""
        pinned = await self._database.fetch_value(
            "UPDATE materials SET is_pinned = true WHERE hash = $1 RETURNING true", content_hash
        )
        return bool(pinned)

    async def entries(self, owner: str) -> list[ShelfEntry]:
        rows = await self._database.fetch(
            f"SELECT {_ENTRY} FROM shelf WHERE owner_id = $1 ORDER BY updated_at DESC, id", owner
        )
        return [ShelfEntry(*row) for row in rows]

    async def entry(self, owner: str, entry_id: str) -> ShelfEntry | None:
        rows = await self._database.fetch(
            f"SELECT {_ENTRY} FROM shelf WHERE owner_id = $1 AND id = $2", owner, entry_id
        )
        return ShelfEntry(*rows[0]) if rows else None

    async def remove(self, owner: str, entry_id: str) -> bool:
        async with self._database.transaction() as transaction:
            await lock_player(transaction, owner)
            removed = await transaction.fetch(
                "DELETE FROM shelf WHERE owner_id = $1 AND id = $2 RETURNING id", owner, entry_id
            )
            await transaction.execute(_DISCARD_UNUSED, owner)
        return bool(removed)

    async def clear_shelf(self, owner: str) -> None:
        """One entry at a time, so that no statement runs for long."""
        for entry in await self.entries(owner):
            await self.remove(owner, entry.id)

    async def owned_by(self, owner: str) -> list[str]:
        """The hashes of what is on the shelf, and of what games have pinned."""
        rows = await self._database.fetch(
            "SELECT hash FROM materials WHERE owner_id = $1 ORDER BY hash", owner
        )
        return [content_hash for (content_hash,) in rows]

    async def owned_content(self, owner: str, content_hash: str) -> bytes | None:
        """None if it has been discarded or erased meanwhile."""
        content: bytes | None = await self._database.fetch_value(
            "SELECT content FROM materials WHERE hash = $2 AND owner_id = $1", owner, content_hash
        )
        return content

    async def disown(self, content_hash: str, blanked: bytes) -> None:
        """Leaves its games the blanked form, or deletes it if it has none."""
        await self._database.fetch(_DISOWN, content_hash, blanked, len(blanked))

    async def games_in_play(self, owner: str) -> list[str]:
        """Those on the owner's materials that may not have ended, even if the owner has left."""
        return [game_id for (game_id,) in await self._database.fetch(_IN_PLAY, owner)]
