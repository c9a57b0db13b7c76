"""The board that ships: its shape, its walks, and how long a game on it takes."""

import math
import random
from collections import Counter
from itertools import combinations
from statistics import mean

import pytest

from domain.colors import Color
from domain.mayage.board import walks
from domain.mayage.events import MayageOpening
from domain.mayage.journey import begin
from domain.mayage.moves import AnswerCard, RollDie
from domain.mayage.options import MayageOptions
from domain.mayage.pack import WORLD_KEYS
from domain.mayage.wheel import WHEEL
from domain.table.evolve import fold
from tests.domain.mayage.trips import RIGHT, WRONG, Trip, distances_from, planned_walk
from tests.domain.sitting import PLAYER_AT, seed_numbered

POINTS = {key: (space.x, space.y) for key, space in WHEEL.items()}
PATHS = [(key, near) for key, space in WHEEL.items() for near in space.neighbors if key < near]
SPACE_WIDTH = 8  # of the board's 100


def test_the_board_has_one_start_seven_worlds_and_some_red_spaces():
    kinds = Counter(space.kind for space in WHEEL.values())

    assert 45 <= len(WHEEL) <= 55
    assert kinds["START"] == 1
    assert kinds["RED"] > 1
    assert [key for key, space in WHEEL.items() if space.kind == "WORLD"] == list(WORLD_KEYS)


def test_the_board_is_connected_both_ways_with_junctions_and_no_dead_end():
    exits = [len(set(space.neighbors)) for space in WHEEL.values()]

    assert distances_from("start").keys() == WHEEL.keys()
    assert all(key in WHEEL[near].neighbors for key in WHEEL for near in WHEEL[key].neighbors)
    assert min(exits) == 2
    assert sum(count > 2 for count in exits) >= 7


def test_spaces_lie_within_the_frame_and_do_not_overlap():
    assert all(abs(axis - 50) <= 50 - SPACE_WIDTH / 2 for xy in POINTS.values() for axis in xy)
    assert min(math.dist(*pair) for pair in combinations(POINTS.values(), 2)) >= SPACE_WIDTH


def straddles(path, other):
    (ax, ay), (bx, by) = map(POINTS.get, other)
    one, two = ((bx - ax) * (y - ay) - (by - ay) * (x - ax) for x, y in map(POINTS.get, path))
    return one * two < 0


def test_no_paths_cross():
    pairs = combinations(PATHS, 2)

    assert [pair for pair in pairs if straddles(*pair) and straddles(*reversed(pair))] == []


def every_walk(trail, left):
    """By brute force, from the words of M3, M5 and M6. A trail begins with its origin."""
    here = trail[-1]
    if here != trail[0] and (left == 0 or here in WORLD_KEYS):
        yield trail[1:]
    for there in WHEEL[here].neighbors if left else ():
        if trail[-2:-1] != (there,):
            yield from every_walk((*trail, there), left - 1)


def test_every_roll_from_every_space_has_a_walk_and_exactly_the_legal_ones_are_listed():
    for origin in WHEEL:
        for length in range(1, 9):
            legal, listed = set(every_walk((origin,), length)), walks(WHEEL, origin, length)

            assert listed
            assert listed.keys() == {steps[-1] for steps in legal}
            assert all(steps in legal and steps[-1] == end for end, steps in listed.items())


class UnstoredTrip(Trip):
    """Skips storage, which would slow a thousand games."""

    def record(self, events):
        self.tables = [fold(self.table if self.tables else None, events)]
        return events


def turns_taken(number):
    luck = random.Random(number)
    game = UnstoredTrip.at_table(colors=PLAYER_AT, seed=seed_numbered(number)).start()
    while not game.table.has_ended:
        journey = game.play
        if journey.card:
            game.move(AnswerCard(RIGHT if luck.random() < 0.7 else WRONG, journey.card.draw))
        else:
            game.move(planned_walk(journey) if journey.die else RollDie())
    return game.play.turns.rounds_completed


@pytest.mark.lengthy
def test_a_game_of_four_who_plan_their_route_fits_a_lesson():
    assert 9 <= mean(map(turns_taken, range(1000))) <= 14


def test_the_spaces_come_in_one_order_however_the_opening_lists_them():
    def spaces(board):
        opening = MayageOpening(board, umbrellas=50)
        return list(begin(MayageOptions(), [Color.RED, Color.BLUE], opening).board)

    assert spaces(WHEEL) == spaces(dict(reversed(WHEEL.items())))
