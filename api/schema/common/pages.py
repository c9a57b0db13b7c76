"""Pagination, and lists that subscribers share."""

from collections.abc import Hashable, Iterable
from typing import Self, TypeVar

import strawberry

from api.schema.common.descriptions import argument, described

T = TypeVar("T")

FIRST = argument("How many to give, at most 100.")
AFTER = argument("Goes on from this cursor.")


@strawberry.type(description="Where a page lies in its list.")
class PageInfo:
    has_next_page: bool = described("Whether more follow.")
    has_previous_page: bool = described("Whether this page was asked for with `after`.")
    start_cursor: str | None = described("The first edge's cursor.")
    end_cursor: str | None = described("The last edge's cursor. Pass it as `after` to go on.")

    @classmethod
    def of(cls, cursors: list[str], after: str | None, *, has_more: bool) -> Self:
        return cls(
            has_next_page=has_more,
            has_previous_page=after is not None,
            start_cursor=cursors[0] if cursors else None,
            end_cursor=cursors[-1] if cursors else None,
        )


class SharedList(list[T]):
    """A subscription's value. Subscribers whose values have one identity share one execution."""

    def __init__(self, items: Iterable[T], identity: Hashable) -> None:
        super().__init__(items)
        self.identity = identity
