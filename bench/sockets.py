"""A WebSocket client that costs little, as it shares the machine with what it measures."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator, Callable, Mapping
from contextlib import asynccontextmanager, closing
from time import perf_counter

from picows import WSFrame, WSListener, WSMsgType, WSTransport, ws_connect

from bench.addresses import new_address
from bench.failure import Failure


class Socket(WSListener):
    """For one reader at a time."""

    transport: WSTransport

    def __init__(self, heartbeat: tuple[bytes, bytes] | None) -> None:
        self.arrived = 0.0  # when the message last read came in
        self.take: Callable[[bytes], None] = self.keep  # what becomes of each message
        self._heartbeat = heartbeat
        self._unread: deque[tuple[bytes, float]] = deque()
        self._reader: asyncio.Future[None] | None = None
        self._ending = ""
        self._heard = perf_counter()
        self._timer: asyncio.TimerHandle | None = None

    def send(self, text: bytes) -> None:
        self.transport.send(WSMsgType.TEXT, text)

    def send_when_silent(self, text: bytes, seconds: float) -> None:
        """From now on, each time that nothing has come for so long."""
        wait = self._heard + seconds - perf_counter()
        if wait <= 0:
            self.send(text)
            wait = seconds
        self._timer = asyncio.get_running_loop().call_later(
            wait, self.send_when_silent, text, seconds
        )

    def close(self) -> None:
        if self._timer:
            self._timer.cancel()
        self.transport.send_close()
        self.transport.disconnect(graceful=False)

    async def receive(self) -> bytes:
        while not self._unread:
            self._check_open()
            self._reader = asyncio.get_running_loop().create_future()
            await self._reader
        message, self.arrived = self._unread.popleft()
        return message

    def drain(self) -> list[bytes]:
        """All that is unread."""
        self._check_open()
        return [self._unread.popleft()[0] for _ in range(len(self._unread))]

    def on_ws_connected(self, transport: WSTransport) -> None:
        self.transport = transport

    def on_ws_frame(self, transport: WSTransport, frame: WSFrame) -> None:
        if frame.msg_type == WSMsgType.TEXT:
            message, self._heard = frame.get_payload_as_bytes(), perf_counter()
            if self._heartbeat and message == self._heartbeat[0]:
                transport.send(WSMsgType.TEXT, self._heartbeat[1])
            else:
                self.take(message)
        elif frame.msg_type == WSMsgType.CLOSE:
            self._ending = f"{frame.get_close_code()} {frame.get_close_reason()}"
            self._wake_reader()

    def on_ws_disconnected(self, transport: WSTransport) -> None:
        self._ending = self._ending or "no reason was given."
        self._wake_reader()

    def _check_open(self) -> None:
        if self._ending:
            raise Failure(f"The server closed a socket: {self._ending}")

    def keep(self, message: bytes) -> None:
        self._unread.append((message, self._heard))
        self._wake_reader()

    def _wake_reader(self) -> None:
        if self._reader and not self._reader.done():
            self._reader.set_result(None)


@asynccontextmanager
async def opened(
    url: str,
    headers: Mapping[str, str] | None = None,
    heartbeat: tuple[bytes, bytes] | None = None,
    source: str | None = None,
) -> AsyncIterator[Socket]:
    """`heartbeat` is a message to answer even while nobody reads, and its answer."""
    socket = Socket(heartbeat)
    await ws_connect(
        lambda: socket,
        url,
        extra_headers=headers,
        websocket_handshake_timeout=None,
        local_addr=(source or new_address(), 0),
    )
    with closing(socket):
        yield socket
