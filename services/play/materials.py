"""Finds the material that a game is to be played with, and what a game has pinned."""

import asyncio
import hashlib
from collections.abc import Mapping
from typing import Any, Protocol, runtime_checkable

from cachetools import TTLCache
from msgspec import json

from domain.actors import PlayerId
from domain.descriptor import Game
from domain.game import Options
from domain.registry import game_of
from domain.table.creation import Material
from domain.table.events import MaterialPin
from domain.table.state import Table
from infra.stores.materials import MaterialStore
from services.runtime.ids import is_id

CACHED_BYTES = 32 * 1024 * 1024
CACHED_SECONDS = 10  # how long a replica may still show what its owner has erased


@runtime_checkable
class HasExtras(Protocol):
    """A material with parts that no rule reads, such as pictures. Its hash leaves them out."""

    def as_played(self) -> object: ...


def encode_material(content: object) -> tuple[str, bytes]:
    """Its hash, and its stored form."""
    stored = json.encode(content)
    played = json.encode(content.as_played()) if isinstance(content, HasExtras) else stored
    return hashlib.sha256(played).hexdigest(), stored


class Materials:
    def __init__(self, store: MaterialStore) -> None:
        self._store = store
        self._shipped: dict[str, str] = {}  # hashes, by id
        self._shipped_contents: dict[str, object] = {}  # by hash
        self._loading: dict[str, asyncio.Task[Any]] = {}
        self._decoded: TTLCache[str, tuple[Any, int]] = TTLCache(
            CACHED_BYTES, CACHED_SECONDS, getsizeof=lambda sized: sized[1]
        )

    async def install(self, shipped: Mapping[str, object]) -> None:
        """Stores what ships, by id, so that games keep it when a later release changes it."""
        for material_id, content in shipped.items():
            content_hash, stored = encode_material(content)
            await self._store.store_shipped(content_hash, stored)
            self._shipped[material_id] = content_hash
            self._shipped_contents[content_hash] = content

    async def find(self, material_id: str, player: PlayerId, game: Game) -> Material | None:
        """For a new game: one of what ships, or of what that player has uploaded."""
        content_hash = self._shipped.get(material_id)
        if content_hash is None and is_id(material_id):
            entry = await self._store.entry(player, material_id)
            content_hash = entry.hash if entry else None
        if content_hash is None:
            return None
        content = await self.content(content_hash, game.material)
        pin = MaterialPin(material_id, content_hash)
        return Material(pin, content, is_private=material_id not in self._shipped)

    async def pin(self, material: Material) -> bool:
        """Keeps it for a game that is about to be opened. False if it has just been deleted."""
        return not material.is_private or await self._store.pin(material.pin.hash)

    async def of(self, pin: MaterialPin | None, options: Options) -> Material | None:
        """What has been pinned before, whatever has become of it since."""
        if pin is None:
            return None
        content = await self.content(pin.hash, game_of(options).material)
        return Material(pin, content, is_private=pin.id not in self._shipped)

    async def pinned_by(self, table: Table) -> Any:
        if table.material is None:
            return None
        return await self.content(table.material.hash, table.game.material)

    async def content(self, content_hash: str, form: type) -> Any:
        if content_hash in self._shipped_contents:
            return self._shipped_contents[content_hash]
        if sized := self._decoded.get(content_hash):
            return sized[0]
        # Many tables may share one material, and all ask for it when it leaves the cache.
        if content_hash not in self._loading:
            self._loading[content_hash] = asyncio.create_task(self._load(content_hash, form))
        return await asyncio.shield(self._loading[content_hash])

    async def _load(self, content_hash: str, form: type) -> Any:
        try:
            stored = await self._store.content(content_hash)
            decoded: Any = await asyncio.to_thread(json.decode, stored, type=form)
            self._decoded[content_hash] = (decoded, len(stored))
            return decoded
        finally:
            del self._loading[content_hash]
