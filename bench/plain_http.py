"""Bare HTTP/1.1 on one connection. A full client would take more CPU than the server's answer."""

import asyncio
import re

from bench.failure import Failure

_LENGTH = re.compile(rb"content-length: (\d+)", re.IGNORECASE)
# A server has to parse as many headers as a browser sends.
_HEADERS = (
    "Host: localhost\r\nConnection: keep-alive\r\nAccept: */*\r\nAccept-Language: fr,en;q=0.9\r\n"
    "User-Agent: Mozilla/5.0 (X11; Linux x86_64) Gecko/20100101 Firefox/115.0\r\n"
    "Origin: http://localhost\r\nReferer: http://localhost/\r\n"
    "Sec-Fetch-Dest: empty\r\nSec-Fetch-Mode: cors\r\nSec-Fetch-Site: same-origin\r\n"
)


class Http:
    """For one request at a time. `server` is a host and port, and `source` the client's address."""

    _reader: asyncio.StreamReader

    def __init__(self, server: str, source: str) -> None:
        self._server, self._source = server, source
        self._writer: asyncio.StreamWriter | None = None

    async def connect(self) -> None:
        if not self._writer:
            host, port = self._server.split(":")
            self._reader, self._writer = await asyncio.open_connection(
                host, port, local_addr=(self._source, 0)
            )

    def send(self, path: str, body: bytes | None = None, token: str | None = None) -> None:
        """A POST of JSON if there is a body, or else a GET. `answer` comes next."""
        assert self._writer
        head = f"{'GET' if body is None else 'POST'} {path} HTTP/1.1\r\n{_HEADERS}"
        if token:
            head += f"Authorization: Bearer {token}\r\n"
        if body is not None:
            head += f"Content-Type: application/json\r\nContent-Length: {len(body)}\r\n"
        self._writer.write(f"{head}\r\n".encode() + (body or b""))

    async def answer(self) -> bytes:
        try:
            head = await self._reader.readuntil(b"\r\n\r\n")
            length = _LENGTH.search(head)
            if not (length and head.startswith(b"HTTP/1.1 200")):
                raise Failure(f"The server answered {head.splitlines()[0].decode()}.")
            return await self._reader.readexactly(int(length[1]))
        except (asyncio.IncompleteReadError, ConnectionError):
            raise Failure("The server closed an HTTP connection.") from None

    async def fetch(self, path: str, body: bytes | None = None, token: str | None = None) -> bytes:
        await self.connect()
        self.send(path, body, token)
        return await self.answer()

    def close(self) -> None:
        """Until the next `connect`."""
        if self._writer:
            self._writer.close()
            self._writer = None
