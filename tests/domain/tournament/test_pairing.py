"""Pairings, compared with a search of all pairings (N5, N8)."""

import random
from collections import Counter
from itertools import combinations

import pytest

from domain.tournament.pairing import Contender, pair, table_sizes, twos


def field_of(count, draw, *, meetings, blocks):
    met, apart = [Counter() for _ in range(count)], [set() for _ in range(count)]
    for _ in range(meetings):
        one, other = draw.sample(range(count), 2)
        met[one][other] += 1
        met[other][one] += 1
    for _ in range(blocks):
        one, other = draw.sample(range(count), 2)
        apart[one].add(other)
        apart[other].add(one)
    return [
        Contender(each, 6 * draw.randrange(8), met[each], apart[each], draw.randrange(2))
        for each in range(count)
    ]


def all_pairings(field, size):
    if not field:
        yield []
        return
    first, *others = field
    yield from all_pairings(others, size)
    for company in (each for count in range(1, size) for each in combinations(others, count)):
        table = (first, *company)
        if not any(other.id in one.apart for one, other in combinations(table, 2)):
            for rest in all_pairings([each for each in others if each not in company], size):
                yield [table, *rest]


def faults(field, tables):
    """In the order in which the rules weigh them."""
    pairs = [each for table in tables for each in combinations(table, 2)]
    seated = [each.id for table in tables for each in table]
    unseated = [each for each in field if each.id not in seated]
    assert len(seated) == len(set(seated))
    assert not any(other.id in one.apart for one, other in pairs)
    return (
        len(unseated),
        len(tables),
        sum(len(table) ** 2 for table in tables),
        sum(each.claim for each in unseated),
        sum(other.id in one.met for one, other in pairs),
        sum(one.met[other.id] for one, other in pairs),
        sum(each.points for each in unseated),
        sum((one.points - other.points) ** 2 for one, other in pairs),
    )


@pytest.mark.parametrize(("size", "most"), [(2, 9), (3, 7), (4, 7)])
def test_n5_a_small_field_gets_the_best_of_all_pairings(size, most):
    draw = random.Random(size)
    for _ in range(50):
        count = draw.randint(2, most)
        field = field_of(count, draw, meetings=draw.randrange(3 * count), blocks=draw.randrange(6))

        best = min(faults(field, tables) for tables in all_pairings(field, size))

        assert faults(field, pair(field, range(2, size + 1))) == best


def test_n8_a_large_field_at_tables_of_two_does_as_well_as_one_matching_of_it_all(monkeypatch):
    draw = random.Random(0)
    fields = [
        field_of(count, draw, meetings=9 * count, blocks=5 * count) for count in (151, 129, 240)
    ]
    for field in fields[1:]:  # each of the first ten has one possible rival, far below
        for loner, friend in zip(field[:10], field[-10:], strict=True):
            for other in (each for each in field if each.id not in (loner.id, friend.id)):
                loner.apart.add(other.id)
                other.apart.add(loner.id)
    in_sections = [faults(field, pair(field, range(2, 3))) for field in fields]

    monkeypatch.setattr(twos, "EXACT_FIELD", 240)

    whole = [faults(field, pair(field, range(2, 3))) for field in fields]
    assert [each[:6] for each in in_sections] == [each[:6] for each in whole]


@pytest.mark.parametrize("size", [3, 4])
def test_n5_two_camps_that_block_each_other_are_all_seated_apart(size):
    camps = [range(0, 30, 2), range(1, 30, 2)]
    field = [Contender(each, each, Counter(), set(camps[1 - each % 2])) for each in range(30)]

    unseated, *_ = faults(field, pair(field, range(2, size + 1)))

    assert unseated == 0


@pytest.mark.parametrize(
    ("entrants", "sizes", "expected"),
    [
        (10, range(2, 5), [4, 3, 3]),
        (5, range(2, 5), [3, 2]),
        (4, range(2, 4), [2, 2]),
        (7, range(2, 3), [2, 2, 2]),
        (5, range(3, 5), [4]),
        (1, range(2, 5), []),
    ],
)
def test_n8_tables_are_as_even_as_can_be(entrants, sizes, expected):
    assert table_sizes(entrants, sizes) == expected
