"""A player's own packs, as they are stored."""

import asyncio
import hmac
import secrets
from collections.abc import Awaitable, Callable
from weakref import WeakValueDictionary

from msgspec import json
from msgspec.structs import replace

from domain.actors import PlayerId
from domain.mayage.pack import Pack
from domain.refusals import Refusal, RefusalCode
from infra.stores.materials import (
    EntryHasChanged,
    MaterialStore,
    NewEntry,
    PictureIsGone,
    ShelfIsFull,
)
from services.packs.assembly import picture_ids
from services.packs.listings import Listing, Summary
from services.packs.quota import PackQuota
from services.play.materials import encode_material
from services.runtime.errors import Refused
from services.runtime.ids import id_from, is_id
from services.streams.receipts import check_command_id

MAX_PACKS = 50
ATTEMPTS = 3

NO_SUCH_PACK = Refusal(
    RefusalCode.NOT_FOUND, "NO_SUCH_PACK", "You have no such pack. List yours with `packs`."
)
PACK_CHANGED = Refusal.wrong_phase(
    "PACK_CHANGED", "The pack has changed meanwhile. Read it again, or save without basedOn."
)
_OVERTAKEN = replace(PACK_CHANGED, message="The pack has just been changed. Try again.")
_SHELF_IS_FULL = Refusal(
    RefusalCode.LIMIT_REACHED,
    "TOO_MANY_PACKS",
    f"You have {MAX_PACKS} packs. Delete or replace one.",
    limit=MAX_PACKS,
)


class Shelf:
    def __init__(self, store: MaterialStore, quota: PackQuota, installation_key: bytes) -> None:
        self._store = store
        self._quota = quota
        self._installation_key = installation_key
        self._turns: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def changing(self, key: str, change: Callable[[], Awaitable[Listing]]) -> Listing:
        """Changes to a pack take turns here. One that another replica overtakes starts again."""
        async with self._turns.setdefault(key, asyncio.Lock()):
            for _ in range(ATTEMPTS - 1):
                try:
                    return await change()
                except Refused as refused:
                    if refused.refusal != _OVERTAKEN:
                        raise
            return await change()

    def new_key(self, owner: PlayerId, purpose: str, command_id: str | None) -> str:
        """The same for a retry, which so finds the pack that it has already made."""
        if refusal := check_command_id(command_id):
            raise Refused(refusal)
        request = f"pack:{owner}:{purpose}:{command_id or secrets.token_hex()}"
        return id_from(hmac.digest(self._installation_key, request.encode(), "sha256"))

    async def listings(self, owner: PlayerId) -> list[Listing]:
        return [Listing.of(entry) for entry in await self._store.entries(owner)]

    async def find(self, owner: PlayerId, key: str) -> Listing | None:
        entry = await self._store.entry(owner, key) if is_id(key) else None
        return Listing.of(entry) if entry else None

    async def require(self, owner: PlayerId, key: str) -> Listing:
        if listing := await self.find(owner, key):
            return listing
        raise Refused(NO_SUCH_PACK)

    async def pack(self, listing: Listing) -> Pack:
        try:
            stored = await self._store.content(listing.hash)
        except LookupError:
            raise Refused(_OVERTAKEN) from None
        return await asyncio.to_thread(json.decode, stored, type=Pack)

    async def put(self, owner: PlayerId, address: str, pack: Pack, over: Listing | None) -> Listing:
        """Is refused unless `over` is what the pack's key still holds."""
        entry = await asyncio.to_thread(_entry, pack)
        async with self._quota.storing(owner, address, len(entry.content)):
            try:
                stored = await self._store.shelve(
                    owner,
                    entry,
                    over=over.hash if over else None,
                    capacity=MAX_PACKS,
                    quota=self._quota.bytes_per_player,
                )
            except ShelfIsFull:
                raise Refused(_SHELF_IS_FULL) from None
            except (EntryHasChanged, PictureIsGone):
                raise Refused(_OVERTAKEN) from None
        return Listing.of(stored)

    async def delete(self, owner: PlayerId, key: str) -> Refusal | None:
        return None if is_id(key) and await self._store.remove(owner, key) else NO_SUCH_PACK


def _entry(pack: Pack) -> NewEntry:
    content_hash, content = encode_material(replace(pack, salt=secrets.token_hex(16)))
    summary = json.encode(Summary.of(pack))
    return NewEntry(pack.id, content_hash, content, summary, picture_ids(pack))
