"""A client of `graphql-transport-ws`."""

import asyncio
import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import cache
from itertools import count
from os import urandom
from typing import Any, TypeAlias

from msgspec import Raw, json

from bench.failure import Failure
from bench.sockets import Socket, opened
from bench.tablee import documents

Json: TypeAlias = dict[str, Any]

_UPDATE = re.compile(rb'"gameUpdates":\s*\{\s*"version":\s*(\d+)')
_UPDATE_BEGINS_WITHIN = 200  # bytes


class _Busy(Failure):
    def __init__(self, seconds: int) -> None:
        super().__init__("The server was too busy for a move.")
        self.seconds = seconds


class Client:
    """It reads one operation at a time. What else it meets is checked, and then dropped."""

    def __init__(self, socket: Socket) -> None:
        self.socket = socket
        self._ids = count()

    def start(self, document: str, **variables: Any) -> str:
        """Gives the operation's id."""
        operation = str(next(self._ids))
        payload = {"query": _encoded(document), "variables": variables}
        self.socket.send(json.encode({"type": "subscribe", "id": operation, "payload": payload}))
        return operation

    async def result(self, operation: str) -> Any:
        """The next value of the operation's one field, which is named `result`."""
        while True:
            message = _checked(await self.socket.receive())
            if message.get("id") == operation and message["type"] == "next":
                return message["payload"]["data"]["result"]

    async def ask(self, document: str, **variables: Any) -> Any:
        return await self.result(self.start(document, **variables))

    def send(self, command: str, **fields: Any) -> str:
        return self.start(_command(command), input={"commandId": urandom(16).hex(), **fields})

    async def do(self, command: str, **fields: Any) -> Any:
        """A saturated server puts off new games. The wait counts against it."""
        while True:
            try:
                return await self.result(self.send(command, **fields))
            except _Busy as busy:
                await asyncio.sleep(busy.seconds)

    def follow(self, game: str, game_id: str, version: int) -> None:
        after = max(0, version - documents.RECENT_EVENTS)
        self.start(documents.game_updates(game), id=game_id, code=None, after=after)

    async def next_update(self) -> tuple[int, bytes]:
        """Its version, and the whole message."""
        while True:
            message = await self.socket.receive()
            if version := self.version_in(message):
                return version, message
            _checked(message)

    def version_in(self, message: bytes) -> int | None:
        found = _UPDATE.search(message, 0, _UPDATE_BEGINS_WITHIN)
        return int(found[1]) if found else None

    async def next_version(self) -> int:
        return (await self.next_update())[0]


_command = cache(documents.command)


@cache
def _encoded(document: str) -> Raw:
    return Raw(json.encode(document))


def _checked(text: bytes) -> Json:
    message: Json = json.decode(text)
    payload = message.get("payload") or {}
    if message["type"] == "error" or "errors" in payload:
        raise Failure(f"The server answered with errors: {payload}")
    result = payload and payload["data"].get("result")
    if isinstance(result, dict) and "code" in result:
        if result["code"] == "UNAVAILABLE" and result["retryAfterSeconds"]:
            raise _Busy(result["retryAfterSeconds"])
        raise Failure(f"The server refused with {result['code']}.")
    return message


@asynccontextmanager
async def connected(url: str, token: str | None = None) -> AsyncIterator[Client]:
    async with opened(url, {"Sec-WebSocket-Protocol": "graphql-transport-ws"}) as socket:
        payload = {"authorization": f"Bearer {token}"} if token else {}
        socket.send(json.encode({"type": "connection_init", "payload": payload}))
        _checked(await socket.receive())
        yield Client(socket)


async def sign_in(url: str) -> str:
    """A new guest's token."""
    async with connected(url) as anybody:
        return str((await anybody.ask(documents.SIGN_IN))["token"])
