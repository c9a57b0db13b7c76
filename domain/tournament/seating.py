"""Who plays next: in a round (N8), or in an arena (N9). Blocks are given, and never stored."""

import hashlib
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

from msgspec.structs import replace

from domain.actors import PlayerId
from domain.tournament.pairing import Contender, Group, pair, table_sizes
from domain.tournament.state import Entrant, Tournament

WAIT_FOR_FULL_TABLE = timedelta(seconds=5)
WAIT_FOR_OTHER_RIVALS = timedelta(seconds=20)
MAX_CLAIM = 100  # seconds of waiting
MAX_TABLES = 20_000  # twice what 1,000 entrants fill in 20 rounds

Blocks = Mapping[str, Collection[str]]  # for each player, those on either side of a block


class Seating(NamedTuple):
    tables: tuple[tuple[PlayerId, ...], ...]
    byes: tuple[PlayerId, ...] = ()


def seat_round(tournament: Tournament, blocks: Blocks, seed: str) -> Seating:
    entrants, sizes = tournament.still_in, tournament.table_sizes
    byes = {entrant.index: len(entrant.bye_rounds) for entrant in entrants}
    field = _field(entrants, blocks, f"{seed}:{tournament.round}")
    field = [each for each in field if len(field) - len(each.apart) >= min(sizes)]
    fewest = min((byes[each.id] for each in field), default=0)
    tables = pair([replace(each, claim=int(byes[each.id] > fewest)) for each in field], sizes)

    seated = {each.id for table in tables for each in table}
    rested = [index for index, count in byes.items() if index not in seated and not count]
    if all(byes.values()):  # a further bye is only for one whom the numbers leave over
        left_over = [each.id for each in field if each.id not in seated and byes[each.id] == fewest]
        rested = left_over[: len(field) - sum(table_sizes(len(field), sizes))]
    return Seating(
        _players(tournament, tables), tuple(tournament.entrants[index].player for index in rested)
    )


def ready_in_arena(tournament: Tournament, now: datetime) -> list[Entrant]:
    return [each for each in tournament.entrants if each.is_free and each.free_since <= now]


def seat_arena(
    tournament: Tournament, present: Collection[str], blocks: Blocks, now: datetime, seed: str
) -> Seating:
    assert tournament.started_at is not None
    ready = {
        each.index: each
        for each in ready_in_arena(tournament, now)
        if each.bot_level or each.player in present
    }
    waits = {
        index: now - max(each.free_since, tournament.started_at) for index, each in ready.items()
    }
    just_left: dict[int, set[int]] = {index: set() for index in ready}
    for index, entrant in ready.items():
        for rival in _rivals_just_left(tournament, entrant, now):
            if rival in ready:
                just_left[index].add(rival)
                just_left[rival].add(index)
    field = [
        replace(
            each,
            apart=each.apart | just_left[each.id],
            claim=min(int(waits[each.id].total_seconds()), MAX_CLAIM),
        )
        for each in _field(list(ready.values()), blocks, f"{seed}:{len(tournament.tables)}")
    ]
    sizes = tournament.table_sizes
    tables = [
        table
        for table in pair(field, sizes)
        if len(table) == max(sizes) or any(waits[each.id] >= WAIT_FOR_FULL_TABLE for each in table)
    ]
    return Seating(_players(tournament, tables[: MAX_TABLES - len(tournament.tables)]))


def _rivals_just_left(tournament: Tournament, entrant: Entrant, now: datetime) -> list[int]:
    if not entrant.tables:
        return []
    last = tournament.tables[entrant.tables[len(entrant.tables) - 1]]
    if last.ended_at is None or now - last.ended_at >= WAIT_FOR_OTHER_RIVALS:
        return []
    return [index for index in last.entrants if index != entrant.index]


def _field(entrants: Sequence[Entrant], blocks: Blocks, seed: str) -> list[Contender]:
    """In an order that the seed draws, so that the order of entry gives nobody an advantage."""
    indexes: dict[str, int] = {entrant.player: entrant.index for entrant in entrants}
    drawn = sorted(entrants, key=lambda it: hashlib.sha256(f"{seed}:{it.player}".encode()).digest())
    return [
        Contender(
            each.index,
            each.points,
            Counter(each.rivals),
            {indexes[other] for other in blocks.get(each.player, ()) if other in indexes},
        )
        for each in drawn
    ]


def _players(tournament: Tournament, tables: Sequence[Group]) -> tuple[tuple[PlayerId, ...], ...]:
    return tuple(tuple(tournament.entrants[each.id].player for each in table) for table in tables)
