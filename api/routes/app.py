"""The web application: which path leads where."""

import asyncio
from functools import partial

import structlog
from litestar import Litestar, Response, get
from litestar.config.cors import CORSConfig
from litestar.exceptions import HTTPException
from litestar.types import Scope

from api.graphql.engine import Engine
from api.routes.downloads import download_routes
from api.routes.graphiql import graphiql_page, graphiql_routes
from api.routes.packs import pack_routes
from api.transport import request_ids
from api.transport.http import answer_malformed, http_routes
from api.transport.plain_http import answer_refused
from api.web import STATIC, answer_not_found, web_routes
from api.web.bundle import read_bundle
from infra.errors import Unavailable
from infra.monitoring import metrics
from infra.settings import Settings
from services.runtime.errors import Refused
from services.runtime.health import Report
from services.runtime.pacing import Pacer
from services.wiring import Services

log = structlog.get_logger()

GRAPHQL = "/graphql"


def create_app(engine: Engine, services: Services, settings: Settings) -> Litestar:
    probe: asyncio.Task[Report] | None = None
    scrapes = Pacer()
    bundle = read_bundle(STATIC)

    @get("/healthz")
    async def alive() -> str:
        return "ok"

    @get("/readyz")
    async def ready() -> Response[Report]:
        # All who ask meanwhile share one probe, so a crowd takes one connection to Postgres.
        nonlocal probe
        if probe is None or probe.done():
            probe = asyncio.create_task(services.runtime.health.report())
        report = await asyncio.shield(probe)
        return Response(report, status_code=200 if report.is_ready else 503)

    @get("/metrics", media_type=metrics.MEDIA_TYPE)
    async def figures() -> bytes:
        async with scrapes.slice():
            return metrics.exposition()

    return Litestar(
        [
            http_routes(GRAPHQL, engine, services, settings, graphiql_page),
            *graphiql_routes(),
            *download_routes(services),
            *pack_routes(services),
            *web_routes(services, bundle),
            alive,
            ready,
            figures,
        ],
        cors_config=_cors(settings.cors_origins),
        openapi_config=None,
        logging_config=None,
        # A bad Host header or a wrong method fails before any route is chosen.
        exception_handlers={
            400: answer_malformed,
            404: partial(answer_not_found, services, bundle),
            405: answer_malformed,
            Refused: answer_refused,
            Unavailable: answer_refused,
        },
        after_exception=[_log_failure],
    )


def _cors(origins: str) -> CORSConfig | None:
    """Any origin is safe to allow: a token is never a cookie, so a browser adds none by itself."""
    if origins == "none":
        return None
    return CORSConfig(
        allow_origins=[origin.strip() for origin in origins.split(",")],
        allow_methods=["GET", "POST"],
        expose_headers=["Retry-After", request_ids.HEADER],
    )


async def _log_failure(error: Exception, scope: Scope) -> None:
    if not isinstance(error, HTTPException | Refused | Unavailable):
        # Not the path, which may hold an invite code.
        log.error("A request failed", route=scope.get("path_template"), exc_info=error)
