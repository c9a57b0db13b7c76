"""A WebSocket, on the `websockets` library's parser, for uvicorn to hand an upgrade to.

It does not go through ASGI, whose layers would double the memory of an idle watcher, and where
sending takes a task.
"""

import asyncio
import logging
import struct
from collections.abc import Callable, Coroutine
from functools import lru_cache
from typing import Any

from uvicorn.server import ServerState
from websockets.frames import CloseCode, Frame, Opcode
from websockets.protocol import OPEN, SERVER, Protocol

from api.graphql.budgets import Budgets, Reservation
from api.graphql.errors import Rejected
from api.transport import messages
from api.transport.connections import Permit
from api.transport.handshake import Handshake, answer_handshake
from api.transport.write_batcher import WriteBatcher
from api.transport.write_buffer import WriteBuffer
from infra.settings import Settings

PONG_SECONDS = 20
CLOSE_SECONDS = 10
STOP_SECONDS = 2
MAX_FIRST_MESSAGE_BYTES = 128 * 1024
GATHERED_BYTES = 16 * 1024
# One read can hold 40,000 frames, whose parsing would hold up everybody else.
SLICE_BYTES = 2048
FRAMES_AT_ONCE = 50
REST_PER_FRAME_SECONDS = 200e-6

_WHOLE_TEXT = 0x81  # a frame's first byte, by RFC 6455

_quiet = logging.getLogger(__name__)
_quiet.setLevel(logging.WARNING)  # below that, the library logs each frame, tokens and all

Handler = Callable[["Socket", Handshake], Coroutine[Any, Any, None]]


class Socket(asyncio.Protocol):
    """`receive` and `write` raise ConnectionResetError once it has closed."""

    def __init__(
        self,
        path: str,
        handler: Handler,
        settings: Settings,
        batcher: WriteBatcher,
        budgets: Budgets,
        permit: Permit,
        address: str,
        server_state: ServerState,
        **_: object,
    ) -> None:
        self.permit = permit
        self.address = address
        self._budgets = budgets
        self._input = Reservation(budgets.requests, address)
        self._path = path
        self._batcher = batcher
        self._handler = handler
        self._settings = settings
        self._server: Any = server_state
        # Up to here a message that is too large gets an error; beyond, the socket is closed.
        self._parser = Protocol(SERVER, max_size=2 * settings.max_request_bytes, logger=_quiet)
        self._has_begun = False
        self._has_had_a_message = False
        self._parts = bytearray()
        self._unsent: list[bytes] = []
        self._unsent_bytes = 0
        self._unread: list[bytes] = []  # at most a few, as reading then pauses
        self._unread_bytes = 0
        self._arrival: asyncio.Future[None] | None = None
        self._drained: asyncio.Event | None = None  # while the client is behind
        self._timer: asyncio.TimerHandle | None = None
        self._awaits_pong = False
        self._is_open = False
        self._is_resting = False

    @property
    def takes_more(self) -> bool:
        return self._is_open and self._drained is None

    async def drained(self) -> None:
        while self._drained:
            await self._drained.wait()

    def write(self, head: bytes, body: bytes = b"", end: bytes = b"") -> None:
        """One message in UTF-8, whose parts are not copied before they leave.

        Unless it `takes_more`, wait until it has `drained`.
        """
        if not self._is_open:
            raise ConnectionResetError
        if not self._unsent:
            self._batcher.add(self)
        size = len(head) + len(body) + len(end)
        self._unsent += (_header(size), head, body, end)
        self._unsent_bytes += size
        if self._unsent_bytes > GATHERED_BYTES:
            self.send_gathered()

    def send_gathered(self) -> None:
        unsent, self._unsent, self._unsent_bytes = self._unsent, [], 0
        if unsent and not self._transport.is_closing():
            data = b"".join(unsent)
            self._transport.write(data)
            self._output.note_write(len(data), self.address)

    async def receive(self) -> bytes:
        while not self._unread:
            if not self._is_open:
                raise ConnectionResetError
            self._resume_reading()
            self._arrival = asyncio.get_running_loop().create_future()
            await self._arrival
        message = self._unread.pop(0)
        self._unread_bytes -= len(message)
        self._input.resize(max(0, self._input.size - len(message)))
        return message

    def close(self, code: int, reason: str = "") -> None:
        if self._is_open:
            if self._parser.state is OPEN:  # or the client's close came in the same packet
                self._parser.send_close(code, reason)
            self._flush()
            self._resume_reading()  # for the client's own close

    def shutdown(self) -> None:
        """Called by uvicorn. Clients retry after this code."""
        self.close(CloseCode.SERVICE_RESTART)
        self._transport.close()
        self._give_up_after(STOP_SECONDS)

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        self._transport = transport
        self._output = WriteBuffer(transport, self._budgets.answers, self._settings.body_seconds)
        self.permit.mark_idle()
        self._server.connections.add(self)

    def connection_lost(self, exc: Exception | None) -> None:
        self._server.connections.discard(self)
        self.permit.release()
        self._input.resize(0)
        self._parser.parser.close()  # a cycle, which only a full collection would free
        self._is_open = False
        if self._timer:
            self._timer.cancel()
        self._wake_reader()
        self.resume_writing()

    def data_received(self, data: bytes) -> None:
        if not self._has_begun:
            self._begin(data)
            return
        if self._unread and self._is_open:  # the handler is behind, so the client must wait
            self._transport.pause_reading()
        frames = unparsed = 0
        for start in range(0, len(data), SLICE_BYTES):
            self._parser.receive_data(data[start : start + SLICE_BYTES])
            for frame in self._parser.events_received():
                assert isinstance(frame, Frame)
                self._take(frame)
                frames += 1
            if not self._has_had_a_message and self._unfinished_bytes > MAX_FIRST_MESSAGE_BYTES:
                reason = f"Send a first message of at most {MAX_FIRST_MESSAGE_BYTES:,} bytes."
                self._refuse(CloseCode.MESSAGE_TOO_BIG, reason)
            if frames > FRAMES_AT_ONCE:
                unparsed = max(0, len(data) - start - SLICE_BYTES)
                self._rest(frames * REST_PER_FRAME_SECONDS, data[start + SLICE_BYTES :])
                break
        try:
            self._input.resize(self._unfinished_bytes + self._unread_bytes + unparsed)
        except Rejected as full:
            self._refuse(messages.CloseCode.TRY_AGAIN_LATER, full.errors[0]["message"])
        self._flush()
        self._wake_reader()

    def eof_received(self) -> None:
        self._give_up_after(CLOSE_SECONDS)

    def pause_writing(self) -> None:
        self._drained = asyncio.Event()
        self._output.filled()

    def resume_writing(self) -> None:
        self._output.emptied()
        if self._drained:
            self._drained.set()
            self._drained = None

    @property
    def _unfinished_bytes(self) -> int:
        return len(self._parser.reader.buffer) + len(self._parts)

    def _refuse(self, code: int, reason: str) -> None:
        """Drops all that has come, and all that will."""
        self._parser.fail(code, reason)
        self._parts.clear()
        self._unread.clear()
        self._unread_bytes = 0
        self._input.resize(0)
        self._resume_reading()

    def _begin(self, request: bytes) -> None:
        self._has_begun = True
        response, handshake = answer_handshake(request, self._path, _quiet)
        self._transport.write(response)
        if handshake is None:
            self._transport.close()
            return
        self._is_open = True
        self._after(self._settings.keep_alive_seconds, self._ping)
        task = asyncio.create_task(self._handler(self, handshake))
        self._server.tasks.add(task)
        task.add_done_callback(self._end)

    def _end(self, task: asyncio.Task[None]) -> None:
        self._server.tasks.discard(task)
        self.close(CloseCode.INTERNAL_ERROR)  # unless the handler has closed it, as it should

    def _rest(self, seconds: float, unparsed: bytes) -> None:
        def read_on() -> None:
            self._is_resting = False
            if not self._transport.is_closing():
                self._transport.resume_reading()
                self.data_received(unparsed)

        self._is_resting = True
        self._transport.pause_reading()
        asyncio.get_running_loop().call_later(seconds, read_on)

    def _resume_reading(self) -> None:
        if not self._is_resting:
            self._transport.resume_reading()

    def _take(self, frame: Frame) -> None:
        if not self._is_open:
            return
        if frame.opcode is Opcode.BINARY:
            self.close(messages.CloseCode.BAD_REQUEST, "Send text frames.")
        elif frame.opcode in (Opcode.TEXT, Opcode.CONT):
            self._parts += frame.data
            frame.data = b""  # the parser holds on to its last frame
            if frame.fin:
                self._take_message()
        elif frame.opcode is Opcode.PONG and not self._parts:  # or parts could be kept for ever
            self._note_life()

    def _note_life(self) -> None:
        if self._awaits_pong:
            self._awaits_pong = False
            self._after(self._settings.keep_alive_seconds, self._ping)

    def _take_message(self) -> None:
        try:
            if not self._parts.isascii():
                self._parts.decode()
        except UnicodeDecodeError:
            self.close(CloseCode.INVALID_DATA, "Send text in UTF-8.")
        else:
            self._unread.append(bytes(self._parts))
            self._unread_bytes += len(self._parts)
            self._has_had_a_message = True
            self._note_life()
        self._parts.clear()

    def _flush(self) -> None:
        """Sends what the parser has to say: a ping, a pong, a close, or that all is over."""
        is_closing = self._parser.state is not OPEN
        for data in self._parser.data_to_send():
            self.send_gathered()
            if not data:
                self._stop_writing()
            # Pongs must not pile up for a client that pings and never reads.
            elif (is_closing or not self._drained) and not self._transport.is_closing():
                self._transport.write(data)
        if is_closing and self._is_open:
            self._give_up_after(CLOSE_SECONDS)

    def _stop_writing(self) -> None:
        """Closing on a client that is still sending would reset it, and lose the close code."""
        if self._parser.close_rcvd:
            self._transport.close()
        elif not self._transport.is_closing():
            self._transport.write_eof()

    def _give_up_after(self, seconds: float) -> None:
        """A transport that is closing waits for ever for a client to read what is buffered."""
        self._is_open = False
        self._wake_reader()
        self._after(seconds, self._transport.abort)

    def _ping(self) -> None:
        if self._transport.is_closing():
            return
        self._awaits_pong = True
        self._parser.send_ping(b"")
        self._transport.writelines(self._parser.data_to_send())
        # Closing would wait to flush to a dead peer.
        self._after(PONG_SECONDS, self._transport.abort)

    def _after(self, seconds: float, action: Callable[[], None]) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = asyncio.get_running_loop().call_later(seconds, action)

    def _wake_reader(self) -> None:
        if self._arrival and not self._arrival.done():
            self._arrival.set_result(None)


@lru_cache(maxsize=64)  # an update's size is much the same for all its subscribers
def _header(size: int) -> bytes:
    if size < 126:
        return struct.pack("!BB", _WHOLE_TEXT, size)
    if size < 2**16:
        return struct.pack("!BBH", _WHOLE_TEXT, 126, size)
    return struct.pack("!BBQ", _WHOLE_TEXT, 127, size)
