"""The packs that one request reads. A page of games may name a hundred large ones."""

import asyncio

from msgspec import json

from domain.mayage.pack import Card, Pack
from domain.refusals import Refusal, RefusalCode
from domain.table.state import Table
from infra.errors import Unavailable
from services.packs.assembly import own_cards
from services.packs.blanking import BLANK, without_own_words
from services.packs.drafts.opening import draft_json
from services.packs.listings import Listing
from services.runtime.errors import Refused
from services.wiring import Services


class PackReads:
    """Reads one pack at a time, which bounds the memory that decoding takes."""

    def __init__(self, services: Services) -> None:
        self._materials = services.play.materials
        self._lock = asyncio.Lock()
        self._outage: Unavailable | None = None
        self._blanked: dict[str, Pack] = {}
        self._listed_bytes = 0
        # Decoded cards take far more memory than their JSON.
        self._max_listed_bytes = services.runtime.settings.max_answer_bytes // 4

    async def pinned_by(self, table: Table) -> Pack:
        assert table.material is not None
        async with self._lock:
            if table.material.id == BLANK:
                return await self._read_blanked(table.material.hash)
            return await self._read(table.material.hash)

    async def cards_of(self, listing: Listing) -> list[tuple[str, Card]]:
        async with self._lock:
            cards = own_cards(await self._to_list(listing))
            self._listed_bytes += len(json.encode(cards))
            return cards

    async def draft_of(self, listing: Listing) -> str:
        async with self._lock:
            draft = await asyncio.to_thread(draft_json, await self._to_list(listing))
            self._listed_bytes += len(draft)
            return draft

    async def listed(self, listing: Listing) -> Pack:
        async with self._lock:
            return await self._read(listing.hash)

    async def _to_list(self, listing: Listing) -> Pack:
        if self._listed_bytes > self._max_listed_bytes:  # a pack that is begun is listed whole
            raise Refused(_too_many_cards(self._max_listed_bytes))
        return await self._read(listing.hash)

    async def _read_blanked(self, content_hash: str) -> Pack:
        """For a moderator. The last is kept, as a replay asks for it at every card."""
        if content_hash not in self._blanked:
            pack = await self._read(content_hash)
            self._blanked = {content_hash: await asyncio.to_thread(without_own_words, pack)}
        return self._blanked[content_hash]

    async def _read(self, content_hash: str) -> Pack:
        if self._outage:  # or each queued read would wait out its own timeout
            raise Unavailable(*self._outage.args)
        try:
            pack: Pack = await self._materials.content(content_hash, Pack)
        except Unavailable as outage:
            self._outage = outage
            raise
        return pack


def _too_many_cards(limit: int) -> Refusal:
    return Refusal(
        RefusalCode.LIMIT_REACHED,
        "TOO_MANY_CARDS_ASKED",
        f"The limit is {limit:,} bytes of cards in one request."
        " Ask for one pack at a time, with `pack(key:)`.",
    )
