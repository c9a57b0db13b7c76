"""What is listed of a pack, without reading its cards."""

from datetime import datetime
from typing import Self

from msgspec import Struct, json

from domain.mayage.pack import UMBRELLA, WORLD_KEYS, Pack
from infra.stores.materials import ShelfEntry
from services.packs.assembly import is_own
from services.packs.sheets import Remark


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
    share_code: str | None = None

    @classmethod
    def of(cls, entry: ShelfEntry) -> Self:
        summary = json.decode(entry.summary, type=Summary)
        return cls(entry.id, entry.hash, summary, entry.updated_at, share_code=entry.link_code)
