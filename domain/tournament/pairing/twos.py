"""Tables of two, by maximum-weight matching.

A matching holds the interpreter's lock: about 3 ms for 100 entrants, but 200 ms for 1,000. So a
large field is matched a section at a time. If each entrant can meet half of their section afresh,
it has a pairing with no repeat (Dirac's theorem), and 19 rounds leave more than half of 50.
"""

from collections.abc import Iterable, Sequence
from heapq import nsmallest
from itertools import combinations, pairwise

from domain.tournament.pairing.costs import (
    BLOCK,
    REPEAT,
    SIZE_SQUARED,
    Contender,
    Group,
    pair_cost,
    unseated_cost,
    without_leftovers,
)

EXACT_FIELD = 100
SECTION = 50
MAX_CHOICES = 40_000  # all the pairs of 200 entrants, or 40 for each of 1,000


def in_twos(ranked: Sequence[Contender]) -> list[Group]:
    if len(ranked) <= EXACT_FIELD:
        return _best(ranked)
    seated, _ = without_leftovers(ranked, range(2, 3))
    bounds = [*range(0, len(seated) - SECTION + 1, SECTION), len(seated)]
    tables = [table for start, end in pairwise(bounds) for table in _best(seated[start:end])]
    if 2 * len(tables) == len(seated) and all(pair_cost(*table) < REPEAT for table in tables):
        return tables
    return _best(ranked, _likely_pairs(ranked, tables))


def _likely_pairs(field: Sequence[Contender], tables: list[Group]) -> list[tuple[int, int]]:
    """Those tables, and each entrant's best partners in the whole field."""
    places = {contender.id: place for place, contender in enumerate(field)}
    pairs = {(places[one.id], places[other.id]) for one, other in tables}
    for place, contender in enumerate(field):
        costs = [
            (pair_cost(contender, other), abs(at - place), at)
            for at, other in enumerate(field)
            if at != place
        ]
        best = nsmallest(MAX_CHOICES // len(field), costs)
        pairs.update((min(place, at), max(place, at)) for *_, at in best)
    return sorted(pairs)


def _best(field: Sequence[Contender], pairs: Iterable[tuple[int, int]] = ()) -> list[Group]:
    """From those pairs of places, or else from all."""
    import rustworkx  # a server that pairs nobody saves its memory

    saved = [unseated_cost(contender) for contender in field]
    graph: rustworkx.PyGraph[Contender, int] = rustworkx.PyGraph()
    graph.add_nodes_from(field)
    graph.add_edges_from(
        [
            (one, other, SIZE_SQUARED + saved[one] + saved[other] - cost)  # always above zero
            for one, other in pairs or combinations(range(len(field)), 2)
            if (cost := pair_cost(field[one], field[other])) < BLOCK
        ]
    )
    matching = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    return [(field[one], field[other]) for one, other in sorted(map(sorted, matching))]
