"""GraphQL over server-sent events, as `graphql-sse` defines it: a connection for each operation."""

import asyncio
from collections.abc import AsyncGenerator, Callable
from contextlib import AsyncExitStack, aclosing, suppress
from typing import Any

from litestar import Response
from litestar.types import HTTPResponseBodyEvent, Receive, Scope, Send
from msgspec import json

from api.context import Context
from api.graphql.errors import Formatted, Rejected, present_exception
from api.transport.exchange import Exchange, until_disconnected
from infra.errors import Unavailable
from infra.settings import Settings
from services.runtime.errors import Refused

EVENT_STREAM = "text/event-stream"

_STREAM_HEADERS = [
    (b"content-type", b"text/event-stream; charset=utf-8"),
    (b"cache-control", b"no-store"),
    (b"x-accel-buffering", b"no"),  # or nginx holds events back
]
_KEEP_ALIVE = b":\n\n"
_COMPLETE = b"event: complete\ndata:\n\n"

Results = AsyncGenerator[bytes, None]


class _StreamEnded(Exception):
    """Ends the stream. Unless `complete` was sent, the client connects again."""


class _NotAdmitted(Exception):
    def __init__(self, status: int, errors: list[Formatted]) -> None:
        self.status = status
        self.errors = errors


class EventStream(Response[bytes]):
    """Queues nothing: it holds one event at most, until the connection takes it."""

    def __init__(
        self, results: Results, context: Context, settings: Settings, *, has_token: bool
    ) -> None:
        super().__init__(b"")
        self._results = results
        self._context = context
        self._settings = settings
        self._has_token = has_token

    def to_asgi_response(self, *_: Any, **__: Any) -> Any:
        return self._serve

    async def _serve(self, scope: Scope, receive: Receive, send: Send) -> None:
        self._send = send
        exchange = Exchange.of(scope)
        try:
            with suppress(TimeoutError):  # the token no longer holds
                async with AsyncExitStack() as admission:
                    await self._admit(admission)
                    await self._stream(receive, exchange)
        except _NotAdmitted as refusal:
            headers = [(b"content-type", b"application/json"), (b"www-authenticate", b"Bearer")]
            await self._start(refusal.status, headers)
            await self._send(_body(json.encode({"errors": refusal.errors}), is_last=True))
            return
        if exchange.is_backed_up:
            exchange.cut()
            await until_disconnected(receive)
        else:
            await self._send(_body(b"", is_last=True))

    async def _admit(self, admission: AsyncExitStack) -> None:
        """Refuses with a status, which makes the stock client try again with fresh headers."""
        sockets = self._context.services.accounts.sockets
        try:
            admission.enter_context(self._context.services.runtime.load.connection())
        except Refused as full:
            raise _NotAdmitted(503, [present_exception(full)]) from None
        try:
            identity = await self._context.identity()
        except Unavailable as outage:
            raise _NotAdmitted(503, [present_exception(outage)]) from None
        except Refused as banned:
            raise _NotAdmitted(403, [present_exception(banned)]) from None
        except Exception as error:  # noqa: BLE001 (it is logged, and masked)
            raise _NotAdmitted(500, [present_exception(error)]) from None
        if self._has_token and identity is None:
            message = "The token is unknown or expired. Sign in again."
            raise _NotAdmitted(401, Rejected.because("NOT_SIGNED_IN", message).errors)
        try:
            admission.enter_context(await sockets.counted(identity, self._context.address))
        except Refused as too_many:
            raise _NotAdmitted(429, [present_exception(too_many)]) from None
        await self._start(200, _STREAM_HEADERS)
        await admission.enter_async_context(sockets.while_valid(identity))

    async def _stream(self, receive: Receive, exchange: Exchange) -> None:
        async def end_after(wait: Callable[[], Any]) -> None:
            await wait()
            raise _StreamEnded

        try:
            async with asyncio.TaskGroup() as tasks:
                tasks.create_task(end_after(self._keep_alive))
                tasks.create_task(end_after(self._send_results))
                tasks.create_task(end_after(exchange.server_is_stopping.wait))
                tasks.create_task(end_after(lambda: until_disconnected(receive)))
        except* _StreamEnded:
            pass

    async def _send_results(self) -> None:
        try:
            async with aclosing(self._results) as results:
                async for result in results:
                    await self._write(_next(result))
                    del result  # an idle subscriber keeps no copy
        except Rejected as rejected:
            await self._write(_failure(rejected.errors))
        except Exception as error:  # noqa: BLE001 (it is logged, and masked)
            await self._write(_failure([present_exception(error)]))
        await self._write(_COMPLETE)

    async def _keep_alive(self) -> None:
        """Also ends a stream that is no longer read, as it waits behind any unread event."""
        while True:
            try:
                async with asyncio.timeout(self._settings.stall_seconds):
                    await self._write(_KEEP_ALIVE)
            except TimeoutError:
                return
            await asyncio.sleep(self._settings.keep_alive_seconds)

    async def _start(self, status: int, headers: list[tuple[bytes, bytes]]) -> None:
        await self._send({"type": "http.response.start", "status": status, "headers": [*headers]})

    async def _write(self, text: bytes) -> None:
        await self._send(_body(text))


def _next(result: bytes) -> bytes:
    return b"event: next\ndata: %b\n\n" % result


def _failure(errors: list[Formatted]) -> bytes:
    return _next(json.encode({"errors": errors}))


def _body(content: bytes, *, is_last: bool = False) -> HTTPResponseBodyEvent:
    return {"type": "http.response.body", "body": content, "more_body": not is_last}
