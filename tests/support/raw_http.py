"""HTTP byte by byte, for what no client library would send."""

import asyncio
import json
from contextlib import suppress
from typing import NamedTuple

from tests.support.clients import PATIENCE

TYPENAME = b'{"query": "{ __typename }"}'


def head(*headers, target="POST /graphql"):
    lines = [f"{target} HTTP/1.1", "Host: tablee", "Content-Type: application/json", *headers]
    return "\r\n".join([*lines, "", ""]).encode()


def post(body=TYPENAME, *headers):
    return head(f"Content-Length: {len(body)}", *headers) + body


def chunk(data):
    return b"%x\r\n%b\r\n" % (len(data), data)


class Answer(NamedTuple):
    status: int
    body: bytes

    @property
    def code(self):
        """Its first error's, or None."""
        errors = json.loads(self.body).get("errors")
        return errors[0]["extensions"]["code"] if errors else None


class RawConnection:
    def __init__(self, reader, writer):
        self.reader = reader
        self.writer = writer

    @classmethod
    async def open(cls, server, first=b""):
        connection = cls(*await asyncio.open_connection("127.0.0.1", server.port))
        connection.send(first)
        return connection

    def send(self, data):
        self.writer.write(data)

    def close(self):
        self.writer.transport.abort()

    async def answer(self, *, with_body=True):
        async with asyncio.timeout(PATIENCE):
            status, *lines = (await self.reader.readuntil(b"\r\n\r\n")).decode().splitlines()[:-1]
            length = dict(line.split(": ", 1) for line in lines).get("content-length", 0)
            body = await self.reader.readexactly(int(length)) if with_body else b""
        return Answer(int(status.split()[1]), body)

    async def ask(self, request):
        self.send(request)
        return await self.answer()

    async def rest(self):
        """All that comes until the server closes it."""
        with suppress(ConnectionError):
            return await asyncio.wait_for(self.reader.read(), PATIENCE)
        return b""
