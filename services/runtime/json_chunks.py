"""Writes JSON in chunks. Wherever a value may stand, so may the chunks of one."""

import asyncio
from collections.abc import AsyncGenerator, AsyncIterable, AsyncIterator, Mapping, Sequence

from msgspec import Raw, json

Chunks = AsyncGenerator[bytes, None]

PIECE_BYTES = 48 * 1024  # a multiple of 3, so that pieces can be put in base64 one by one


async def json_object(fields: Mapping[str, object]) -> Chunks:
    yield b"{"
    separator = b""
    for name, value in fields.items():
        yield separator + json.encode(name) + b":"
        async for chunk in _chunks_of(value):
            yield chunk
        separator = b","
    yield b"}"


async def json_array(values: AsyncIterable[object]) -> Chunks:
    yield b"["
    separator = b""
    async for value in values:
        yield separator
        async for chunk in _chunks_of(value):
            yield chunk
        separator = b","
    yield b"]"


def json_items(values: Sequence[object]) -> Raw:
    """One or more values, encoded at one go, to give to `json_array` in the place of one."""
    return Raw(json.encode(values, order="deterministic")[1:-1])


async def in_pieces(chunks: Chunks) -> AsyncIterator[bytes]:
    """The same bytes, in pieces of one size but for the last."""
    pending = bytearray()
    async for chunk in chunks:
        pending += chunk
        while len(pending) >= PIECE_BYTES:
            yield bytes(pending[:PIECE_BYTES])
            del pending[:PIECE_BYTES]
            await asyncio.sleep(0)
    if pending:
        yield bytes(pending)


async def _chunks_of(value: object) -> Chunks:
    if isinstance(value, AsyncGenerator):
        async for chunk in value:
            yield chunk
    else:
        yield json.encode(value)
