"""Divides entrants among tables (N5, N8). The same field always gets the same tables."""

from collections.abc import Sequence

from domain.tournament.pairing.costs import Contender, Group, table_sizes
from domain.tournament.pairing.groups import in_groups
from domain.tournament.pairing.twos import in_twos

__all__ = ["Contender", "Group", "pair", "table_sizes"]


def pair(field: Sequence[Contender], sizes: range) -> list[Group]:
    """The best tables come first. Those level on points are taken in the order given."""
    ranked = sorted(field, key=lambda contender: -contender.points)
    places = {contender.id: place for place, contender in enumerate(ranked)}
    tables = in_twos(ranked) if max(sizes) == 2 else in_groups(ranked, sizes)
    ordered = [tuple(sorted(table, key=lambda each: places[each.id])) for table in tables]
    return sorted(ordered, key=lambda table: places[table[0].id])
