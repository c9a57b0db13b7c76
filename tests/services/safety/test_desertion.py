"""Which departures are held against a player, and for how long."""

from datetime import timedelta

import pytest

from domain.table.commands import Join, Leave, Start
from domain.table.decide import decide
from domain.table.events import ClockExtended
from domain.table.evolve import fold
from domain.table.timeouts import decide_timeout
from services.safety.desertion import Attendance, attendance_in, barred_until
from services.safety.replays import ModeratorView
from tests.support.logs import NOON, Script, new_id

LEFT = Attendance({"bob": NOON}, frozenset())
STAYED = Attendance({}, frozenset({"bob"}))


@pytest.fixture
def game():
    script = Script()
    script.do(new_id(), Join())
    script.do(script.host, Start())
    return script


def player_in_turn(game):
    return game.table.seat(game.table.waiting_for[0]).player


def time_out(game):
    game.at += timedelta(seconds=60)
    game.happen(game.host, decide_timeout(game.table))


def test_leaving_an_even_game_is_a_desertion(game):
    leaver = player_in_turn(game)
    game.do(leaver, Leave())

    assert attendance_in(game) == Attendance({leaver: game.at}, game.table.members - {leaver})


def test_resigning_a_game_that_one_is_losing_is_not(game):
    rules = game.table.rules
    # Somebody has won a token long before ten rounds, if they head for it.
    while len(set(rules.scores(game.table.play).values())) == 1:
        table, player = game.table, player_in_turn(game)
        outcomes = [
            (move, score_after(game, player, move)) for move in rules.legal_moves(table.play)
        ]
        game.do(player, max(outcomes, key=lambda outcome: outcome[1])[0])
    scores = rules.scores(game.table.play)
    assert game.table.play.turns.rounds_completed < 10
    game.do(game.table.seat(min(scores, key=scores.get)).player, Leave())

    assert attendance_in(game).deserted_at == {}


def score_after(game, player, move):
    """The best that the turn can end with."""

    def best(table, depth):
        color = game.table.waiting_for[0]
        own = table.rules.scores(table.play)[color]
        if not depth or table.waiting_for != (color,):
            return own
        moves = table.rules.legal_moves(table.play)
        return max(best(fold(table, decide(table, each, player)), 0) for each in moves)

    return best(fold(game.table, decide(game.table, move, player)), 1)


def test_leaving_a_staller_is_no_desertion(game):
    time_out(game)
    game.do(player_in_turn(game), Leave())

    assert attendance_in(game).deserted_at == {}
    assert ModeratorView(game).turn_times(game.at)[0][2:] == (60, True)


def test_losing_a_seat_to_the_clock_is_a_desertion(game):
    staller = player_in_turn(game)
    while not game.table.has_ended:
        time_out(game)

    assert attendance_in(game).deserted_at == {staller: game.at}


def test_nothing_after_an_outage_is_held_against_anybody(game):
    game.happen(game.host, [ClockExtended(game.at + timedelta(seconds=60))])
    while not game.table.has_ended:
        time_out(game)

    assert attendance_in(game).deserted_at == {}


@pytest.mark.parametrize(
    ("games", "minutes"),
    [
        ([LEFT] * 2, None),
        ([LEFT] * 3, 2),
        ([LEFT] * 4, 5),
        ([LEFT] * 15, 60),
        ([LEFT] * 3 + [STAYED] * 2 + [LEFT], 2),
        ([LEFT] * 2 + [STAYED] + [LEFT], None),
        ([STAYED] * 10 + [LEFT] * 3, 2),
    ],
)
def test_the_wait_grows_and_finished_games_shorten_it(games, minutes):
    assert barred_until("bob", games) == (minutes and NOON + timedelta(minutes=minutes))
