"""What makes one pairing better than another: it has the lower sum of these costs.

A cost is one integer, with 40 bits or fewer for each aim, so that no number of faults of one kind
outweighs a fault of the kind above.
"""

from collections.abc import Iterable, Mapping, Sequence, Set
from heapq import nsmallest
from itertools import combinations
from math import ceil

from msgspec import Struct

# The least important comes first. The square of each gap in points costs 1.
POINT_UNSEATED = 1 << 40  # so the one who is left over is the lowest that can be
MEETING = 1 << 58  # each earlier game between two at a table
REPEAT = 1 << 74  # each two who have met at all
CLAIM = 1 << 86
SIZE_SQUARED = 1 << 104  # which is least when tables are even
TABLE = 1 << 118
UNSEATED = 1 << 130
BLOCK = 1 << 142


class Contender(Struct, frozen=True):
    id: int
    points: int
    met: Mapping[int, int] = {}  # how many times, by rival
    apart: Set[int] = frozenset()  # whom they must not sit with. It holds both ways.
    claim: int = 0  # to a seat, if somebody has to be left over


Group = tuple[Contender, ...]


def pair_cost(one: Contender, other: Contender) -> int:
    if other.id in one.apart:
        return BLOCK
    gap = (one.points - other.points) ** 2
    meetings = one.met.get(other.id)
    return gap + REPEAT + meetings * MEETING if meetings else gap


def company_cost(table: Iterable[Contender]) -> int:
    return sum(pair_cost(one, other) for one, other in combinations(table, 2))


def table_cost(table: Group) -> int:
    return TABLE + len(table) ** 2 * SIZE_SQUARED + company_cost(table)


def unseated_cost(contender: Contender) -> int:
    """Beside `UNSEATED`, which is the same for everybody."""
    return contender.claim * CLAIM + contender.points * POINT_UNSEATED


def table_sizes(entrants: int, sizes: range) -> list[int]:
    """As few tables as seat the most, and as even as can be."""
    count = min(ceil(entrants / max(sizes)), entrants // min(sizes))
    seated = min(entrants, count * max(sizes))
    return [(seated + table) // count for table in reversed(range(count))]


def without_leftovers(ranked: Sequence[Contender], sizes: range) -> tuple[Group, Group]:
    """Those who fill the tables, and those with the least claim, for whom there is no seat."""
    extra = len(ranked) - sum(table_sizes(len(ranked), sizes))
    leftovers = tuple(nsmallest(extra, reversed(ranked), key=unseated_cost))
    return tuple(each for each in ranked if each not in leftovers), leftovers
