"""GraphQL over `graphql-transport-ws`, and over HTTP."""

import asyncio
import re
from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager
from functools import cache
from itertools import count
from os import urandom
from typing import Any, TypeAlias, TypeVar

from msgspec import Raw, json

from bench.failure import Failure
from bench.plain_http import Http
from bench.sockets import Socket, opened
from bench.tablee import documents

T = TypeVar("T")
Json: TypeAlias = dict[str, Any]

_UPDATE = re.compile(rb'"gameUpdates":\s*\{\s*"version":\s*(\d+)')
_UPDATE_BEGINS_WITHIN = 200  # bytes
_PING, _PING_SECONDS = b'{"type":"ping"}', 10  # as in the web client


class PutOff(Failure):
    """The server is too busy, or a rate limit is reached. The web client would ask again."""

    def __init__(self, code: str, seconds: int) -> None:
        super().__init__(f"The server refused with {code}.")
        self.code, self.seconds = code, seconds


class Refusals(Counter[str]):
    """By code."""

    async def despite(self, request: Callable[[], Awaitable[T]]) -> T:
        """Asks again when the server says to, as the web client does."""
        while True:
            try:
                return await request()
            except PutOff as refusal:
                self[refusal.code] += 1
                await asyncio.sleep(refusal.seconds)


class Client:
    """It reads one operation at a time. What else it meets is checked, and then dropped."""

    def __init__(self, socket: Socket) -> None:
        self.socket = socket
        self._ids = count()
        self._last_update = (0, b"")

    def start(self, document: str, **variables: Any) -> str:
        """Gives the operation's id."""
        operation = str(next(self._ids))
        payload = {"query": _encoded(document), "variables": variables}
        self.socket.send(json.encode({"type": "subscribe", "id": operation, "payload": payload}))
        return operation

    def stop(self, operation: str) -> None:
        self.socket.send(json.encode({"type": "complete", "id": operation}))

    async def result(self, operation: str) -> Any:
        """The next value of the operation's one field."""
        while True:
            message = _checked(await self._receive())
            if message.get("id") == operation and message["type"] == "next":
                (value,) = message["payload"]["data"].values()
                return value

    async def ask(self, document: str, **variables: Any) -> Any:
        return await self.result(self.start(document, **variables))

    def send(self, command: str, **fields: Any) -> str:
        return self.start(_command(command), input=_with_id(fields))

    async def do(self, command: str, **fields: Any) -> Any:
        """A saturated server puts off new games. The wait counts against it."""
        while True:
            try:
                return await self.result(self.send(command, **fields))
            except PutOff as busy:
                if busy.code != "UNAVAILABLE":
                    raise
                await asyncio.sleep(busy.seconds)

    async def next_update(self) -> tuple[int, bytes]:
        """Its version, and the whole message."""
        while True:
            message = await self._receive()
            if message is self._last_update[1]:
                return self._last_update
            _checked(message)

    async def update_to(self, version: int) -> bytes:
        """The update that reaches that version, which may have come before a command's answer."""
        while self._last_update[0] < version:
            await self.next_update()
        return self._last_update[1]

    async def _receive(self) -> bytes:
        message = await self.socket.receive()
        if version := self.version_in(message):
            self._last_update = version, message
        return message

    @contextmanager
    def unread(self) -> Iterator[None]:
        """Drops what comes meanwhile, but fails afterwards for an error or a closed socket."""
        errors = []

        def note_error(message: bytes) -> None:
            if b'"error' in message:
                errors.append(message)

        self.socket.take = note_error
        yield
        for message in [*self.socket.drain(), *errors]:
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


def _with_id(fields: Json) -> Json:
    return {"commandId": urandom(16).hex(), **fields}


def _checked(text: bytes) -> Json:
    message: Json = json.decode(text)
    if message["type"] == "error":
        _raise_if_put_off(message["payload"][0].get("extensions", {}))
        raise Failure(f"The server answered with errors: {message['payload']}")
    if payload := message.get("payload"):
        _result_in(payload)
    return message


def _result_in(response: Json) -> Any:
    if "errors" in response:
        _raise_if_put_off(response["errors"][0].get("extensions", {}))
        raise Failure(f"The server answered with errors: {response}")
    result = response["data"].get("result")
    if isinstance(result, dict) and "code" in result:
        _raise_if_put_off(result)
        raise Failure(f"The server refused with {result['code']}.")
    return result


def _raise_if_put_off(refusal: Json) -> None:
    if seconds := refusal.get("retryAfterSeconds"):
        raise PutOff(refusal["code"], seconds)


def _post(http: Http, token: str | None, document: str, variables: Json) -> None:
    http.send("/graphql", json.encode({"query": _encoded(document), "variables": variables}), token)


def post_command(http: Http, token: str | None, command: str, **fields: Any) -> None:
    """`result_from` then reads its answer."""
    _post(http, token, _command(command), {"input": _with_id(fields)})


async def result_from(http: Http) -> Any:
    return _result_in(json.decode(await http.answer()))


async def posted(http: Http, token: str | None, document: str, **variables: Any) -> Any:
    """The value of the field named `result`, if there is one."""
    await http.connect()
    _post(http, token, document, variables)
    return await result_from(http)


@asynccontextmanager
async def connected(
    url: str, token: str | None = None, source: str | None = None
) -> AsyncIterator[Client]:
    headers = {"Sec-WebSocket-Protocol": "graphql-transport-ws"}
    async with opened(url, headers, source=source) as socket:
        payload = {"authorization": f"Bearer {token}"} if token else {}
        socket.send(json.encode({"type": "connection_init", "payload": payload}))
        _checked(await socket.receive())
        socket.send_when_silent(_PING, _PING_SECONDS)
        yield Client(socket)


async def sign_in(url: str) -> str:
    """A new guest's token."""
    async with connected(url) as anybody:
        return str((await anybody.ask(documents.SIGN_IN))["token"])
