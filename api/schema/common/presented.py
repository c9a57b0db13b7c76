"""Turns a service's stream into a subscription's."""

from collections.abc import AsyncGenerator, Callable
from typing import Generic, Self, TypeVar, cast

S = TypeVar("S")
T = TypeVar("T")


def presented(
    source: AsyncGenerator[S, None], present: Callable[[S], T]
) -> AsyncGenerator[T, None]:
    """A resolver returns this. If it yielded instead, every subscriber would keep its `info`."""
    return cast("AsyncGenerator[T, None]", _Presented(source, present))


class _Presented(Generic[S, T]):
    """It takes a fraction of the memory of a second generator."""

    __slots__ = ("_present", "_source")

    def __init__(self, source: AsyncGenerator[S, None], present: Callable[[S], T]) -> None:
        self._source = source
        self._present = present

    def __aiter__(self) -> Self:
        return self

    async def __anext__(self) -> T:
        return self._present(await anext(self._source))

    async def aclose(self) -> None:
        await self._source.aclose()
