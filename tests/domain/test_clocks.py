"""Clocks, absences and the host's interruptions, in both games."""

from datetime import timedelta

import pytest
from msgspec.structs import replace

from domain.actors import BotLevel, bot_player
from domain.labyrinth.options import LabyrinthOptions
from domain.mayage.events import ActivityResolved, CardDrawn
from domain.mayage.moves import Judge
from domain.mayage.pack import WORLD_KEYS
from domain.refusals import RefusalCode
from domain.table.commands import End, Join, Leave, Pause, Resume
from domain.table.events import (
    BotTookOver,
    FinishReason,
    GameFinished,
    PlayerResigned,
    TurnTimedOut,
    Visibility,
)
from domain.table.timeouts import TIME_TO_RECONNECT, decide_extension
from domain.table.timing import on_last_chance
from tests.domain.mayage.trips import GAME_MASTER, JUDGED, PACK, RIGHT, STANDARD, Trip, board_of
from tests.domain.sitting import (
    ANN,
    BOB,
    EVE,
    GREEN,
    NOON,
    PLAYER_AT,
    RED,
    SEED,
    YELLOW,
    TimedSitting,
    of_type,
)

TURN = timedelta(seconds=60)
THREE = (RED, YELLOW, GREEN)


def labyrinth(colors=(RED, YELLOW), **terms):
    return TimedSitting.seated(LabyrinthOptions.chosen(), colors, turn_seconds=60, **terms).start(
        RED
    )


class TimedTrip(TimedSitting, Trip):
    @classmethod
    def at_table(cls, options=STANDARD, colors=(RED, YELLOW)):
        trip = cls.created(options, SEED, PACK, sit=False, turn_seconds=60)
        trip.players = PLAYER_AT | ({RED: EVE} if options.game_master else {})
        for color in colors:
            trip.do(trip.players[color], Join(color))
        return trip


def play_turn(game):
    game.move(game.legal_moves[0])
    game.move(game.legal_moves[0])


def miss_turns(game, count):
    """Red times out, and everybody else plays. Returns the events of the last timeout."""
    for _ in range(count):
        while game.table.waiting_for != (RED,):
            play_turn(game)
        events = game.time_out()
    return events


def test_t4_one_clock_covers_the_insertion_and_the_move():
    game = labyrinth()
    game.wait(20)

    game.move(game.legal_moves[0])
    assert game.table.deadline == NOON + TURN

    game.move(game.legal_moves[0])
    assert game.table.deadline == game.now + TURN


def test_t4_another_seats_resignation_leaves_the_clock_running():
    game = labyrinth(THREE)
    game.wait(20)

    game.do(BOB, Leave())

    assert game.table.deadline == NOON + TURN


def test_t4_no_clock_runs_before_the_start_after_the_end_or_without_turn_seconds():
    untimed = TimedSitting.seated(LabyrinthOptions.chosen(), visibility=Visibility.PRIVATE).start()
    timed = labyrinth()
    timed.do(BOB, Leave())

    assert untimed.table.deadline is None
    assert [table.deadline for table in timed.tables] == [None, None, None, NOON + TURN, None]


def test_t4_a_roll_and_its_walk_share_a_clock_and_a_card_has_its_own():
    game = TimedTrip.begun()
    game.wait(10)
    assert game.roll(1).table.deadline == NOON + TURN

    game.move(next(walk for walk in game.legal_moves if walk.destination == "red"))
    cards_deadline = game.now + TURN
    game.wait(10)
    game.answer(YELLOW, RIGHT)
    assert game.table.deadline == cards_deadline

    game.answer(RED, RIGHT)
    assert (game.turn, game.table.deadline) == (RED, game.now + TURN)


def test_t4_a_game_master_judges_with_no_clock_running():
    game = TimedTrip.begun(JUDGED)
    game.visit(WORLD_KEYS[0])

    game.answer(RED, RIGHT)

    assert game.table.deadline is None


def test_t5_a_game_master_still_judges_those_who_answered_in_time():
    game = TimedTrip.begun(JUDGED)
    game.visit_red()
    game.answer(YELLOW, RIGHT)

    events = game.time_out()
    assert of_type(TurnTimedOut, events) == [TurnTimedOut(RED)]
    assert not of_type(ActivityResolved, events)
    assert game.table.deadline is None

    game.do(GAME_MASTER, Judge(game.play.card.draw, (YELLOW,)))
    assert game.umbrellas == {RED: 0, YELLOW: 1}


def test_t5_a_card_that_nobody_answered_fails_without_the_game_master():
    game = TimedTrip.begun(JUDGED)
    game.visit_red()

    (resolved,) = of_type(ActivityResolved, game.time_out())

    assert resolved.winners == ()


def test_t5_the_third_missed_turn_in_a_row_resigns():
    game = labyrinth()
    miss_turns(game, 1)
    assert on_last_chance(game.table) == []
    miss_turns(game, 1)
    assert on_last_chance(game.table) == [RED]
    assert game.table.resigned == ()

    miss_turns(game, 1)

    assert on_last_chance(game.table) == []
    assert game.table.resigned == (RED,)
    assert game.table.ranks == {YELLOW: 1, RED: 2}


def test_t5_a_move_of_ones_own_starts_the_count_again_even_if_that_turn_times_out():
    game = labyrinth()
    miss_turns(game, 2)
    play_turn(game)

    game.move(game.legal_moves[0])
    assert on_last_chance(game.table) == []
    game.time_out()
    miss_turns(game, 2)
    assert game.table.resigned == ()

    miss_turns(game, 1)
    assert game.table.resigned == (RED,)


def test_t5_several_timeouts_in_one_turn_of_mayage_count_once():
    game = TimedTrip.begun(board=board_of("start " + " ".join(WORLD_KEYS)))

    while not game.table.resigned:
        game.time_out()

    assert game.play.turns.rounds_completed == 2
    assert game.events.count(TurnTimedOut(RED)) > 3
    assert game.table.resigned == (RED,)


def test_t5_a_seat_that_resigns_on_a_red_space_resigns_once_and_leaves_the_card_to_the_others():
    game = TimedTrip.begun(STANDARD, THREE, board=board_of("start red1 red2 red3 red4 red5 red6"))
    two_missed = replace(game.table.timing, missed_rounds={RED: frozenset({-2, -1})})
    game.tables[-1] = replace(game.table, timing=two_missed)
    assert of_type(CardDrawn, game.time_out())
    assert game.table.waiting_for == (YELLOW, GREEN)

    game.time_out()

    assert of_type(PlayerResigned, game.events) == [PlayerResigned(RED)]
    assert game.table.waiting_for == (YELLOW,)


def test_t5_a_bot_takes_over_an_absent_seat_where_the_table_allows_it():
    game = labyrinth(takeover=BotLevel.EASY)

    events = miss_turns(game, 3)

    assert BotTookOver(RED, bot_player(BotLevel.EASY, RED), BotLevel.EASY) in events
    assert (game.table.resigned, game.table.host) == ((), BOB)


@pytest.mark.parametrize(
    ("outage", "back_after", "left"),
    [(20, 60, 20 + TIME_TO_RECONNECT.seconds), (3600, 3600, 60)],
)
def test_an_outage_is_given_back_up_to_a_whole_turn(outage, back_after, left):
    game = labyrinth()
    game.wait(back_after)

    game.record(decide_extension(game.table, timedelta(seconds=outage), game.now))
    game.move(game.legal_moves[0])

    assert game.table.deadline == game.now + timedelta(seconds=left)


def test_a_pause_stops_play_and_the_clock_and_resuming_gives_a_whole_turn():
    game = labyrinth(visibility=Visibility.PRIVATE)
    move = game.legal_moves[0]

    game.do(ANN, Pause())
    assert (game.table.deadline, game.table.waiting_for) == (None, ())
    assert game.refusal(ANN, move) is game.refusal(ANN, Pause()) is RefusalCode.WRONG_PHASE

    game.wait(3600)
    game.do(ANN, Resume())
    assert game.table.deadline == game.now + TURN
    assert game.refusal(ANN, Resume()) is RefusalCode.WRONG_PHASE


@pytest.mark.parametrize("command", [Pause(), Resume(), End()])
def test_only_the_host_of_a_private_game_interrupts_it(command):
    assert labyrinth().refusal(ANN, command) is RefusalCode.NOT_ALLOWED
    assert labyrinth(visibility=Visibility.PRIVATE).refusal(BOB, command) is RefusalCode.NOT_ALLOWED


def test_a_game_ended_early_is_ranked_as_it_stands():
    game = Trip.begun(STANDARD, THREE).collect({YELLOW: 1})

    assert game.do(ANN, End()) == [
        GameFinished(FinishReason.ENDED_BY_HOST, {RED: 2, YELLOW: 1, GREEN: 2})
    ]
