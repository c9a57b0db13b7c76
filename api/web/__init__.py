"""The web client: one page at each of its addresses, and the files that the page loads."""

import re
from pathlib import Path
from typing import Annotated, Any, TypeAlias

import litestar
from litestar import Response, get
from litestar.exceptions import NotFoundException
from litestar.exceptions.responses import create_exception_response
from litestar.params import FromPath, Parameter
from litestar.types import ControllerRouterHandler

from api.transport.plain_http import address_of, unless_busy
from api.web.bundle import Asset, Bundle
from api.web.site_page import page_for
from services.wiring import Services

Request: TypeAlias = litestar.Request[Any, Any, Any]

STATIC = Path(__file__).with_name("static")

# Each has static/on-demand/NAME/page.js.
SECTIONS = ("classes", "lessons", "moderation", "site", "tournaments")
# static/main.js gives each of these its screen.
PAGES = [
    "/",
    "/me",
    "/statistics",
    "/new/{kind:str}",
    "/match/{kind:str}",
    "/how/{kind:str}",
    "/join/{code:str}",
    "/games/{game:str}",
    "/games/{game:str}/replay",
    *(f"/{section}{rest}" for section in SECTIONS for rest in ("", "/{rest:path}")),
    # A game adds the screen at /NAME with the module on-demand/pages/NAME.js in its folder.
    *sorted(f"/{module.stem}" for module in STATIC.glob("*/on-demand/pages/*.js")),
]
INVITATION_LINK = r"^https?://[\w.:\[\]-]{1,260}/(join/[0-9A-Z]{1,16}|tournaments/[0-9a-f-]{36})\Z"

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; manifest-src 'self'; "
    "base-uri 'none'; form-action 'none'; require-trusted-types-for 'script'; connect-src 'self'"
)
_UNFRAMED = f"frame-ancestors 'none'; {_POLICY}"
_POLICY_HOST = re.compile(r"[A-Za-z0-9.-]{1,253}(:[0-9]{1,5})?")  # a policy cannot name IPv6
# Policies apply only to these. On every script too, they would be a sixth of the first load.
_DOCUMENTS = {"text/html", "image/svg+xml"}
_FOREVER = "public, max-age=31536000, immutable"
_NEVER = "no-store"


def web_routes(services: Services, bundle: Bundle) -> list[ControllerRouterHandler]:
    @litestar.route(PAGES, http_method=["GET", "HEAD"])
    async def page(request: Request) -> Response[bytes]:
        return _respond(request, page_for(bundle.page, services.site.state), "no-cache")

    @litestar.route("/games/{game:str}/embed", http_method=["GET", "HEAD"])
    async def embedded_board(request: Request) -> Response[bytes]:
        return _respond(request, bundle.embedded_board, "no-cache", _POLICY)

    @get("/static/{release:str}/{name:path}")
    async def file(
        request: Request, release: FromPath[str], name: FromPath[str]
    ) -> Response[bytes]:
        asset = bundle.files.get(name.removeprefix("/"))
        if asset is None:
            raise NotFoundException
        # During an upgrade a page may reach a replica of another release. It must not keep that.
        return _respond(request, asset, _FOREVER if release == bundle.release else _NEVER)

    @get("/static/release")
    async def current_release() -> Response[str]:
        return Response(bundle.release, media_type="text/plain", headers={"Cache-Control": _NEVER})

    @get("/static/qr.svg")
    async def qr_code(
        request: Request, link: Annotated[str, Parameter(pattern=INVITATION_LINK)]
    ) -> Response[bytes]:
        with unless_busy(services.runtime.load):
            picture = await services.lobby.qr_codes.svg(link, address_of(request))
        return _respond(request, Asset.of(picture, ".svg"), "private, max-age=3600")

    return [page, embedded_board, file, current_release, qr_code]


def answer_not_found(
    services: Services, bundle: Bundle, request: Request, error: Exception
) -> Response[Any]:
    """A browser gets the client, which says so in its language. A program gets JSON."""
    if "text/html" not in request.headers.get("accept", ""):
        return create_exception_response(request, error)
    response = _respond(request, page_for(bundle.page, services.site.state), _NEVER)
    response.status_code = 404
    return response


def socket_sources(request: Request) -> str:
    """Names the WebSocket's host, because `'self'` covers it in Safari only from version 15.4."""
    host = request.headers.get("host", "")
    return f" ws://{host} wss://{host}" if _POLICY_HOST.fullmatch(host) else ""


def _respond(
    request: Request, asset: Asset, caching: str, policy: str = _UNFRAMED
) -> Response[bytes]:
    headers = {
        "Cache-Control": caching,
        "Vary": "Accept-Encoding",
        "X-Content-Type-Options": "nosniff",
    }
    if asset.media_type in _DOCUMENTS:
        headers["Content-Security-Policy"] = policy + socket_sources(request)
        headers["Referrer-Policy"] = "no-referrer"  # an address may hold an invite code
    if "gzip" in request.headers.get("accept-encoding", ""):
        headers["Content-Encoding"] = "gzip"
        return Response(asset.gzipped, media_type=asset.media_type, headers=headers)
    return Response(asset.content, media_type=asset.media_type, headers=headers)
