"""Saving a pack's edited cards, and the link that copies a pack."""

from typing import Annotated

import strawberry

from api.context import Info
from api.schema.common.descriptions import argument, described, resolver
from api.schema.common.guards import refusing, signed_in
from api.schema.common.refusals import Refusal
from api.schema.mayage.pack_reads import PackReads
from api.schema.mayage.packs import (
    KEY,
    Deck,
    Pack,
    PackPreviewResult,
    PackResult,
    pack_result,
    preview_result,
)
from domain import refusals
from domain.actors import PlayerId
from services.packs.assembly import own_cards
from services.packs.authoring import Problems
from services.packs.listings import Listing
from services.packs.rate_limits import DRAFT_PREVIEWS
from services.runtime.rate_limits import ACCOUNT_CHANGES, SHEETS

_DRAFT = "JSON, in the form of `Pack.draft`."
CODE = argument("The pack's `shareCode`.")


@strawberry.input(description="Edited cards, and where to keep them.")
class SavePackInput:
    draft: str = described(_DRAFT)
    key: str | None = described("The pack to save over. Null makes a new one.", default=None)
    command_id: str | None = described(
        "For a new pack: the same id saves over the same pack, so a retry adds none.", default=None
    )
    based_on: str | None = described(
        "With `key`: the `hash` that was opened. The save is refused if it has changed since.",
        default=None,
    )


@strawberry.type(description="What a link to a pack shows, before it is copied.")
class SharedPack:
    listing: strawberry.Private[Listing]
    name: str = described("Its name.")
    language: str = described("`fr` or `en`.")
    decks: list[Deck] = described("The seven worlds, then the umbrella deck.")

    @resolver
    async def cards(self, info: Info) -> int:
        """How many its author wrote. One that several decks repeat counts once."""
        pack = await info.context.scoped(PackReads).listed(self.listing)
        return len({card.key for _, card in own_cards(pack)})


SharedPackResult = Annotated[
    SharedPack | Refusal,
    strawberry.union("SharedPackResult", description="What a link leads to."),
]
SharePackResult = Annotated[
    Pack | Refusal,
    strawberry.union("SharePackResult", description="The answer to sharing or copying a pack."),
]


@strawberry.type
class EditorQueries:
    @resolver
    async def draft_preview(
        self, info: Info, draft: Annotated[str, argument(_DRAFT)]
    ) -> PackPreviewResult:
        """Checks a draft without saving it, and keeps its pictures for longer. Needs sign-in."""
        authoring, address = info.context.services.packs.authoring, info.context.address
        made = await signed_in(
            info, DRAFT_PREVIEWS, lambda owner: authoring.preview(owner, address, draft)
        )
        return preview_result(made)

    @resolver
    async def shared_pack(self, info: Info, code: Annotated[str, CODE]) -> SharedPackResult:
        """The pack that a link would copy."""
        links = info.context.services.packs.links
        found = await refusing(links.opened_by(code, await info.context.caller()))
        if isinstance(found, refusals.Refusal):
            return Refusal.of(found)
        summary = found.summary
        decks = Deck.all_of(summary)
        return SharedPack(listing=found, name=summary.name, language=summary.language, decks=decks)


@strawberry.type
class EditorMutations:
    @resolver
    async def save_pack(
        self, info: Info, input: Annotated[SavePackInput, argument("What to save, and where.")]
    ) -> PackResult:
        """Stores a draft, with a sheet's checks. Games already created keep the old cards."""
        authoring, address = info.context.services.packs.authoring, info.context.address

        async def save(owner: PlayerId) -> Listing | Problems:
            if input.key is None:
                return await authoring.add(owner, address, input.draft, input.command_id)
            return await authoring.replace(owner, address, input.draft, input.key, input.based_on)

        return pack_result(await signed_in(info, SHEETS, save))

    @resolver
    async def share_pack(self, info: Info, key: Annotated[str, KEY]) -> SharePackResult:
        """Gives one of the viewer's packs a `shareCode`, unless it has one."""
        links = info.context.services.packs.links
        return _result(await signed_in(info, ACCOUNT_CHANGES, lambda me: links.share(me, key)))

    @resolver
    async def unshare_pack(self, info: Info, key: Annotated[str, KEY]) -> SharePackResult:
        """Revokes its `shareCode`. The copies that were made stay."""
        links = info.context.services.packs.links
        return _result(await signed_in(info, ACCOUNT_CHANGES, lambda me: links.unshare(me, key)))

    @resolver
    async def copy_pack(
        self,
        info: Info,
        code: Annotated[str, CODE],
        command_id: Annotated[str | None, argument("A retry with the same id adds none.")] = None,
    ) -> SharePackResult:
        """Gives the viewer a copy of a shared pack as it is now, with its pictures."""
        links, address = info.context.services.packs.links, info.context.address
        copied = await signed_in(info, SHEETS, lambda me: links.copy(me, address, code, command_id))
        return _result(copied)


def _result(found: Listing | refusals.Refusal) -> SharePackResult:
    return Pack.of(found) if isinstance(found, Listing) else Refusal.of(found)
