"""What boardgame.io's own client sends: socket.io 3 on a WebSocket, and HTTP to the lobby."""

import asyncio
import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from random import random
from time import perf_counter
from typing import Any

from msgspec import json

from bench.addresses import new_address
from bench.failure import Failure
from bench.plain_http import Http
from bench.sockets import Socket, opened
from bench.table import AnyTable

GAME = "labyrinth"
PLAYERS = 2
REFRESH_SECONDS = 2  # the default `refreshInterval` of its `Lobby` component

_PING, _PONG = b"2", b"3"
_CONNECT = f"40/{GAME},".encode()
_EVENT = f"42/{GAME},".encode()
_UPDATE, _SYNC = _EVENT + b'["update"', _EVENT + b'["sync"'
_STATE_ID = re.compile(rb'"_stateID":(\d+)')


class Client:
    def __init__(self, socket: Socket) -> None:
        self.socket = socket
        self._match = ""
        self._player: str | None = None
        self._credentials: str | None = None

    async def sync(
        self, match: str, player: str | None = None, credentials: str | None = None
    ) -> bytes:
        """Follows that match, as a spectator if no player is given. Gives the first event."""
        self._match, self._player, self._credentials = match, player, credentials
        self._emit("sync", match, player, credentials, PLAYERS)
        return (await self._next(_SYNC)).removeprefix(_EVENT)

    async def follow(self, table: AnyTable) -> None:
        await self.sync(table.game_id)

    def make_move(self, state_id: int, move: str, *arguments: object) -> None:
        payload = {
            "type": move,
            "args": arguments,
            "playerID": self._player,
            "credentials": self._credentials,
        }
        action = {"type": "MAKE_MOVE", "payload": payload}
        self._emit("update", action, state_id, self._match, self._player)

    async def next_update(self) -> bytes:
        return (await self._next(_UPDATE)).removeprefix(_EVENT)

    async def next_version(self) -> int:
        version = self.version_in(await self._next(_UPDATE))
        assert version is not None
        return version

    def version_in(self, message: bytes) -> int | None:
        found = _STATE_ID.search(message) if message.startswith(_UPDATE) else None
        return int(found[1]) if found else None

    def _emit(self, *event: object) -> None:
        self.socket.send(_EVENT + json.encode(event))

    async def _next(self, beginning: bytes) -> bytes:
        while not (message := await self.socket.receive()).startswith(beginning):
            pass  # news of who is connected
        return message


@asynccontextmanager
async def connected(address: str) -> AsyncIterator[Client]:
    url = f"ws://{address}/socket.io/?EIO=4&transport=websocket"
    async with opened(url, heartbeat=(_PING, _PONG)) as socket:
        await socket.receive()  # the session's terms
        socket.send(_CONNECT)
        if not (answer := await socket.receive()).startswith(_CONNECT):
            raise Failure(f"boardgame.io refused a connection: {answer!r}")
        yield Client(socket)


class Lobby:
    def __init__(self, address: str) -> None:
        self._http = Http(address, new_address())

    async def post(self, path: str, **fields: object) -> Any:
        return json.decode(await self._http.fetch(f"/games/{GAME}/{path}", json.encode(fields)))

    async def browse(self, start: float, end: float) -> None:
        """As `refresh` in its `lobby/connection.ts`, but never with two refreshes in flight."""
        due = start + REFRESH_SECONDS * random()
        while max(due, perf_counter()) < end:
            await asyncio.sleep(due - perf_counter())
            await self._http.fetch("/games")
            await self._http.fetch(f"/games/{GAME}")
            due += REFRESH_SECONDS

    def close(self) -> None:
        self._http.close()


@asynccontextmanager
async def lobby_at(address: str) -> AsyncIterator[Lobby]:
    with closing(Lobby(address)) as lobby:
        yield lobby
