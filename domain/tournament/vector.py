"""An immutable sequence whose copies share most of their memory."""

from collections.abc import Iterator
from itertools import chain
from typing import Generic, TypeVar

from msgspec import Struct

T = TypeVar("T")

CHUNK = 32


class Vector(Struct, Generic[T], frozen=True, gc=False):
    """A history keeps the state after every command, so a change copies only one chunk."""

    chunks: tuple[tuple[T, ...], ...] = ()

    def __len__(self) -> int:
        return (len(self.chunks) - 1) * CHUNK + len(self.chunks[-1]) if self.chunks else 0

    def __iter__(self) -> Iterator[T]:
        return chain.from_iterable(self.chunks)

    def __getitem__(self, index: int) -> T:
        return self.chunks[index // CHUNK][index % CHUNK]

    def plus(self, *items: T) -> "Vector[T]":
        if not items:
            return self
        tail = (*self.chunks[-1], *items) if self.chunks else items
        added = (tail[start : start + CHUNK] for start in range(0, len(tail), CHUNK))
        return Vector((*self.chunks[:-1], *added))

    def replacing(self, items: dict[int, T]) -> "Vector[T]":
        chunks = list(self.chunks)
        for index, item in items.items():
            chunk, offset = chunks[index // CHUNK], index % CHUNK
            chunks[index // CHUNK] = (*chunk[:offset], item, *chunk[offset + 1 :])
        return Vector(tuple(chunks))
