"""Seeded tournaments with late comers, leavers and blocks, checked against a separate tally."""

import random
from collections import Counter, defaultdict
from datetime import timedelta
from fractions import Fraction
from itertools import combinations, permutations
from math import ceil

import pytest

from domain.refusals import Refusal
from domain.tournament.commands import Join, Leave, Remove, Start
from domain.tournament.scoring import points_for
from domain.tournament.state import Status
from tests.domain.tournament.hosting import HOST, Hosting


class Crowd:
    """Plays at random, and keeps its own account of who is in and what they have won."""

    def __init__(self, count, seed, *, blocks, **options):
        self.draw = random.Random(seed)
        players = [f"p{number}" for number in range(count)]
        early = max(2, count - count // 5)
        self.hosting = Hosting(players[:early], **options)
        self.still_in, self.late, self.out = set(players[:early]), players[early:], []
        self.points, self.byes, self.rivals = Counter(), Counter(), defaultdict(list)
        for _ in range(blocks):
            self.hosting.block(*self.draw.sample(players, 2))
        self.hosting.do(HOST, Start())

    def come_and_go(self):
        for waiting in self.late, self.out:
            if waiting and self.draw.random() < 0.6:
                player = waiting.pop()
                if not isinstance(self.hosting.ask(player, Join()), Refusal):
                    self.hosting.do(player, Join())
                    self.still_in.add(player)
        if len(self.still_in) > 2 and self.draw.random() < 0.5:
            player = self.draw.choice(sorted(self.still_in))
            self.hosting.do(
                *((HOST, Remove(player)) if self.draw.random() < 0.2 else (player, Leave()))
            )
            self.still_in.remove(player)
            self.out.append(player)

    def finish(self, table, **seats):
        players = self.hosting.players_at(table)
        if self.draw.random() < 0.05:
            self.hosting.score(table, None, **seats)
            return
        points = points_for([self.draw.randrange(4) for _ in players], [True] * len(players))
        self.hosting.score(table, points, **seats)
        self.count(players, points)

    def count(self, players, points):
        self.points.update(dict(zip(players, points, strict=True)))
        for player, rival in permutations(players, 2):
            self.rivals[player].append(rival)

    def are_blocked(self, one, other):
        return other in self.hosting.blocks.get(one, ())

    def check_n4(self):
        standings = self.hosting.standings

        def merit(player):
            rivals = self.rivals[player]
            return self.points[player], Fraction(
                sum(self.points[it] for it in rivals), len(rivals) or 1
            )

        merits = [merit(player) for player in standings]
        assert merits == sorted(merits, reverse=True)
        assert self.still_in | self.points.keys() <= standings.keys()
        for standing, own in zip(standings.values(), merits, strict=True):
            assert (standing.rank, standing.points) == (1 + merits.index(own), own[0])
            assert standing.byes == self.byes[standing.player]


FIELDS = [(2, 3), (3, 8), (4, 6), (5, 20), (7, 7), (10, 5), (13, 4), (33, 6), (65, 5), (200, 3)]


@pytest.mark.parametrize("size", [2, 3, 4])
@pytest.mark.parametrize(("count", "rounds"), FIELDS)
def test_rounds_keep_n4_to_n8(count, rounds, size):
    blocks = count // 3 if (count + size) % 2 else 0
    crowd = Crowd(count, count + size, blocks=blocks, size=size, rounds=rounds, break_seconds=5)
    hosting = crowd.hosting
    for number in range(1, rounds + 1):
        hosting.advance(seconds=5)

        (paired,) = hosting.pairings[number - 1 :]
        tables = [table.players for table in paired.tables]
        seated = [player for table in tables for player in table]
        pairs = [each for table in tables for each in combinations(table, 2)]
        assert len(seated) == len(set(seated))
        assert set(seated) | set(paired.byes) <= crowd.still_in
        assert not any(crowd.are_blocked(*each) for each in pairs)
        check_n8(
            crowd, paired, crowd.still_in - set(seated), size, is_free=not blocks or count > 20
        )
        if count > 2 * size * number * (size - 1):
            assert not any(other in crowd.rivals[one] for one, other in pairs)

        crowd.byes.update(paired.byes)
        crowd.points.update(dict.fromkeys(paired.byes, 12))
        crowd.come_and_go()
        for table in hosting.state.running_tables:
            if count < 20:
                hosting.advance(minutes=1)
                assert (hosting.state.round, hosting.state.status) == (number, Status.RUNNING)
            crowd.finish(table)
        hosting.advance()
        assert hosting.state.round == number
        crowd.check_n4()
    assert hosting.state.status is Status.FINISHED


def check_n8(crowd, paired, unseated, size, *, is_free):
    """A field is free if blocks are too few to change the sizes of its tables."""
    fewest = min(crowd.byes[player] for player in crowd.still_in)
    assert all(crowd.byes[player] == 0 or fewest > 0 for player in paired.byes)
    assert {player for player in unseated if not crowd.byes[player]} <= set(paired.byes)
    if is_free:
        entrants, sizes = len(crowd.still_in), [len(table.players) for table in paired.tables]
        assert len(unseated) == (entrants % 2 if size == 2 else 0)
        assert len(sizes) == ceil((entrants - len(unseated)) / size)
        assert max(sizes) - min(sizes) <= 1
        assert set(paired.byes) == unseated
        assert all(crowd.byes[player] == fewest for player in unseated)


@pytest.mark.parametrize("size", [2, 3, 4])
@pytest.mark.parametrize("count", [2, 3, 6, 17, 200])
def test_an_arena_keeps_n4_n5_n9_and_n10(count, size):
    crowd = Crowd(count, count + size, blocks=count // 3, size=size, minutes=3 if count < 50 else 1)
    hosting, draw = crowd.hosting, crowd.draw
    playing, last_game, held_until, resigned, ready_since = set(), {}, {}, Counter(), {}

    def may_meet(one, other):
        games = [last_game.get(one), last_game.get(other)]
        just_left = any(
            {one, other} <= game[0] and hosting.now - game[1] < timedelta(seconds=20)
            for game in filter(None, games)
        )
        return not (just_left or crowd.are_blocked(one, other))

    while hosting.now + timedelta(seconds=1) < hosting.state.ends_at:
        hosting.pairings.clear()
        hosting.advance(seconds=1)
        ready = crowd.still_in - playing - hosting.absent
        ready = {player for player in ready if held_until.get(player, hosting.now) <= hosting.now}
        for table in (table.players for paired in hosting.pairings for table in paired.tables):
            assert set(table) <= ready
            assert all(may_meet(*each) for each in combinations(table, 2))
            ready -= set(table)
            playing |= set(table)
        possible = (each for each in combinations(sorted(ready), 2) if may_meet(*each))
        ready_since = {each: ready_since.get(each, hosting.now) for each in possible}
        assert all(hosting.now - since < timedelta(seconds=8) for since in ready_since.values())

        if draw.random() < 0.2:
            crowd.come_and_go()
            hosting.absent = set(draw.sample(sorted(crowd.still_in), len(crowd.still_in) // 8))
        for table in (table for table in hosting.state.running_tables if draw.random() < 0.06):
            players, early = hosting.players_at(table), (0,) if draw.random() < 0.2 else ()
            crowd.finish(table, resigned_early=early)
            playing -= set(players)
            last_game |= dict.fromkeys(players, (set(players), hosting.now))
            if early:
                held_until[players[0]] = hosting.now + timedelta(minutes=2 ** resigned[players[0]])
                resigned[players[0]] += 1

    for table in hosting.state.running_tables:
        crowd.count(hosting.players_at(table), [6] * len(table.entrants))
    hosting.advance(seconds=1)
    assert hosting.state.status is Status.FINISHED
    assert hosting.state.tables
    crowd.check_n4()
