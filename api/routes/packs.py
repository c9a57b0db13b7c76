"""A pack's files: pictures and workbooks, which are too large for GraphQL."""

import asyncio
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager
from typing import Literal

import litestar
import msgspec
from litestar import Response
from litestar.types import ControllerRouterHandler

from api.context import Context
from api.routes.downloads import Request
from api.routes.streamed_file import StreamedFile
from api.schema.common.guards import NOT_SIGNED_IN
from api.transport.exchange import Exchange
from api.transport.plain_http import address_of, unless_busy
from domain.actors import PlayerId
from domain.refusals import Refusal
from infra.stores.players import PlayerIsGone
from services.accounts.scopes import Scope
from services.packs.assembly import Assembled
from services.packs.authoring import DEFAULT_NAME, Upload
from services.packs.drafts.opening import draft_json
from services.packs.pictures.addresses import PATH as PICTURES
from services.packs.rate_limits import PICTURE_UPLOADS, PICTURES_SHOWN, SHEET_DOWNLOADS
from services.packs.sheets import MAX_UPLOAD_BYTES, Layout, Remark
from services.packs.sheets.limits import MEGABYTE
from services.runtime.concurrency import ConcurrencyLimit
from services.runtime.errors import SIGNED_OUT, Refused
from services.runtime.json_chunks import PIECE_BYTES, Chunks
from services.runtime.overload import BUSY
from services.runtime.rate_limits import SHEETS, Caller, RateLimit
from services.wiring import Services

UPLOADS = "/games/uploads"  # under /games/, which every proxy already lets through
XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
DOWNLOADS_AT_ONCE, DOWNLOADS_PER_ADDRESS = 4, 2  # each holds its workbook in memory

# No ETag and no date, by which two addresses could be told to be one picture.
_PICTURE_HEADERS = {
    "Cache-Control": "private, max-age=3600",
    "X-Content-Type-Options": "nosniff",
    "X-Robots-Tag": "noindex",
}
_UPLOAD_REFUSALS = {
    "REQUEST_TOO_LARGE": Refusal.invalid(
        "UPLOAD_TOO_LARGE",
        f"The limit is {MAX_UPLOAD_BYTES // MEGABYTE} MB for a file. Send a smaller one.",
        limit=MAX_UPLOAD_BYTES // MEGABYTE,
    ),
    "REQUEST_TIMEOUT": Refusal.invalid(
        "UPLOAD_TOO_SLOW", "The file took too long to arrive. Send a smaller one, or try again."
    ),
}


class _SheetOptions(msgspec.Struct, rename="camel"):
    name: str = DEFAULT_NAME
    language: Literal["fr", "en"] | None = None
    only_my_cards: bool = False
    layout: Layout | None = None
    default_language: Literal["fr", "en"] | None = None


def pack_routes(services: Services) -> list[ControllerRouterHandler]:
    downloads = ConcurrencyLimit(DOWNLOADS_AT_ONCE, DOWNLOADS_PER_ADDRESS)

    @asynccontextmanager
    async def signed_in(request: Request, limit: RateLimit) -> AsyncIterator[PlayerId]:
        authorization = request.headers.get("authorization", "")
        with unless_busy(services.runtime.load):
            context = Context(services, address=address_of(request), authorization=authorization)
            await context.require_scopes({"a pack's file": Scope.TEACH})
            caller = await context.caller()
            if caller.player is None:
                raise Refused(NOT_SIGNED_IN)
            await context.require_member()
            await services.runtime.limiter.spend(limit, caller)
            try:
                yield caller.player
            except PlayerIsGone:
                raise Refused(SIGNED_OUT) from None

    @litestar.post(f"{UPLOADS}/picture", status_code=200, request_max_body_size=None)
    async def upload_picture(request: Request) -> dict[str, str]:
        async with signed_in(request, PICTURE_UPLOADS) as owner:
            picture_id = await services.packs.pictures.upload(
                owner, address_of(request), await _body(request)
            )
        return {"id": picture_id, "url": PICTURES + picture_id}

    @litestar.post(f"{UPLOADS}/sheet", status_code=200, request_max_body_size=None)
    async def upload_sheet(request: Request) -> dict[str, object]:
        async with signed_in(request, SHEETS) as owner:
            given = _options(request)
            upload = Upload(await _body(request), **msgspec.structs.asdict(given))
            made = await services.packs.authoring.preview(owner, address_of(request), upload)
            if isinstance(made, Assembled):
                draft, problems = await asyncio.to_thread(draft_json, made.pack), []
            else:
                draft, problems = None, _remarks(made.problems)
        return {"draft": draft, "problems": problems, "warnings": _remarks(made.warnings)}

    @asynccontextmanager
    async def sheet_of(request: Request) -> AsyncIterator[Chunks]:
        async with (
            signed_in(request, SHEET_DOWNLOADS) as owner,
            downloads.taken_by(address_of(request)),
        ):
            yield _pieces(
                await services.packs.authoring.sheet_of(owner, request.path_params["key"])
            )

    @litestar.get("/games/packs/{key:str}/sheet.xlsx")
    async def download_sheet(request: Request) -> Response[bytes]:
        return StreamedFile("tablee-cards.xlsx", XLSX, sheet_of(request))

    @litestar.get(PICTURES + "{name:str}")
    async def picture(request: Request) -> Response[bytes]:
        """A card that is in play needs it, so a busy server still gives it."""
        await services.runtime.limiter.spend(PICTURES_SHOWN, Caller(None, address_of(request)))
        file = await services.packs.pictures.at(request.path_params["name"], address_of(request))
        return Response(file.content, media_type=file.media_type, headers=_PICTURE_HEADERS)

    return [upload_picture, upload_sheet, download_sheet, picture]


async def _body(request: Request) -> bytes:
    """The transport bounds its size, the memory that it takes, and the time that it may take."""
    exchange = Exchange.of(request.scope)
    # Reading would tell a client that asks first to send it.
    chunks = [] if exchange.refusal else [chunk async for chunk in request.stream()]
    if exchange.refusal:
        raise Refused(_UPLOAD_REFUSALS.get(exchange.refusal.code, BUSY))
    return await asyncio.to_thread(b"".join, chunks)


def _options(request: Request) -> _SheetOptions:
    given = {name: value for name, value in request.query_params.items() if value}
    try:
        return msgspec.convert(given, _SheetOptions, strict=False)
    except msgspec.ValidationError:
        refusal = Refusal.invalid(
            "INVALID_SHEET_OPTION",
            "Set language and defaultLanguage to fr or en, onlyMyCards to true or false, and layout"
            " to a SheetLayout.",
        )
        raise Refused(refusal) from None


def _remarks(remarks: Iterable[Remark]) -> list[dict[str, object]]:
    return [{"row": it.row, "code": it.code, "message": it.words._asdict()} for it in remarks]


async def _pieces(content: bytes) -> Chunks:
    for start in range(0, len(content), PIECE_BYTES):
        yield content[start : start + PIECE_BYTES]
