"""The packs that a player can play with: those that ship, and their own."""

import asyncio
import base64
import binascii
import secrets
from datetime import datetime
from typing import Self

from msgspec import Struct, json
from msgspec.structs import replace

from domain.actors import PlayerId
from domain.mayage.pack import UMBRELLA, WORLD_KEYS, Card, Pack
from domain.names import is_name
from domain.refusals import Refusal, RefusalCode
from infra.stores.materials import MaterialStore, ShelfEntry, ShelfIsFull
from services.packs.assembly import Assembled, assemble, is_own
from services.packs.parser import parse
from services.packs.quota import PackQuota
from services.packs.sheets import Layout, Remark
from services.packs.shipped import PACK_NAMES, shipped_pack
from services.play.materials import encode_material
from services.runtime.backlog import Backlog
from services.runtime.errors import Refused
from services.runtime.ids import id_from, is_id

MAX_PACKS = 50
MAX_NAME_LENGTH = 80
PARSERS = 1  # each takes a core, and the games need the others
MAX_WAITING = 32  # sheets, each of which is held in memory

NO_SUCH_PACK = Refusal(
    RefusalCode.NOT_FOUND, "NO_SUCH_PACK", "You have no such pack. List yours with `packs`."
)
_SHELF_IS_FULL = Refusal(
    RefusalCode.LIMIT_REACHED,
    "TOO_MANY_PACKS",
    f"You have {MAX_PACKS} packs. Delete or replace one.",
    limit=MAX_PACKS,
)


class DeckSummary(Struct, frozen=True):
    key: str
    name: str | None
    cards: int
    judgeable: int
    own: int


class Summary(Struct, frozen=True):
    name: str
    language: str
    decks: tuple[DeckSummary, ...]

    @classmethod
    def of(cls, pack: Pack) -> Self:
        decks = (
            DeckSummary(
                key=key,
                name=None if key == UMBRELLA else pack.world(key).name,
                cards=len(pack.deck(key)),
                judgeable=sum(not card.needs_game_master for card in pack.deck(key)),
                own=sum(map(is_own, pack.deck(key))),
            )
            for key in (*WORLD_KEYS, UMBRELLA)
        )
        return cls(pack.name, pack.language, tuple(decks))


class Listing(Struct, frozen=True):
    key: str
    hash: str
    summary: Summary
    updated_at: datetime | None = None  # None for a pack that ships
    warnings: tuple[Remark, ...] = ()  # about its sheet, when it has just been read

    @classmethod
    def of(cls, entry: ShelfEntry) -> Self:
        return cls(entry.id, entry.hash, json.decode(entry.summary, type=Summary), entry.updated_at)


class Upload(Struct, frozen=True):
    file_base64: str
    name: str
    language: str | None = None
    only_my_cards: bool = False
    layout: Layout | None = None


class Problems(Struct, frozen=True):
    problems: tuple[Remark, ...]
    warnings: tuple[Remark, ...]


class Packs:
    def __init__(self, store: MaterialStore, quota: PackQuota) -> None:
        self._store = store
        self._quota = quota
        self._parsers = asyncio.Semaphore(PARSERS)
        self._backlog = Backlog(MAX_WAITING)
        self._shipped = {
            pack.id: Listing(pack.id, encode_material(pack)[0], Summary.of(pack))
            for pack in map(shipped_pack, PACK_NAMES)
        }

    async def listings(self, player: PlayerId | None) -> list[Listing]:
        own = await self._store.entries(player) if player else []
        return [*self._shipped.values(), *map(Listing.of, own)]

    async def listing(self, player: PlayerId | None, key: str) -> Listing | None:
        return self._shipped.get(key) or await self._own(player, key)

    async def preview(self, upload: Upload, key: str = "") -> Assembled | Problems | Refusal:
        if refusal := _check(upload):
            return refusal
        with self._backlog.slot():
            async with self._parsers:
                return await _read(upload, key)

    async def add(
        self, player: PlayerId, address: str, upload: Upload
    ) -> Listing | Problems | Refusal:
        return await self._shelve(player, address, id_from(secrets.token_bytes()), upload)

    async def replace(
        self, player: PlayerId, address: str, key: str, upload: Upload
    ) -> Listing | Problems | Refusal:
        if await self._own(player, key) is None:
            return NO_SUCH_PACK
        return await self._shelve(player, address, key, upload)

    async def delete(self, player: PlayerId, key: str) -> Refusal | None:
        return None if is_id(key) and await self._store.remove(player, key) else NO_SUCH_PACK

    async def _own(self, player: PlayerId | None, key: str) -> Listing | None:
        entry = await self._store.entry(player, key) if player and is_id(key) else None
        return Listing.of(entry) if entry else None

    async def _shelve(
        self, player: PlayerId, address: str, key: str, upload: Upload
    ) -> Listing | Problems | Refusal:
        read = await self.preview(upload, key)
        if not isinstance(read, Assembled):
            return read
        pack = replace(read.pack, salt=secrets.token_hex(16))
        summary = json.encode(Summary.of(pack))
        content_hash, content = encode_material(pack)
        quota = self._quota.bytes_per_player
        async with self._quota.storing(player, address, len(content)):
            try:
                entry = await self._store.shelve(
                    player, key, content_hash, content, summary, MAX_PACKS, quota
                )
            except ShelfIsFull:
                raise Refused(_SHELF_IS_FULL) from None
        return replace(Listing.of(entry), warnings=read.warnings)


def own_cards(pack: Pack) -> list[tuple[str, Card]]:
    """Each with its deck. The shipped cards are left out, as their answers are secret."""
    return [
        (key, card)
        for key in (*WORLD_KEYS, UMBRELLA)
        for card in pack.deck(key)
        if isinstance(card, Card) and is_own(card)
    ]


def check_language(language: str | None) -> Refusal | None:
    if language is not None and language not in PACK_NAMES:
        return Refusal.invalid("NO_SUCH_LANGUAGE", f"Set language to {' or '.join(PACK_NAMES)}.")
    return None


def _check(upload: Upload) -> Refusal | None:
    name = " ".join(upload.name.split())
    if not is_name(name, MAX_NAME_LENGTH):
        return Refusal.invalid(
            "INVALID_PACK_NAME",
            f"Give the pack a name of 1 to {MAX_NAME_LENGTH} printable characters.",
            limit=MAX_NAME_LENGTH,
        )
    return check_language(upload.language)


async def _read(upload: Upload, key: str) -> Assembled | Problems | Refusal:
    try:
        data = base64.b64decode("".join(upload.file_base64.split()), validate=True)
    except (binascii.Error, ValueError):
        return Refusal.invalid("INVALID_BASE64", "Give the file's bytes in base64.")
    sheet = await parse(data, upload.layout)
    if sheet.problems:
        return Problems(sheet.problems, sheet.warnings)
    return await asyncio.to_thread(
        assemble,
        sheet,
        pack_id=key,
        name=" ".join(upload.name.split()),
        language=upload.language,
        only_my_cards=upload.only_my_cards,
    )
