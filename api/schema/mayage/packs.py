"""Packs of cards: listing them, and a teacher's own."""

import asyncio
from datetime import datetime
from typing import Annotated, Self

import strawberry

from api.context import Info
from api.schema.common.descriptions import argument, described, resolver
from api.schema.common.downloads import Download
from api.schema.common.guards import signed_in
from api.schema.common.refusals import Refusal
from api.schema.mayage.pack_reads import PackReads
from api.schema.mayage.sheets import PackInput, SheetProblem, SheetProblems
from api.schema.mayage.skills import PackSkill
from domain import refusals
from domain.mayage import pack as material
from domain.mayage.pack import AnswerKind
from services.packs import sheets
from services.packs.assembly import Assembled, own_cards
from services.packs.authoring import Problems, check_language
from services.packs.drafts.opening import draft_json
from services.packs.listings import Listing, Summary
from services.packs.shipped import DEFAULT_LANGUAGE
from services.runtime.errors import Refused
from services.runtime.rate_limits import SHEETS

KEY = argument("The pack's key.")
UPLOAD = argument("The sheet, and how to read it.")


@strawberry.type(description="How many cards one deck of a pack has.")
class Deck:
    key: str = described("A world's key, or `umbrella`.")
    name: str | None = described("The world's name. Null for the umbrella deck.")
    cards: int = described("All its cards.")
    judgeable: int = described("Those that can be played without a game master.")
    own: int = described("Those that come from the sheet.")

    @classmethod
    def all_of(cls, summary: Summary) -> list[Self]:
        return [
            cls(
                key=deck.key,
                name=deck.name,
                cards=deck.cards,
                judgeable=deck.judgeable,
                own=deck.own,
            )
            for deck in summary.decks
        ]


@strawberry.type(description="A card as it was read from its author's sheet.")
class WrittenCard:
    key: str = described("Names the card within its pack.")
    deck: str = described("A world's key, or `umbrella`.")
    prompt: str = described("The question, or what to perform.")
    answer_kind: AnswerKind = described("How it is answered.")
    answers: list[str] = described("All that are accepted. The first is shown as the solution.")
    choices: list[str] = described("For a CHOICE card, with the answer among them.")
    skill: str | None = described("What it practises.")
    level: int | None = described("1 to 3. Null suits every level.")
    accents_count: bool = described("Whether a wrong accent makes a wrong answer.")

    @classmethod
    def of(cls, deck: str, card: material.Card) -> Self:
        return cls(
            key=card.key,
            deck=deck,
            prompt=card.prompt,
            answer_kind=card.kind,
            answers=list(card.answers),
            choices=list(card.choices),
            skill=card.skill,
            level=card.level,
            accents_count=card.accents_count,
        )


@strawberry.type(description="Cards for Mayage: a pack that ships, or one of the viewer's own.")
class Pack:
    listing: strawberry.Private[Listing]
    key: str = described("Give it as `pack` when creating a game.")
    hash: str = described("The SHA-256 of its content, which a game pins.")
    name: str = described("Its name.")
    language: str = described("`fr` or `en`.")
    uploaded_at: datetime | None = described("When it was last replaced. Null if it ships.")
    decks: list[Deck] = described("The seven worlds, then the umbrella deck.")
    warnings: list[SheetProblem] = described(
        "What its sheet holds that is in no card. Given only in the answer to an upload."
    )
    share_code: str | None = described("With it, anybody can `copyPack`. Null unless it is shared.")

    @resolver
    async def draft(self, info: Info) -> str | None:
        """Its cards and settings as JSON, to edit and give to `savePack`. Null if it ships."""
        if self.uploaded_at is None:
            return None
        return await info.context.scoped(PackReads).draft_of(self.listing)

    @resolver
    async def skills(self, info: Info) -> list[PackSkill]:
        """What its cards practise, in order of first appearance."""
        return PackSkill.all_of(await info.context.scoped(PackReads).listed(self.listing))

    @resolver
    async def cards(self, info: Info) -> list[WrittenCard]:
        """The cards from the viewer's own sheet. The cards that ship are never listed."""
        own = await info.context.scoped(PackReads).cards_of(self.listing)
        return [WrittenCard.of(deck, card) for deck, card in own]

    @classmethod
    def of(cls, listing: Listing) -> Self:
        return cls(
            listing=listing,
            key=listing.key,
            hash=listing.hash,
            name=listing.summary.name,
            language=listing.summary.language,
            uploaded_at=listing.updated_at,
            decks=Deck.all_of(listing.summary),
            warnings=SheetProblem.all_of(listing.warnings),
            share_code=listing.share_code,
        )


@strawberry.type(description="The pack that a sheet or a draft would make. It was not stored.")
class PackPreview:
    pack: strawberry.Private[material.Pack]
    language: str = described("`fr` or `en`.")
    decks: list[Deck] = described("The seven worlds, then the umbrella deck.")
    warnings: list[SheetProblem] = described("What is in no card, or may not be as it was meant.")

    @resolver
    def cards(self) -> list[WrittenCard]:
        """The cards from the sheet."""
        return [WrittenCard.of(deck, card) for deck, card in own_cards(self.pack)]

    @resolver
    async def draft(self) -> str:
        """Its cards and settings as JSON, to edit and give to `savePack`."""
        return await asyncio.to_thread(draft_json, self.pack)

    @classmethod
    def of(cls, made: Assembled) -> Self:
        return cls(
            pack=made.pack,
            language=made.pack.language,
            decks=Deck.all_of(Summary.of(made.pack)),
            warnings=SheetProblem.all_of(made.warnings),
        )


@strawberry.type(description="A pack is gone from the viewer's list. Its games keep their cards.")
class PackDeleted:
    key: str = described("The key that it had.")


PackResult = Annotated[
    Pack | SheetProblems | Refusal,
    strawberry.union("PackResult", description="The answer to an upload."),
]
PackPreviewResult = Annotated[
    PackPreview | SheetProblems | Refusal,
    strawberry.union("PackPreviewResult", description="The answer to a preview."),
]
DeletePackResult = Annotated[
    PackDeleted | Refusal,
    strawberry.union("DeletePackResult", description="The answer to a deletion."),
]


@strawberry.type
class PackQueries:
    @resolver
    async def packs(self, info: Info) -> list[Pack]:
        """The packs that ship, then the viewer's own, newest first."""
        listings = await info.context.services.packs.listings(await info.context.viewer())
        return [Pack.of(listing) for listing in listings]

    @resolver
    async def pack(self, info: Info, key: Annotated[str, KEY]) -> Pack | None:
        """Null unless it ships or is the viewer's own."""
        listing = await info.context.services.packs.listing(await info.context.viewer(), key)
        return Pack.of(listing) if listing else None

    @resolver
    async def pack_preview(
        self, info: Info, input: Annotated[PackInput, UPLOAD]
    ) -> PackPreviewResult:
        """Reads a sheet, and stores only its pictures, for the editor. Needs sign-in."""
        authoring, address = info.context.services.packs.authoring, info.context.address
        made = await signed_in(
            info, SHEETS, lambda owner: authoring.preview(owner, address, input.to_upload())
        )
        return preview_result(made)

    @resolver
    def pack_template(
        self, language: Annotated[str, argument("`fr` or `en`.")] = DEFAULT_LANGUAGE
    ) -> Download:
        """A sheet to start from, with a card of each kind."""
        if refusal := check_language(language):
            raise Refused(refusal)
        return Download.of(f"mayage-{language}.csv", "text/csv", sheets.template(language))


@strawberry.type
class PackMutations:
    @resolver
    async def upload_pack(self, info: Info, input: Annotated[PackInput, UPLOAD]) -> PackResult:
        """Stores a pack for the viewer's private games."""
        authoring, address = info.context.services.packs.authoring, info.context.address
        stored = await signed_in(
            info, SHEETS, lambda owner: authoring.add(owner, address, input.to_upload())
        )
        return pack_result(stored)

    @resolver
    async def replace_pack(
        self, info: Info, key: Annotated[str, KEY], input: Annotated[PackInput, UPLOAD]
    ) -> PackResult:
        """Gives one of the viewer's packs new cards. Games already created keep the old."""
        authoring, address = info.context.services.packs.authoring, info.context.address
        stored = await signed_in(
            info, SHEETS, lambda owner: authoring.replace(owner, address, input.to_upload(), key)
        )
        return pack_result(stored)

    @resolver
    async def delete_pack(self, info: Info, key: Annotated[str, KEY]) -> DeletePackResult:
        """Removes one of the viewer's packs. Games already created keep its cards."""
        packs = info.context.services.packs
        refusal = await signed_in(info, SHEETS, lambda owner: packs.shelf.delete(owner, key))
        return Refusal.of(refusal) if refusal else PackDeleted(key=key)


def preview_result(made: Assembled | Problems | refusals.Refusal) -> PackPreviewResult:
    return PackPreview.of(made) if isinstance(made, Assembled) else _refused(made)


def pack_result(stored: Listing | Problems | refusals.Refusal) -> PackResult:
    return Pack.of(stored) if isinstance(stored, Listing) else _refused(stored)


def _refused(why: Problems | refusals.Refusal) -> SheetProblems | Refusal:
    return SheetProblems.of(why) if isinstance(why, Problems) else Refusal.of(why)
