"""Makes a pack from a sheet or from a draft, and a sheet from a pack."""

import asyncio
import base64
import binascii
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager

from msgspec import Struct
from msgspec.structs import replace

from domain.actors import PlayerId
from domain.mayage.pack import Pack
from domain.names import is_name
from domain.refusals import Refusal
from services.packs.assembly import Assembled, assemble, picture_ids
from services.packs.drafts.opening import draft_of
from services.packs.jobs import ReadDraft, ReadSheet, WriteSheet
from services.packs.listings import Listing
from services.packs.pictures.keeping import Pictures
from services.packs.sheets import Layout, Remark, Sheet
from services.packs.sheets.picture_checks import problems_of_pictures
from services.packs.sheets.sheet import Settings
from services.packs.shelf import PACK_CHANGED, Shelf
from services.packs.shipped import PACK_NAMES
from services.packs.workers import Worker
from services.runtime.errors import Refused

DEFAULT_NAME = "Mes cartes"
MAX_NAME_LENGTH = 80


class Upload(Struct, frozen=True):
    file: bytes | str  # a text is in base64
    name: str
    language: str | None = None
    only_my_cards: bool = False
    layout: Layout | None = None
    default_language: str | None = None  # for a sheet that does not state its own


class Problems(Struct, frozen=True):
    problems: tuple[Remark, ...]
    warnings: tuple[Remark, ...]


class Authoring:
    """A source is a sheet's upload, or a draft's JSON."""

    def __init__(self, shelf: Shelf, pictures: Pictures) -> None:
        self._shelf = shelf
        self._pictures = pictures
        self._worker = Worker()

    async def preview(
        self, owner: PlayerId, address: str, source: Upload | str
    ) -> Assembled | Problems:
        """Stores only its pictures, which the editor needs."""
        async with self._read(owner, address, source) as sheet:
            if sheet.problems:
                return Problems(sheet.problems, sheet.warnings)
            return await asyncio.to_thread(_assembled, sheet, "", None)

    async def add(
        self, owner: PlayerId, address: str, source: Upload | str, command_id: str | None = None
    ) -> Listing | Problems:
        key = self._shelf.new_key(owner, "written", command_id)
        return await self._save(owner, address, source, key, is_new=True)

    async def replace(
        self,
        owner: PlayerId,
        address: str,
        source: Upload | str,
        key: str,
        based_on: str | None = None,
    ) -> Listing | Problems:
        await self._shelf.require(owner, key)
        return await self._save(owner, address, source, key, based_on=based_on)

    async def sheet_of(self, owner: PlayerId, key: str) -> bytes:
        pack = await self._shelf.pack(await self._shelf.require(owner, key))
        files = await self._pictures.files(await asyncio.to_thread(picture_ids, pack))
        if files is None:
            raise Refused(PACK_CHANGED)
        sizes = {picture_id: len(file.content) for picture_id, file in files.items()}
        job = WriteSheet(await asyncio.to_thread(draft_of, pack), sizes)
        return await self._worker.run(job, *(file.content for file in files.values()))

    async def _save(
        self,
        owner: PlayerId,
        address: str,
        source: Upload | str,
        key: str,
        *,
        is_new: bool = False,
        based_on: str | None = None,
    ) -> Listing | Problems:
        async def attempt(sheet: Sheet) -> Listing:
            over = await (self._shelf.find if is_new else self._shelf.require)(owner, key)
            former = replace(await self._shelf.pack(over), salt="") if over else None
            made = await asyncio.to_thread(_assembled, sheet, key, former)
            if over and isinstance(source, str) and made.pack == former:
                return replace(over, warnings=made.warnings)  # a retry, or nothing was changed
            if over and based_on not in (None, over.hash):
                raise Refused(PACK_CHANGED)
            listing = await self._shelf.put(owner, address, made.pack, over)
            return replace(listing, warnings=made.warnings)

        async with self._read(owner, address, source) as sheet:
            if sheet.problems:
                return Problems(sheet.problems, sheet.warnings)
            return await self._shelf.changing(key, lambda: attempt(sheet))

    @asynccontextmanager
    async def _read(
        self, owner: PlayerId, address: str, source: Upload | str
    ) -> AsyncIterator[Sheet]:
        """Its cards then name pictures that the owner has."""
        if isinstance(source, str):
            yield await self._read_draft(owner, source)
            return
        sheet = await self._read_upload(source)
        async with self._pictures.adding(owner, address, sheet.pictures) as ids:
            yield await asyncio.to_thread(_with_picture_ids, sheet, ids) if ids else sheet

    async def _read_upload(self, upload: Upload) -> Sheet:
        _check(upload.name, upload.language)
        data = upload.file if isinstance(upload.file, bytes) else _decoded(upload.file)
        sheet = await self._worker.run(ReadSheet(upload.layout), data)
        settings = Settings(
            upload.language or sheet.settings.language or upload.default_language,
            upload.only_my_cards or sheet.settings.only_my_cards,
            upload.name,
        )
        return replace(sheet, settings=settings)

    async def _read_draft(self, owner: PlayerId, draft: str) -> Sheet:
        sheet = await self._worker.run(ReadDraft(), draft.encode())
        sizes = await self._pictures.renew(owner, sheet.named_pictures)
        if sheet.problems:
            return sheet
        _check(sheet.settings.name, sheet.settings.language)
        problems = problems_of_pictures(sheet.cards, sizes)
        return Sheet.refused(problems) if problems else sheet


def check_language(language: str | None) -> Refusal | None:
    if language is not None and language not in PACK_NAMES:
        return Refusal.invalid("NO_SUCH_LANGUAGE", f"Set language to {' or '.join(PACK_NAMES)}.")
    return None


def _check(name: str, language: str | None) -> None:
    if not is_name(" ".join(name.split()), MAX_NAME_LENGTH):
        raise Refused(
            Refusal.invalid(
                "INVALID_PACK_NAME",
                f"Give the pack a name of 1 to {MAX_NAME_LENGTH} printable characters.",
                limit=MAX_NAME_LENGTH,
            )
        )
    if refusal := check_language(language):
        raise Refused(refusal)


def _decoded(text: str) -> bytes:
    try:
        return base64.b64decode("".join(text.split()), validate=True)
    except (binascii.Error, ValueError):
        refusal = Refusal.invalid("INVALID_BASE64", "Give the file's bytes in base64.")
        raise Refused(refusal) from None


def _with_picture_ids(sheet: Sheet, ids: Mapping[str, str]) -> Sheet:
    cards = (replace(it, card=it.card.with_picture_ids(ids)) for it in sheet.cards)
    return replace(sheet, cards=tuple(cards), pictures=())


def _assembled(sheet: Sheet, key: str, former: Pack | None) -> Assembled:
    return assemble(
        sheet,
        pack_id=key,
        name=" ".join(sheet.settings.name.split()),
        language=sheet.settings.language,
        only_my_cards=sheet.settings.only_my_cards,
        former=former,
    )
