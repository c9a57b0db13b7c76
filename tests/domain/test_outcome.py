"""What explains a result."""

from domain.labyrinth.options import LabyrinthOptions
from domain.table.commands import Leave
from domain.table.events import AbortReason, GameAborted
from domain.table.outcome import UnratedReason, ran_out_of_time, unrated_reason
from tests.domain.sitting import ANN, BOB, GREEN, RED, YELLOW, TimedSitting
from tests.domain.test_clocks import THREE, labyrinth, miss_turns, play_turn


def test_a_loss_on_time_is_told_from_giving_up_after_two_missed_turns():
    timed_out, gave_up = labyrinth(THREE), labyrinth(THREE)

    miss_turns(timed_out, 3)
    timed_out.do(BOB, Leave())
    miss_turns(gave_up, 2)
    gave_up.do(ANN, Leave())

    assert [ran_out_of_time(timed_out.table, color) for color in (RED, YELLOW, GREEN)] == [
        True,
        False,
        False,
    ]
    assert gave_up.table.resigned == (RED,)
    assert not ran_out_of_time(gave_up.table, RED)


def test_a_rated_game_has_a_reason_exactly_when_it_has_ended_and_does_not_count():
    def rated(turns):
        game = TimedSitting.seated(LabyrinthOptions.chosen(), rated=True).start()
        for _ in range(turns):
            play_turn(game)
        assert unrated_reason(game.table) is None
        return game

    short, whole, aborted, friendly = rated(1), rated(2), rated(2), labyrinth()
    ends = [game.do(BOB, Leave())[-1] for game in (short, whole, friendly)]
    aborted.record([GameAborted(AbortReason.OPERATOR)])

    assert [bool(end.rated) for end in ends] == [False, True, False]
    assert [unrated_reason(game.table) for game in (short, whole, friendly, aborted)] == [
        UnratedReason.NOT_ALL_MOVED,
        None,
        None,
        UnratedReason.ABORTED,
    ]
