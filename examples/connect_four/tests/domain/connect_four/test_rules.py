"""A picture shows the grid's lower rows. R is red, Y is yellow, and it is red's turn."""

import pytest

from domain.actors import BotLevel, Person
from domain.analysis import Evidence
from domain.connect_four.bot import bot_move
from domain.connect_four.events import ConnectFourOptions, DiscDropped
from domain.connect_four.rules import DropDisc
from domain.dice import Dice
from domain.refusals import RefusalCode
from domain.table.audit import audit
from domain.table.commands import Join, Leave
from tests.domain.sitting import (
    ANN,
    BOB,
    CLEO,
    RED,
    SEED,
    YELLOW,
    Sitting,
    of_type,
    refusal_to_create,
)


def game_from(picture=". . . . . . ."):
    rows = [line.split() for line in reversed(picture.strip().splitlines())]
    game = Sitting.seated(ConnectFourOptions(columns=len(rows[0]))).start(first=RED)
    discs = [
        DiscDropped({"R": RED, "Y": YELLOW}[letter], column, row)
        for row, letters in enumerate(rows)
        for column, letter in enumerate(letters)
        if letter != "."
    ]
    game.record(discs)
    return game


def test_a_disc_falls_onto_the_pile():
    game = game_from("""
        . . Y . . . .
        . . R . . . .""")
    assert game.move(DropDisc(2)) == [DiscDropped(RED, column=2, row=2)]
    assert game.table.waiting_for == (YELLOW,)


ACROSS = """
    Y Y . Y . . .
    R R . R . . ."""
UPWARDS = """
    . . R Y . . .
    . . R Y . . .
    . . R Y . . ."""
RISING = """
    . . . R . . .
    . . . Y . . .
    . R Y R . . .
    R Y R Y Y . ."""
FALLING = """
    . . Y R . . .
    . . R Y R . .
    Y . Y R Y R ."""


@pytest.mark.parametrize("picture", [ACROSS, UPWARDS, RISING, FALLING])
def test_four_in_a_line_win(picture):
    game = game_from(picture)
    game.move(DropDisc(2))
    assert game.table.ranks == {RED: 1, YELLOW: 2}


def test_a_line_does_not_go_round_the_edge():
    game = game_from("""
        . Y . . . Y Y
        . R . . . R R""")
    game.move(DropDisc(0))
    assert not game.table.has_ended


def test_a_full_grid_is_a_draw():
    game = game_from("""
        . . R Y
        R Y R Y
        Y R Y R
        Y R Y R
        R Y R Y
        R Y R Y""")
    game.move(DropDisc(0))
    assert game.refusal(BOB, DropDisc(0)) is RefusalCode.INVALID_INPUT
    game.move(DropDisc(1))
    assert game.table.ranks == {RED: 1, YELLOW: 1}


def test_a_move_out_of_turn_or_off_the_grid_is_refused():
    game = game_from()
    assert game.refusal(BOB, DropDisc(0)) is RefusalCode.NOT_YOUR_TURN
    assert game.refusal(ANN, DropDisc(7)) is RefusalCode.INVALID_INPUT
    assert game.refusal(ANN, DropDisc(-1)) is RefusalCode.INVALID_INPUT


def test_a_table_has_two_seats_and_4_to_9_columns():
    assert Sitting.seated(ConnectFourOptions()).refusal(CLEO, Join()) is RefusalCode.GAME_FULL
    assert refusal_to_create(ConnectFourOptions(columns=10)) is RefusalCode.INVALID_INPUT


def test_who_resigns_loses():
    game = game_from()
    game.do(ANN, Leave())
    assert game.table.ranks == {RED: 2, YELLOW: 1}


def test_a_disc_is_dropped_for_who_runs_out_of_time():
    (dropped,) = of_type(DiscDropped, game_from().time_out())
    assert (dropped.color, dropped.row) == (RED, 0)


def test_verify_finds_a_disc_that_floats():
    def fault_in(event):
        evidence = Evidence(by_bot=False, typed_text=None, material=None)
        return audit(game_from().table, Person(ANN), [event], None, evidence).fault

    assert fault_in(DiscDropped(RED, column=3, row=0)) is None
    assert fault_in(DiscDropped(RED, column=3, row=1))


def test_a_hard_bot_wins_if_it_can_and_otherwise_blocks():
    threatened = """
        . . . . . Y .
        . . . . . Y .
        R . R . R Y ."""
    for picture, column in [(UPWARDS, 2), (threatened, 5)]:
        move = bot_move(game_from(picture).play, RED, BotLevel.HARD, Dice(SEED))
        assert move == DropDisc(column)
