"""GraphQL over HTTP, and GraphiQL for a browser."""

from collections.abc import AsyncGenerator, Callable
from functools import partial
from typing import Any, TypeAlias, TypeVar
from urllib.parse import parse_qsl

import litestar
import msgspec
from graphql import OperationType
from litestar import Response
from litestar.exceptions import HTTPException
from msgspec import json

from api.context import Context
from api.graphql.cpu_quota import CpuQuota
from api.graphql.engine import Engine
from api.graphql.errors import STATUS_OF_CODE, Formatted, Rejected
from api.graphql.operations import GraphQLRequest, Operation
from api.transport.exchange import Exchange
from api.transport.sse import EVENT_STREAM, EventStream
from infra.settings import Settings
from services.wiring import Services

T = TypeVar("T")
HttpRequest: TypeAlias = litestar.Request[Any, Any, Any]

JSON = "application/json"
GRAPHQL_JSON = "application/graphql-response+json"
MAX_PARAMETERS = 100
BODY_CODES = ("REQUEST_TOO_LARGE", "REQUEST_TIMEOUT")  # which have their status for any client


def http_routes(
    path: str,
    engine: Engine,
    services: Services,
    settings: Settings,
    graphiql: Callable[[HttpRequest], Response[bytes]],
) -> litestar.Router:
    endpoint = _Endpoint(engine, services, settings)

    @litestar.get()
    async def get(request: HttpRequest) -> Response[bytes]:
        asks = {"query", "extensions"} & _parameters(request).keys()
        if not asks and "text/html" in request.headers.get("accept", ""):
            return graphiql(request)
        return await endpoint.answer(request)

    @litestar.post(request_max_body_size=None)
    async def post(request: HttpRequest) -> Response[bytes]:
        return await endpoint.answer(request)

    return litestar.Router(
        path, route_handlers=[get, post], exception_handlers={HTTPException: answer_malformed}
    )


class _Endpoint:
    def __init__(self, engine: Engine, services: Services, settings: Settings) -> None:
        self._engine = engine
        self._services = services
        self._settings = settings

    async def answer(self, http: HttpRequest) -> Response[bytes]:
        engine = self._engine
        authorization, address = _caller(http)
        context = Context(self._services, address=address, authorization=authorization)
        quota = engine.quota_of(authorization, address)
        try:
            operation = await engine.prepare(await self._read(http, quota), quota)
            _check_method(http, operation)
            if operation.type is not OperationType.SUBSCRIPTION and not _takes_only_events(http):
                result = await engine.execute(operation, context, quota, address)
                return _response(http, result, 200)
            results = engine.results(operation, context, quota, address=address)
        except Rejected as rejected:
            if rejected.code in BODY_CODES or not _takes_only_events(http):
                return _rejection(http, rejected)
            results = _failing(rejected.errors)
        return EventStream(results, context, self._settings, has_token=bool(authorization))

    async def _read(self, http: HttpRequest, quota: CpuQuota) -> GraphQLRequest:
        exchange = Exchange.of(http.scope)
        if http.method == "POST":
            body = await _read_body(http, exchange)
            request = await self._decode(body, quota)
            exchange.held.add(request.held_bytes() - len(body))
        else:
            request = _from_parameters(_parameters(http))
            exchange.held.add(request.held_bytes())
        if request.query is None and "persistedQuery" not in (request.extensions or {}):
            raise HTTPException("Send a query.", status_code=400)
        return request

    async def _decode(self, body: bytearray, quota: CpuQuota) -> GraphQLRequest:
        try:
            return await self._engine.decode(body, partial(_from_body, GraphQLRequest), quota)
        except Rejected as rejected:
            if rejected.code == "TOO_MANY_VALUES":  # unless it is no JSON; this builds nothing
                quota.call(_from_body, msgspec.Raw, body)
            raise


def _caller(http: HttpRequest) -> tuple[str, str]:
    return http.headers.get("authorization", ""), http.client.host if http.client else ""


def _check_method(http: HttpRequest, operation: Operation) -> None:
    if operation.type is OperationType.MUTATION and http.method == "GET":
        raise HTTPException(
            "Send a mutation with POST.", status_code=405, headers={"Allow": "POST"}
        )
    accepted = http.headers.get("accept", "")
    if operation.type is OperationType.SUBSCRIPTION and EVENT_STREAM not in accepted:
        raise HTTPException(
            f"Subscribe with Accept: {EVENT_STREAM}, or over a WebSocket.", status_code=400
        )


def _takes_only_events(http: HttpRequest) -> bool:
    accepted = http.headers.get("accept", "")
    return EVENT_STREAM in accepted and "json" not in accepted


async def _failing(errors: list[Formatted]) -> AsyncGenerator[bytes, None]:
    """A browser's EventSource shows nothing of a response that is no stream."""
    yield json.encode({"errors": errors})


def _rejection(http: HttpRequest, rejected: Rejected) -> Response[bytes]:
    status = STATUS_OF_CODE.get(rejected.code, 400)
    # Clients that know only plain JSON take any other status for a broken network.
    if _media_type(http) == JSON and rejected.code not in BODY_CODES:
        status = 200
    response = _response(http, json.encode({"errors": rejected.errors}), status)
    if wait := rejected.errors[0]["extensions"].get("retryAfterSeconds"):
        response.headers["Retry-After"] = str(wait)
    return response


def _parameters(http: HttpRequest) -> dict[str, str]:
    """Not Litestar's, which would keep the last thousand query strings, however long."""
    text = http.scope["query_string"].decode("latin-1")
    try:
        pairs = parse_qsl(text, keep_blank_values=True, max_num_fields=MAX_PARAMETERS)
    except ValueError:
        raise HTTPException(f"Send at most {MAX_PARAMETERS} parameters.", status_code=400) from None
    return dict(reversed(pairs))  # the first of a name counts


def _from_parameters(parameters: dict[str, str]) -> GraphQLRequest:
    fields: dict[str, Any] = dict(parameters)
    try:
        for name in {"variables", "extensions"} & fields.keys():
            fields[name] = json.decode(fields[name] or "null")
        return msgspec.convert(fields, GraphQLRequest)
    except (msgspec.DecodeError, RecursionError) as error:
        raise HTTPException(
            f"The parameters are no GraphQL request: {error}.", status_code=400
        ) from None


async def _read_body(http: HttpRequest, exchange: Exchange) -> bytearray:
    if http.headers.get("content-type", "").partition(";")[0].strip().lower() != JSON:
        raise HTTPException(f"Send the request as Content-Type: {JSON}.", status_code=415)
    body = bytearray()
    if exchange.refusal is None:  # reading would tell a client that asks first to send it
        async for chunk in http.stream():
            body += chunk
    if exchange.refusal:
        raise Rejected(exchange.refusal.errors)
    return body


def _from_body(form: type[T], body: bytearray) -> T:
    try:
        return json.decode(body, type=form)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise HTTPException(f"The body is no GraphQL request: {error}.", status_code=400) from None


def answer_malformed(http: HttpRequest, error: HTTPException) -> Response[bytes]:
    body = json.encode({"errors": Rejected.because("BAD_REQUEST", error.detail).errors})
    response = _response(http, body, error.status_code)
    response.headers.update(error.headers or {})
    return response


def _response(http: HttpRequest, body: bytes, status: int) -> Response[bytes]:
    return Response(
        body,
        status_code=status,
        media_type=f"{_media_type(http)}; charset=utf-8",
        headers={"Cache-Control": "no-store"},
    )


def _media_type(http: HttpRequest) -> str:
    return GRAPHQL_JSON if GRAPHQL_JSON in http.headers.get("accept", "") else JSON
