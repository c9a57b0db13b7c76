"""Tables of two, by maximum-weight matching."""

from collections.abc import Sequence
from itertools import combinations, islice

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

# The matching holds the interpreter's lock: about 5 ms for this many, but 250 ms for 1,000.
EXACT_FIELD = 128
SECTION = 50
HELPING_TABLES = 24  # more than the rivals that anybody has met before the last round
OTHERS_UNSEATED = 8


def in_twos(ranked: Sequence[Contender]) -> list[Group]:
    """A large field is matched in sections, and then again around each who has fared badly."""
    if len(ranked) <= EXACT_FIELD:
        return _best(ranked)
    seated, leftovers = without_leftovers(ranked, range(2, 3))
    partners: dict[int, Contender] = {}
    for start in range(0, len(seated), SECTION):
        _match(seated[start : start + SECTION], partners)
    for contender in seated:
        partner = partners.get(contender.id)
        if partner is None or pair_cost(contender, partner) >= REPEAT:
            _match(_around(contender, (*seated, *leftovers), partners), partners)
    return [(one, other) for one in ranked if (other := partners.get(one.id)) and one.id < other.id]


def _around(
    contender: Contender, field: Sequence[Contender], partners: dict[int, Contender]
) -> list[Contender]:
    """Their own table, those of their best partners, and the nearest who have no table."""
    nearest = sorted(field, key=lambda other: pair_cost(contender, other))
    others = [other for other in nearest if other is not contender]
    helpers = (each for each in others if each.id in partners and each.id not in contender.apart)
    unseated = (each for each in others if each.id not in partners)
    group = [contender, *islice(helpers, HELPING_TABLES), *islice(unseated, OTHERS_UNSEATED)]
    group += [partners[each.id] for each in group if each.id in partners]
    return list({each.id: each for each in group}.values())


def _match(group: Sequence[Contender], partners: dict[int, Contender]) -> None:
    for contender in group:
        partners.pop(contender.id, None)
    for one, other in _best(group):
        partners[one.id], partners[other.id] = other, one


def _best(field: Sequence[Contender]) -> list[Group]:
    import rustworkx  # a server that pairs nobody saves its memory

    saved = [unseated_cost(contender) for contender in field]
    graph: rustworkx.PyGraph[Contender, int] = rustworkx.PyGraph()
    graph.add_nodes_from(field)
    graph.add_edges_from(
        [
            (one, other, SIZE_SQUARED + saved[one] + saved[other] - cost)  # always above zero
            for one, other in combinations(range(len(field)), 2)
            if (cost := pair_cost(field[one], field[other])) < BLOCK
        ]
    )
    matching = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    return [(field[one], field[other]) for one, other in sorted(map(sorted, matching))]
