"""Content that games are played with, and each player's list of uploads (the table `shelf`)."""

from collections.abc import Collection
from datetime import datetime

from msgspec import Struct

from infra.postgres.database import Connection, Database
from infra.stores.players import lock_player


class ShelfEntry(Struct, frozen=True):
    id: str
    hash: str
    summary: bytes  # JSON: enough to list it without reading its content
    updated_at: datetime
    link_code: str | None


class NewEntry(Struct, frozen=True):
    id: str
    hash: str
    content: bytes
    summary: bytes
    picture_ids: Collection[str]


class EntryHasChanged(Exception):
    pass


class PictureIsGone(Exception):
    pass


class ShelfIsFull(Exception):
    pass


class OverQuota(Exception):
    pass


_ENTRY = "id, hash, summary, updated_at, (SELECT code FROM shelf_links WHERE entry_id = id)"
_STORE = """
    INSERT INTO materials (hash, owner_id, content, bytes) VALUES ($1, $2, $3, $4)
    ON CONFLICT DO NOTHING
"""
# What an earlier release stored counts for its compressed size, which is known without reading it.
_BYTES = "coalesce(bytes, pg_column_size(content))"
_KEPT_BYTES = f"""
    SELECT (SELECT coalesce(sum({_BYTES}), 0) FROM materials WHERE owner_id = $1)
        + (SELECT coalesce(sum(octet_length(content)), 0) FROM pictures WHERE owner_id = $1)
"""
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
_HOLD_PICTURES = """
    INSERT INTO material_pictures (hash, picture_id)
    SELECT $2, id FROM pictures WHERE owner_id = $1 AND id = ANY($3::text[]::uuid[])
    RETURNING picture_id
"""
_PICTURES_OF_ENTRY = """
    SELECT picture_id FROM material_pictures JOIN shelf USING (hash)
    WHERE shelf.owner_id = $1 AND shelf.id = $2
"""
# An editor that is still open may want those of the old version back.
_RENEW_PICTURES = f"UPDATE pictures SET used_at = now() WHERE id IN ({_PICTURES_OF_ENTRY})"
IS_UNHELD = "NOT EXISTS (SELECT FROM material_pictures WHERE picture_id = pictures.id)"
DISCARD_PICTURES = f"DELETE FROM pictures WHERE id = ANY($1::text[]::uuid[]) AND {IS_UNHELD}"
_LINK = """
    INSERT INTO shelf_links (entry_id, code) SELECT id, $2 FROM shelf WHERE id = $1 FOR KEY SHARE
    ON CONFLICT DO NOTHING
"""
# What a banned player wrote is no longer handed round.
_LINKED_ENTRY = f"""
    SELECT {_ENTRY} FROM shelf
    WHERE id = (SELECT entry_id FROM shelf_links WHERE code = $1)
        AND EXISTS (SELECT FROM players WHERE players.id = owner_id AND banned_at IS NULL)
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


async def kept_bytes(transaction: Connection, owner: str) -> int:
    """What counts against their quota: their materials and their pictures."""
    total: int = await transaction.fetchval(_KEPT_BYTES, owner)
    return total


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
        self, owner: str, entry: NewEntry, *, over: str | None, capacity: int, quota: int
    ) -> ShelfEntry:
        """Adds an entry, or replaces the owner's entry whose hash is `over`.

        An owner who is past the quota may still make a change that takes no more room.
        """
        async with self._database.transaction() as transaction:
            # Two at once must not both find the last place free, nor discard each other's content.
            await lock_player(transaction, owner)
            if await transaction.fetchval("SELECT hash FROM shelf WHERE id = $1", entry.id) != over:
                raise EntryHasChanged
            others = await transaction.fetchval(
                "SELECT count(*) FROM shelf WHERE owner_id = $1 AND id <> $2", owner, entry.id
            )
            if others >= capacity:
                raise ShelfIsFull
            size = len(entry.content)
            growth = size - (await transaction.fetchval(_FREED_BYTES, entry.id) or 0)
            if growth > 0 and await kept_bytes(transaction, owner) + growth > quota:
                raise OverQuota
            await transaction.execute(_STORE, entry.hash, owner, entry.content, size)
            pictures = list(entry.picture_ids)
            held = await transaction.fetch(_HOLD_PICTURES, owner, entry.hash, pictures)
            if len(held) < len(pictures):
                raise PictureIsGone
            await transaction.execute(_RENEW_PICTURES, owner, entry.id)
            (row,) = await transaction.fetch(_SHELVE, entry.id, owner, entry.hash, entry.summary)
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

    async def link(self, entry_id: str, code: str) -> None:
        """An entry that has a code keeps it."""
        await self._database.fetch(_LINK, entry_id, code)

    async def unlink(self, entry_id: str) -> None:
        await self._database.fetch("DELETE FROM shelf_links WHERE entry_id = $1", entry_id)

    async def linked_entry(self, code: str) -> ShelfEntry | None:
        rows = await self._database.fetch(_LINKED_ENTRY, code)
        return ShelfEntry(*rows[0]) if rows else None

    async def remove(self, owner: str, entry_id: str) -> bool:
        """Its pictures go with it, unless another material holds them."""
        async with self._database.transaction() as transaction:
            await lock_player(transaction, owner)
            pictures = await transaction.fetch(_PICTURES_OF_ENTRY, owner, entry_id)
            removed = await transaction.fetch(
                "DELETE FROM shelf WHERE owner_id = $1 AND id = $2 RETURNING id", owner, entry_id
            )
            await transaction.execute(_DISCARD_UNUSED, owner)
            await transaction.execute(DISCARD_PICTURES, [it for (it,) in pictures])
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
