"""Tables of three or four. No fast method finds the best, so only a small field is searched."""

from collections.abc import Sequence
from functools import cache
from itertools import combinations, product

from domain.tournament.pairing.costs import (
    BLOCK,
    REPEAT,
    UNSEATED,
    Contender,
    Group,
    company_cost,
    pair_cost,
    table_cost,
    table_sizes,
    unseated_cost,
    without_leftovers,
)

EXACT_FIELD = 12
LOOKAHEAD = 200  # entrants, when a table is filled
NEARBY_TABLES = 16
PASSES = 4


def in_groups(ranked: Sequence[Contender], sizes: range) -> list[Group]:
    """A large field is seated from the top down, and then improved by exchanges."""
    if len(ranked) <= EXACT_FIELD:
        return _best(ranked, sizes)
    seated, _ = without_leftovers(ranked, sizes)
    waiting = list(seated)
    tables = [_fill(waiting, size) for size in table_sizes(len(seated), sizes)]
    for _pass in range(PASSES):
        improved = [_improve(tables, index) for index in range(len(tables))]
        if not any(improved):
            break
    return _without_blocks(tables, sizes)


def _fill(waiting: list[Contender], size: int) -> Group:
    """Takes the first who waits, and the nearest who are new to the table."""
    table = [waiting.pop(0)]
    while len(table) < size:
        costs = []
        for candidate in waiting[:LOOKAHEAD]:
            costs.append(sum(pair_cost(candidate, each) for each in table))
            if costs[-1] < REPEAT:
                break
        table.append(waiting.pop(costs.index(min(costs))))
    return tuple(table)


def _improve(tables: list[Group], index: int) -> bool:
    """If that table has a repeat or a block, makes the first exchange that lowers the cost."""
    cost = company_cost(tables[index])
    if cost < REPEAT:
        return False
    nearest = sorted(range(len(tables)), key=lambda other: abs(other - index))[1:]
    for other in nearest if cost >= BLOCK else nearest[:NEARBY_TABLES]:
        ours, theirs = tables[index], tables[other]
        exchanges = (
            (_swapped(ours, out, into), _swapped(theirs, into, out))
            for out, into in product(ours, theirs)
            if into.apart.isdisjoint(each.id for each in ours if each is not out)
        )
        best = min([(ours, theirs), *exchanges], key=lambda both: sum(map(company_cost, both)))
        if best[0] is not ours:
            tables[index], tables[other] = best
            return True
    return False


def _swapped(table: Group, out: Contender, into: Contender) -> Group:
    return tuple(into if each is out else each for each in table)


def _without_blocks(tables: list[Group], sizes: range) -> list[Group]:
    """Splits each table that still has a block, and finds a seat for whoever that leaves out."""
    kept: list[Group] = []
    unseated: list[Contender] = []
    for table in tables:
        parts = [table] if company_cost(table) < BLOCK else _best(table, sizes)
        kept += parts
        unseated += [each for each in table if not any(each in part for part in parts)]
    alone: list[Group] = []
    for contender in unseated:
        hosts = [*alone, *sorted(kept, key=len)]
        for table in (each for each in hosts if any(o.id not in contender.apart for o in each)):
            parts = _best((*table, contender), sizes)
            if sum(map(len, parts)) > len(table):
                (alone if table in alone else kept).remove(table)
                kept += parts
                break
        else:
            alone.append((contender,))
    return kept


def _best(field: Sequence[Contender], sizes: range) -> list[Group]:
    """Of all the ways to seat them."""

    @cache
    def cost_of(table: tuple[int, ...]) -> int:
        return table_cost(tuple(field[each] for each in table))

    @cache
    def search(left: tuple[int, ...]) -> tuple[int, tuple[tuple[int, ...], ...]]:
        if not left:
            return 0, ()
        first, others = left[0], left[1:]
        cost, tables = search(others)
        best = cost + UNSEATED + unseated_cost(field[first]), tables
        for size in sizes:
            for company in combinations(others, size - 1):
                table = (first, *company)
                if cost_of(table) < best[0]:
                    cost, tables = search(tuple(each for each in others if each not in company))
                    best = min(best, (cost + cost_of(table), (table, *tables)))
        return best

    _, tables = search(tuple(range(len(field))))
    return [tuple(field[each] for each in table) for table in tables]
