"""A link with which a colleague copies a pack."""

import asyncio
import re
import secrets

from msgspec.structs import replace

from domain.actors import PlayerId
from domain.mayage.pack import Pack
from domain.refusals import Refusal, RefusalCode
from infra.stores.materials import MaterialStore
from services.packs.assembly import picture_ids
from services.packs.listings import Listing
from services.packs.pictures.keeping import Pictures
from services.packs.rate_limits import WRONG_LINKS
from services.packs.shelf import PACK_CHANGED, Shelf
from services.runtime.concurrency import ConcurrencyLimit
from services.runtime.errors import Refused
from services.runtime.rate_limits import Caller, RateLimiter

CODE_BYTES = 16
COPIES_AT_ONCE, COPIES_PER_ADDRESS = 2, 1  # each holds its pack's pictures in memory
_CODE = re.compile("[A-Za-z0-9_-]{22}")

_NO_SUCH_LINK = Refusal(
    RefusalCode.NOT_FOUND,
    "NO_SUCH_PACK_LINK",
    "That link is mistyped, or its owner has withdrawn it. Ask for a new one.",
)


class PackLinks:
    def __init__(
        self, store: MaterialStore, shelf: Shelf, pictures: Pictures, limiter: RateLimiter
    ) -> None:
        self._store = store
        self._shelf = shelf
        self._pictures = pictures
        self._limiter = limiter
        self._copies = ConcurrencyLimit(COPIES_AT_ONCE, COPIES_PER_ADDRESS)

    async def share(self, owner: PlayerId, key: str) -> Listing:
        """A pack that has a link keeps it."""
        await self._shelf.require(owner, key)
        await self._store.link(key, secrets.token_urlsafe(CODE_BYTES))
        return await self._shelf.require(owner, key)

    async def unshare(self, owner: PlayerId, key: str) -> Listing:
        listing = await self._shelf.require(owner, key)
        await self._store.unlink(key)
        return replace(listing, share_code=None)

    async def opened_by(self, code: str, caller: Caller) -> Listing:
        await self._limiter.spend(WRONG_LINKS, caller)
        entry = await self._store.linked_entry(code) if _CODE.fullmatch(code) else None
        if entry is None:
            raise Refused(_NO_SUCH_LINK)
        await self._limiter.refund(WRONG_LINKS, caller)
        return Listing.of(entry)

    async def copy(
        self, owner: PlayerId, address: str, code: str, command_id: str | None
    ) -> Listing:
        """The copy has pictures of its own, so nothing that befalls the original touches it."""
        key = self._shelf.new_key(owner, f"copy of {code}", command_id)

        async def attempt() -> Listing:
            if made := await self._shelf.find(owner, key):
                return made
            original = await self.opened_by(code, Caller(owner, address))
            async with self._copies.taken_by(address):
                return await self._copy(owner, address, await self._shelf.pack(original), key)

        return await self._shelf.changing(key, attempt)

    async def _copy(self, owner: PlayerId, address: str, pack: Pack, key: str) -> Listing:
        files = await self._pictures.files(await asyncio.to_thread(picture_ids, pack))
        if files is None:
            raise Refused(PACK_CHANGED)
        async with self._pictures.adding(owner, address, files.values()) as ids:
            own_ids = {theirs: ids[file.digest] for theirs, file in files.items()}
            copy = await asyncio.to_thread(pack.with_cards, lambda it: it.with_picture_ids(own_ids))
            return await self._shelf.put(owner, address, replace(copy, id=key), over=None)
