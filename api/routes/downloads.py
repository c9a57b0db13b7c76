"""Files that are fetched over plain HTTP."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any, TypeAlias

import litestar
from litestar import Response
from litestar.types import ControllerRouterHandler

from api.context import Context
from api.routes.streamed_file import StreamedFile
from api.schema.common.downloads import MY_DATA_FILE, MY_DATA_PATH
from api.schema.common.guards import NOT_SIGNED_IN
from api.transport.plain_http import address_of, unless_busy
from services.accounts.scopes import Scope
from services.runtime.errors import NO_SUCH_GAME, Refused
from services.runtime.json_chunks import Chunks
from services.wiring import Services

Request: TypeAlias = litestar.Request[Any, Any, Any]


def download_routes(services: Services) -> list[ControllerRouterHandler]:
    def context_of(request: Request) -> Context:
        authorization = request.headers.get("authorization", "")
        return Context(services, address=address_of(request), authorization=authorization)

    @asynccontextmanager
    async def log_of(game_id: str, request: Request) -> AsyncIterator[Chunks]:
        with unless_busy(services.runtime.load):
            context = context_of(request)
            await context.require_scopes({"a game's log": Scope.READ})
            caller = await context.caller()
            is_invited = await context.is_invited(game_id, request.query_params.get("inviteCode"))
            view = await services.play.games.find(game_id, caller.player, is_invited=is_invited)
            if view is None:
                raise Refused(NO_SUCH_GAME)
            async with services.analytics.game_reports.log(view, caller) as chunks:
                yield chunks

    @asynccontextmanager
    async def data_of(request: Request) -> AsyncIterator[Chunks]:
        with unless_busy(services.runtime.load):
            context = context_of(request)
            identity = await context.identity_even_if_banned()
            if identity is None:
                raise Refused(NOT_SIGNED_IN)
            async with services.accounts.personal_data.of(
                identity.player, context.address
            ) as chunks:
                yield chunks

    @litestar.get("/games/{game_id:str}/log.ndjson")
    async def game_log(request: Request) -> Response[bytes]:
        game_id = request.path_params["game_id"]
        name = f"tablee-{game_id}.ndjson"
        return StreamedFile(name, "application/x-ndjson", log_of(game_id, request))

    @litestar.get(MY_DATA_PATH)
    async def my_data(request: Request) -> Response[bytes]:
        return StreamedFile(MY_DATA_FILE, "application/json", data_of(request))

    return [game_log, my_data]
