"""GraphiQL, served from here so that its page calls no other host."""

from functools import cache
from pathlib import Path

from litestar import Response, get
from litestar.exceptions import NotFoundException
from litestar.params import FromPath
from litestar.types import ControllerRouterHandler

from api.routes.graphiql import fetching
from api.web import Request, socket_sources

_OWN = Path(__file__).parent
_FETCHED = {name for package in fetching.PACKAGES for name in package.files}
_MEDIA_TYPES = {".css": "text/css", ".js": "text/javascript", ".txt": "text/plain"}
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; font-src data:; "
    "img-src 'self' data:; base-uri 'none'; frame-ancestors 'none'; connect-src 'self'"
)


def graphiql_page(request: Request) -> Response[bytes]:
    page = _read(_OWN / ("page.html" if fetching.is_fetched() else "missing.html"))
    headers = {"Content-Security-Policy": _POLICY + socket_sources(request)}
    return Response(page, media_type="text/html", headers=headers)


def graphiql_routes() -> list[ControllerRouterHandler]:
    @get("/static/graphiql/{name:str}")
    async def file(name: FromPath[str]) -> Response[bytes]:
        headers = {"Cache-Control": "public, max-age=3600", "X-Content-Type-Options": "nosniff"}
        if name == "start.js":
            path = _OWN / name
        elif name in _FETCHED and fetching.is_fetched():
            path, headers["Content-Encoding"] = fetching.FOLDER / f"{name}.gz", "gzip"
        else:
            raise NotFoundException
        return Response(_read(path), media_type=_MEDIA_TYPES[Path(name).suffix], headers=headers)

    return [file]


@cache  # about a megabyte, once somebody has opened it
def _read(path: Path) -> bytes:
    return path.read_bytes()
