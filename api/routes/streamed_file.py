"""A download that is made only as fast as its client takes it."""

import asyncio
from contextlib import AbstractAsyncContextManager
from typing import Any

from litestar import Response
from litestar.types import Receive, Scope, Send

from api.transport.exchange import Exchange, until_disconnected
from infra.errors import Unavailable
from services.runtime.json_chunks import Chunks, in_pieces


class StreamedFile(Response[bytes]):
    """One that cannot be finished is cut off, so that nobody takes a part for the whole.

    It sets no timeout: the connection cuts a client that has stopped reading.
    """

    def __init__(
        self, name: str, media_type: str, source: AbstractAsyncContextManager[Chunks]
    ) -> None:
        super().__init__(b"")
        self._name = name
        self._media_type = media_type
        self._source = source

    def to_asgi_response(self, *_: Any, **__: Any) -> Any:
        return self._serve

    async def _serve(self, scope: Scope, receive: Receive, send: Send) -> None:
        async with self._source as chunks:
            await send({"type": "http.response.start", "status": 200, "headers": self._headers()})
            gone = asyncio.create_task(until_disconnected(receive))
            try:
                async for piece in in_pieces(chunks):
                    if gone.done():
                        return
                    await send({"type": "http.response.body", "body": piece, "more_body": True})
                await send({"type": "http.response.body", "body": b"", "more_body": False})
            except Unavailable:
                Exchange.of(scope).cut()
                await gone
            finally:
                gone.cancel()

    def _headers(self) -> list[tuple[bytes, bytes]]:
        return [
            (b"content-type", self._media_type.encode()),
            (b"content-disposition", f'attachment; filename="{self._name}"'.encode()),
            (b"cache-control", b"no-store"),
        ]
