"""What a route needs to know of its request and connection, and ASGI does not expose."""

import asyncio
from collections.abc import Mapping
from typing import Any

from litestar.types import Receive

from api.graphql.budgets import Reservation
from api.graphql.errors import Rejected

_KEY = "tablee.line"


class Exchange:
    __slots__ = ("_transport", "address", "held", "refusal", "server_is_stopping")

    def __init__(
        self,
        transport: asyncio.Transport,
        server_is_stopping: asyncio.Event,
        address: str,
        held: Reservation,
    ) -> None:
        self._transport = transport
        self.server_is_stopping = server_is_stopping
        self.address = address
        self.held = held  # the request's memory, until its handler has returned
        self.refusal: Rejected | None = None  # why the body was cut short

    @staticmethod
    def of(scope: Mapping[str, Any]) -> "Exchange":
        exchange: Exchange = scope["extensions"][_KEY]
        return exchange

    def attach_to(self, scope: Any) -> None:
        scope["extensions"] = {_KEY: self}

    @property
    def is_backed_up(self) -> bool:
        return not self._transport.is_closing() and self._transport.get_write_buffer_size() > 0

    def cut(self) -> None:
        """Closing would wait for the client to read what is buffered."""
        self._transport.abort()


async def until_disconnected(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
