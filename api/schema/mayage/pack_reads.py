"""The packs that one request reads. A page of games may name a hundred large ones."""

import asyncio

from msgspec import json

from domain.mayage.pack import Card, Pack
from domain.refusals import Refusal, RefusalCode
from domain.table.state import Table
from infra.errors import Unavailable
from services.packs.library import Listing, own_cards
from services.play.materials import Materials
from services.runtime.errors import Refused


class PackReads:
    """They take turns, so that only one pack is being decoded."""

    def __init__(self, materials: Materials, max_answer_bytes: int) -> None:
        self._materials = materials
        self._turn = asyncio.Lock()
        self._outage: Unavailable | None = None
        self._listed_bytes = 0
        self._max_listed_bytes = max_answer_bytes // 4  # decoded, cards take far more room

    async def pinned_by(self, table: Table) -> Pack:
        assert table.material is not None
        async with self._turn:
            return await self._read(table.material.hash)

    async def cards_of(self, listing: Listing) -> list[tuple[str, Card]]:
        async with self._turn:
            if self._listed_bytes > self._max_listed_bytes:  # a pack that is begun is listed whole
                raise Refused(_too_many_cards(self._max_listed_bytes))
            cards = own_cards(await self._read(listing.hash))
            self._listed_bytes += len(json.encode(cards))
            return cards

    async def _read(self, content_hash: str) -> Pack:
        if self._outage:  # or each read would wait for Postgres in its turn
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
        f"The limit is {limit:,} bytes of cards in one request."
        " Ask for one pack at a time, with `pack(key:)`.",
    )
