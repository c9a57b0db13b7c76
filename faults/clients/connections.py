"""The two ways to reach a replica: a WebSocket, or HTTP with server-sent events."""

import asyncio
from collections.abc import AsyncGenerator
from contextlib import aclosing, suppress
from itertools import count
from typing import Protocol, Self

import httpx
from msgspec import json
from websockets import ClientConnection, Subprotocol, WebSocketException, connect

from faults.record import Json

RETRIED_CLOSE_CODES = (1001, 1006, 1012, 1013)
RETRIED_STATUSES = {429: "rate_limited", 503: "unavailable"}
NO_CONNECTION = "no_connection"
FORWARDED_FOR = "x-forwarded-for"


class Lost(Exception):
    """No answer came, or one that the guide for clients says to retry."""

    def __init__(self, cause: str = NO_CONNECTION, retry_after: float | None = None) -> None:
        super().__init__(cause)
        self.retry_after = retry_after


class Rejected(Exception):
    """An answer after which a client that follows the guide gives up."""


class Connection(Protocol):
    async def ask(self, request: Json) -> Json: ...

    def subscribe(self, request: Json) -> AsyncGenerator[Json, None]: ...

    async def drop(self) -> None:
        """Without a goodbye. What is under way raises `Lost`."""


class WebSocket:
    def __init__(self, socket: ClientConnection, token: str | None) -> None:
        self._socket = socket
        self._ids = count()
        self._inboxes: dict[str, asyncio.Queue[Json | None]] = {}
        self._reader = asyncio.create_task(self._read())
        self._greeting: Json | None = {"type": "connection_init", "payload": _credentials(token)}

    @classmethod
    async def open(cls, address: str, token: str | None, origin: str) -> Self:
        try:
            socket = await connect(
                f"ws://{address}graphql",
                subprotocols=[Subprotocol("graphql-transport-ws")],
                additional_headers={FORWARDED_FOR: origin},
                proxy=None,
                compression=None,
                ping_interval=None,
            )
        except (OSError, WebSocketException):
            raise Lost from None
        return cls(socket, token)

    async def ask(self, request: Json) -> Json:
        async with aclosing(self.subscribe(request)) as answers:
            return await anext(answers)

    async def subscribe(self, request: Json) -> AsyncGenerator[Json, None]:
        operation = str(next(self._ids))
        inbox = self._inboxes[operation] = asyncio.Queue()
        greeting, self._greeting = self._greeting, None
        try:
            for sent in (greeting, {"type": "subscribe", "id": operation, "payload": request}):
                if sent:
                    await self._socket.send(json.encode(sent), text=True)
            while message := await inbox.get():
                if message["type"] == "complete":
                    return
                payload = message["payload"]
                yield {"errors": payload} if message["type"] == "error" else payload
        except WebSocketException:
            pass
        finally:
            del self._inboxes[operation]
        code = self._socket.close_code
        raise Lost if code in RETRIED_CLOSE_CODES else Rejected(f"close code {code}")

    async def drop(self) -> None:
        self._socket.transport.abort()

    async def _read(self) -> None:
        with suppress(WebSocketException):
            while True:
                message = json.decode(await self._socket.recv(decode=False))
                if inbox := self._inboxes.get(message.get("id")):
                    inbox.put_nowait(message)
        for inbox in self._inboxes.values():
            inbox.put_nowait(None)


class Http:
    def __init__(self, address: str, token: str | None, origin: str) -> None:
        self._url = f"http://{address}graphql"
        # Loading the certificates, which plain HTTP has no use for, would take most of the time.
        self._http = httpx.AsyncClient(
            headers=_credentials(token) | {FORWARDED_FOR: origin},
            timeout=None,
            trust_env=False,
            verify=False,
        )

    @classmethod
    async def open(cls, address: str, token: str | None, origin: str) -> Self:
        return cls(address, token, origin)

    async def ask(self, request: Json) -> Json:
        async with aclosing(self._lines(request, "application/json")) as lines:
            answer: Json = json.decode("".join([line async for line in lines]))
            return answer

    async def subscribe(self, request: Json) -> AsyncGenerator[Json, None]:
        async with aclosing(self._lines(request, "text/event-stream")) as lines:
            async for line in lines:
                if line == "event: complete":
                    return
                if line.startswith("data:"):
                    yield json.decode(line.removeprefix("data:"))
        raise Lost  # as the stream ended without `complete`

    async def drop(self) -> None:
        await self._http.aclose()

    async def _lines(self, request: Json, accept: str) -> AsyncGenerator[str, None]:
        if self._http.is_closed:
            raise Lost
        try:
            async with self._http.stream(
                "POST", self._url, json=request, headers={"accept": accept}
            ) as response:
                if (status := response.status_code) in RETRIED_STATUSES:
                    raise Lost(RETRIED_STATUSES[status])
                if status != httpx.codes.OK:
                    raise Rejected(f"status {status}")
                async for line in response.aiter_lines():
                    yield line
        except httpx.TransportError:
            raise Lost from None
        except AttributeError as error:
            # On uvloop, anyio trips over a connection that is reset just as it opens.
            if error.name == "getpeername":
                raise Lost from None
            raise


def _credentials(token: str | None) -> dict[str, str]:
    return {"authorization": f"Bearer {token}"} if token else {}
