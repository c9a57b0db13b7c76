"""The points of a game (N3), and what else a tournament learns from it (N6, N9)."""

from itertools import product

import pytest

from domain.table.commands import Leave
from domain.tournament.scoring import points_for, score
from tests.domain.organized import OrganizedSitting
from tests.domain.sitting import ANN, BOB, CLEO
from tests.domain.tournament.hosting import OPTIONS


@pytest.mark.parametrize(
    ("ranks", "points"),
    [
        ((1, 2), (12, 0)),
        ((1, 1), (6, 6)),
        ((2, 1, 3), (6, 12, 0)),
        ((1, 1, 3), (9, 9, 0)),
        ((1, 2, 3, 4), (12, 8, 4, 0)),
        ((1, 2, 2, 2), (12, 4, 4, 4)),
        ((1, 1, 3, 3), (10, 10, 2, 2)),
    ],
)
def test_n3_points_are_a_share_of_12(ranks, points):
    assert points_for(ranks, [True] * len(ranks)) == points


def test_n3_every_table_gives_out_six_for_each_seat():
    for seats in 2, 3, 4:
        for ranks in product(range(seats), repeat=seats):
            assert sum(points_for(ranks, [True] * seats)) == 6 * seats


def test_n3_a_seat_that_made_no_move_gets_nothing_and_ranks_last():
    assert points_for((1, 2, 3), (False, True, True)) == (0, 12, 6)
    assert points_for((1, 1, 1, 4), (False, False, False, True)) == (0, 0, 0, 12)


def play_turns(sitting, count):
    for _ in range(count):
        turns = sitting.play.turns
        while sitting.play.turns == turns:
            sitting.move(sitting.legal_moves[0])


@pytest.mark.parametrize(("turns", "is_early"), [(0, True), (4, True), (5, False), (6, False)])
def test_n9_resigning_before_ones_third_turn_is_over_is_early(turns, is_early):
    sitting = OrganizedSitting.of_tournament(OPTIONS, ANN, BOB)
    starter = sitting.player_in_turn
    play_turns(sitting, turns)

    sitting.do(starter, Leave())

    early = ([ANN, BOB].index(starter),) if is_early else ()
    assert score(0, sitting.tables, is_arena=True).resigned_early == early
    assert score(0, sitting.tables, is_arena=False).resigned_early == ()


def test_n6_those_who_never_come_hold_a_table_for_three_turns_each():
    sitting = OrganizedSitting.of_tournament(OPTIONS, ANN, BOB, CLEO)
    timeouts = 0

    while not sitting.table.has_ended:
        if sitting.player_in_turn == ANN:
            play_turns(sitting, 1)
        else:
            sitting.time_out()
            timeouts += 1

    scored = score(0, sitting.tables, is_arena=True)
    assert timeouts == 6
    assert (scored.points, scored.timed_out, scored.resigned_early) == ((12, 0, 0), (1, 2), ())
