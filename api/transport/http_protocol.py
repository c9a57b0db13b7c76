"""Uvicorn's HTTP protocol, with the timeouts and the bounds on memory that it lacks."""

import asyncio
from collections import deque
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

import httptools
from msgspec import json
from uvicorn.protocols.http.httptools_impl import (
    STATUS_LINE,
    HttpToolsProtocol,
    RequestResponseCycle,
)

from api.graphql.budgets import NO_ADDRESS, SMALL_BYTES, Budgets, Reservation
from api.graphql.errors import STATUS_OF_CODE, Rejected
from api.graphql.limits import RequestLimits
from api.transport.addresses import Addresses
from api.transport.connections import Connections, Permit
from api.transport.exchange import Exchange
from api.transport.framing import NO_FRAMES
from api.transport.heads import (
    BYTES_PER_HEADER,
    MAX_HEAD_BYTES,
    MAX_HEADERS,
    head_too_large,
    read_head,
    without_upgrade,
)
from api.transport.write_buffer import WriteBuffer
from infra.settings import Settings

MAX_PIPELINED = 100
BYTES_PER_REQUEST = 2048  # of memory, beyond its head and its body
LARGEST_READ_BYTES = 256 * 1024


class ProcessState(NamedTuple):
    """What all the connections of a process have in common."""

    graphql_path: bytes
    settings: Settings
    limits: RequestLimits
    budgets: Budgets
    connections: Connections
    addresses: Addresses


class HttpProtocol(HttpToolsProtocol):
    def __init__(self, shared: ProcessState, **options: Any) -> None:
        super().__init__(**options)
        self._process = shared
        self._settings = shared.settings
        self._application, self.app = self.app, self._serve
        self._server_is_stopping = asyncio.Event()
        self._unanswered: deque[RequestResponseCycle] = deque()
        self._timer: asyncio.TimerHandle | None = None
        self._due: float | None = None  # when the head or the body that is arriving must be whole
        self._receiving: Exchange | None = None  # the request whose body is arriving, and is wanted
        self._is_in_body = False
        self._is_rejected = False
        self._address = NO_ADDRESS
        self._body_bytes = self._reserved_body_bytes = 0
        self._body_limit = shared.limits.request_bytes
        # The parser keeps headers and trailers to itself until they end. At most this much:
        self._parser_bytes = self._last_read_bytes = 0

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        budgets = self._process.budgets
        self._peer = self.client[0] if self.client else NO_ADDRESS
        self._is_proxy = self._process.addresses.is_proxy(self._peer)
        self._owner = NO_ADDRESS if self._is_proxy else self._peer
        self._in_parser = Reservation(budgets.requests, self._owner)
        self._output = WriteBuffer(transport, budgets.answers, self._settings.body_seconds)
        self._permit = Permit(self._process.connections, transport)
        try:
            self._permit.assign(self._owner)
        except Rejected as full:
            self._reject(full)
        if not self._is_proxy:  # which may open a connection for its pool
            self._due = self.loop.time() + self._settings.stall_seconds
        self._reset_timeout()

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        for cycle in self._unanswered:  # Uvicorn tells only the last
            cycle.disconnected = True
            cycle.message_event.set()
        for cycle, _ in self.pipeline:
            Exchange.of(cycle.scope).held.resize(0)
        self.pipeline.clear()
        self._permit.release()
        self._release()

    def data_received(self, data: bytes) -> None:
        # Blank lines between requests mean nothing, and must not keep a connection open.
        if self._is_rejected or (self._due is None and data.isspace()):
            return
        self._last_read_bytes = len(data)
        self._parser_bytes += len(data)
        try:
            if self._parse(data):
                self._check_parser()
                self._reset_timeout()
        except Rejected as rejected:
            self._reject(rejected)

    def _parse(self, data: bytes) -> bool:
        """False once the connection is a WebSocket's."""
        while True:
            try:
                self.parser.feed_data(data)
            except httptools.HttpParserUpgrade as upgrade:
                if self._should_upgrade():
                    self._upgrade_to_websocket()
                    return False
                data = self._decline_upgrade() + data[upgrade.args[0] :]
            except httptools.HttpParserError as error:
                if isinstance(error.__context__, Rejected):  # from one of the callbacks below
                    raise error.__context__ from None
                raise Rejected.because("BAD_REQUEST", "That is no HTTP request.") from None
            else:
                return True

    def _decline_upgrade(self) -> bytes:
        """The parser skips the body of any upgrade, so a new one reads the request without it."""
        method, version = self.parser.get_method(), self.parser.get_http_version()
        if method == b"CONNECT":
            raise Rejected.because("BAD_REQUEST", "This is no proxy.")
        self.parser = httptools.HttpRequestParser(self)
        self.parser.set_dangerous_leniencies(lenient_data_after_close=True)
        return without_upgrade(method, self.url, version, self.headers)

    def _upgrade_to_websocket(self) -> None:
        if self._unanswered or self.flow.write_paused:
            raise Rejected.because("BAD_REQUEST", "Read the answers before you open a WebSocket.")
        self._release()
        socket: Any = self.ws_protocol_class
        self.ws_protocol_class = partial(socket, self._permit, self._address)  # type: ignore[assignment]
        self.handle_websocket_upgrade()
        self.parser = None  # type: ignore[assignment]

    def _release(self) -> None:
        self._in_parser.resize(0)
        self._output.emptied()
        self._set_timer(None)
        self.app = None  # a cycle, which only a full collection would free

    def _check_parser(self) -> None:
        if self._due is None:
            self._parser_bytes = 0
        headers = len(self.headers or ())
        if self._parser_bytes > MAX_HEAD_BYTES + LARGEST_READ_BYTES or headers > MAX_HEADERS:
            raise head_too_large()
        self._in_parser.resize(self._parser_bytes + BYTES_PER_HEADER * headers)

    def on_message_begin(self) -> None:
        if len(self.pipeline) >= MAX_PIPELINED:
            raise Rejected.because("BAD_REQUEST", f"Pipeline at most {MAX_PIPELINED} requests.")
        super().on_message_begin()
        self._due = self.loop.time() + self._settings.stall_seconds

    def on_headers_complete(self) -> None:
        head = read_head(self.url, self.headers, self._process.graphql_path)
        self._parser_bytes = self._last_read_bytes
        self._address = self._process.addresses.of(self._peer, head.forwarded_for)
        if self._address != self._peer:  # a proxy's connection is its client's for now
            self._permit.assign(self._address)
        if self.parser.should_upgrade():
            self.scope["method"] = self.parser.get_method().decode()  # for the handshake
            return
        free = 0 if self._unanswered else SMALL_BYTES
        held = Reservation(self._process.budgets.requests, self._address, free)
        exchange = Exchange(self.transport, self._server_is_stopping, self._address, held)
        exchange.attach_to(self.scope)
        held.resize(BYTES_PER_REQUEST + head.held_bytes)
        try:
            super().on_headers_complete()
        except Exception:  # such as a URL that it cannot parse
            held.resize(0)
            raise
        self._permit.mark_busy()
        self._unanswered.append(self.cycle)
        self._due = self.loop.time() + self._settings.body_seconds
        self._receiving, self._is_in_body = exchange, True
        self._body_bytes = self._reserved_body_bytes = 0
        limits = self._process.limits
        self._body_limit = limits.upload_bytes if head.is_upload else limits.request_bytes
        self._reserve_body(head.content_length)

    def on_body(self, body: bytes) -> None:
        self._parser_bytes = self._last_read_bytes = self._last_read_bytes - len(body)
        self._body_bytes += len(body)
        self._reserve_body(self._body_bytes)
        if self._receiving:
            super().on_body(body)

    def on_message_complete(self) -> None:
        if self._is_in_body:
            super().on_message_complete()
            self._due, self._receiving, self._is_in_body = None, None, False
            # An idle connection keeps nothing of its last request.
            self.url, self.headers, self.scope = b"", [], None  # type: ignore[assignment]
            if not self.parser.should_keep_alive():  # it was kept only to read a refused body
                super().shutdown()

    def on_response_complete(self) -> None:
        self._unanswered.popleft()
        super().on_response_complete()
        self._unset_keepalive_if_required()  # `_reset_timeout` stands in for it
        if not self._unanswered:
            self._receiving = None
            if self._is_proxy and not self.transport.is_closing():
                self._permit.assign()
        self._reset_timeout()

    def _reserve_body(self, size: int) -> None:
        if self._receiving and size > self._reserved_body_bytes:
            try:
                self._body_limit.check(size)
                self._receiving.held.add(size - self._reserved_body_bytes)
                self._reserved_body_bytes = size
            except Rejected as rejected:
                self._refuse_body(Rejected(rejected.errors))  # whose traceback holds no data

    def _refuse_body(self, refusal: Rejected) -> None:
        """The route answers. The rest is read and dropped, as closing could lose that answer."""
        assert self._receiving is not None
        self._receiving.refusal, self._receiving = refusal, None
        self.cycle.body.clear()
        self.cycle.more_body = False
        self.cycle.message_event.set()
        self.cycle.keep_alive = not self.cycle.waiting_for_100_continue  # or no body will come

    def _reject(self, rejected: Rejected) -> None:
        """Reads no more. Earlier requests are answered first, and then this one is not."""
        self._is_rejected = True
        self._set_timer(None)
        if self._unanswered and not self._is_in_body:
            self._unanswered[-1].keep_alive = False
            self._due = None
        elif not self.transport.is_closing():
            self.transport.write(_last_response(rejected))
            self.transport.close()
            self._set_timer(self._settings.stall_seconds, self.transport.abort)

    async def _serve(self, scope: Any, receive: Any, send: Any) -> None:
        exchange = Exchange.of(scope)

        async def send_counted(message: dict[str, Any]) -> None:
            await send(message)
            self._output.note_write(len(message.get("body", b"")), exchange.address)
            if message.get("more_body"):
                await self.flow.drain()

        with exchange.held:
            # No answer is made while the one before is unread.
            await self.flow.drain()
            await self._application(scope, receive, send_counted)

    def _reset_timeout(self) -> None:
        """Sets the timer for whatever the connection now waits for from its client."""
        is_idle = not (self._unanswered or self.flow.write_paused)
        if is_idle:
            self._permit.mark_idle()
            if not self._is_in_body:
                self.cycle = None  # type: ignore[assignment]
        if self._due is not None:
            seconds_left = self._due - self.loop.time()
            if seconds_left <= self._settings.stall_seconds:
                self._set_timer(seconds_left, self._time_out)
            else:
                self._set_timer(self._settings.stall_seconds, self.transport.abort)
        elif is_idle:
            self._set_timer(self._settings.idle_seconds, self.transport.abort)
        else:
            self._set_timer(None)

    def _time_out(self) -> None:
        if not self._receiving:
            self.transport.abort()
            return
        seconds = self._settings.body_seconds
        message = f"Send the whole body within {seconds} seconds."
        self._refuse_body(Rejected.because("REQUEST_TIMEOUT", message, limit=seconds))
        self.cycle.keep_alive = False
        self._is_rejected, self._due = True, None
        self._set_timer(self._settings.stall_seconds, self.transport.abort)

    def _set_timer(self, seconds: float | None, action: Callable[[], None] = lambda: None) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = None if seconds is None else self.loop.call_later(seconds, action)

    def pause_writing(self) -> None:
        super().pause_writing()
        self._output.filled()

    def resume_writing(self) -> None:
        super().resume_writing()
        self._output.emptied()
        self._reset_timeout()

    def shutdown(self) -> None:
        self._server_is_stopping.set()
        super().shutdown()


def _last_response(rejected: Rejected) -> bytes:
    body = json.encode({"errors": rejected.errors})
    status = STATUS_LINE[STATUS_OF_CODE.get(rejected.code, 400)]
    headers = b"content-type: application/json\r\nconnection: close\r\ncontent-length: %d\r\n\r\n"
    return status + b"%b: %b\r\n" % NO_FRAMES + headers % len(body) + body
