"""Bare HTTP/1.1 on one connection. A full client would take more CPU than the server's answer."""

import asyncio
import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing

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
    """For one request at a time: `send`, then `answer`."""

    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self._reader, self._writer = reader, writer

    def send(self, path: str, body: bytes | None = None, token: str | None = None) -> None:
        """A POST of JSON if there is a body, or else a GET."""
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
        self.send(path, body, token)
        return await self.answer()

    def close(self) -> None:
        self._writer.close()


@asynccontextmanager
async def http_to(server: str, source: str) -> AsyncIterator[Http]:
    """`server` is a host and port, and `source` the client's own address."""
    host, port = server.split(":")
    reader, writer = await asyncio.open_connection(host, port, local_addr=(source, 0))
    with closing(Http(reader, writer)) as http:
        yield http
