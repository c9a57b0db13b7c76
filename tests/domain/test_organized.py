"""Tables that a lesson or a tournament opens and directs."""

import pytest
from msgspec.structs import replace

from domain.actors import BotLevel, Matchmaker
from domain.labyrinth.options import LabyrinthOptions
from domain.table.commands import End, Leave, Pause, Resume
from domain.table.events import FinishReason, GamePaused, RulesPinned, SeatMoved, SeatTaken
from domain.table.naming import check_naming
from domain.table.organized import HandToBot, MoveSeat, PassTurn
from domain.table.outcome import UnratedReason, unrated_reason
from domain.table.state import Status
from domain.table.timing import on_last_chance
from tests.domain.organized import OTHER_TABLET, TABLET, TEACHER, OrganizedSitting, pupil
from tests.domain.sitting import ANN, BLUE, BOB, GREEN, RED, YELLOW, of_type

MAZE = LabyrinthOptions.chosen()


@pytest.fixture
def lesson():
    return OrganizedSitting.of_lesson(MAZE, pupil("a"), pupil("b"), turn_seconds=30)


def test_it_opens_seated_and_started_in_a_way_that_release_1_refuses():
    sitting = OrganizedSitting.of_lesson(MAZE, pupil("a"), BotLevel.EASY)

    assert isinstance(sitting.events[1], RulesPinned)
    assert (sitting.table.status, sitting.table.host) == (Status.PLAYING, TEACHER)
    assert [(seat.pupil, seat.bot_level) for seat in sitting.table.seats] == [
        ("a", None),
        (None, BotLevel.EASY),
    ]


def test_a_directive_that_already_holds_makes_no_event(lesson):
    assert lesson.ask_organizer(Resume()) == []
    for directive in (Pause(), Resume(), MoveSeat(RED, OTHER_TABLET), HandToBot(YELLOW), End()):
        assert lesson.direct(directive)
        assert lesson.ask_organizer(directive) == []
    assert lesson.ask_organizer(Pause()) == []


@pytest.mark.parametrize("command", [Pause(), End(), Leave()])
def test_a_device_cannot_pause_end_or_leave(lesson, command):
    assert lesson.refusal(TABLET, command) == "NOT_ALLOWED"


def test_the_role_of_host_never_passes_to_a_device(lesson):
    assert lesson.ask(TEACHER, Leave()).reason == "LESSON_TABLE"


def test_no_seat_takes_a_nickname(lesson):
    assert check_naming(lesson.table, RED, TABLET, "Léa").reason == "NAMED_BY_ORGANIZER"


def test_missed_turns_never_resign_a_pupil(lesson):
    for _ in range(10):
        lesson.time_out()
        assert on_last_chance(lesson.table) == []

    assert (lesson.table.status, lesson.table.resigned) == (Status.PLAYING, ())


def test_missed_turns_resign_an_entrant():
    sitting = OrganizedSitting.of_tournament(MAZE, ANN, BOB)
    for _ in range(5):
        sitting.time_out()

    assert sitting.table.finish_reason is FinishReason.ONE_SEAT_LEFT


def test_only_the_awaited_pupils_turn_can_be_passed(lesson):
    (first,) = lesson.table.waiting_for
    lesson.direct(PassTurn(first))

    assert lesson.table.waiting_for not in [(), (first,)]
    assert lesson.ask_organizer(PassTurn(first)).reason == "NO_TURN_TO_PASS"
    assert lesson.ask_organizer(PassTurn(BLUE)).reason == "NO_PUPIL_IN_SEAT"


def test_a_pupil_plays_on_in_the_same_seat_from_another_device(lesson):
    (color,) = lesson.table.waiting_for
    lesson.direct(MoveSeat(color, OTHER_TABLET))

    assert lesson.table.seat(color).pupil == lesson.table.pupils[color].id
    assert lesson.refusal(TABLET, lesson.legal_moves[0]) == "NOT_YOUR_TURN"
    assert lesson.do(OTHER_TABLET, lesson.legal_moves[0])


def test_a_bots_seat_is_no_pupils_and_bots_do_not_play_on_alone(lesson):
    lesson.direct(HandToBot(RED))
    assert (lesson.table.seat(RED).pupil, lesson.table.status) == (None, Status.PLAYING)
    assert lesson.ask_organizer(MoveSeat(RED, TABLET)).reason == "NO_PUPIL_IN_SEAT"

    lesson.direct(HandToBot(YELLOW))
    assert lesson.table.status is Status.FINISHED


def test_a_rated_game_that_its_tournament_ends_is_ranked_and_moves_no_rating():
    sitting = OrganizedSitting.of_tournament(MAZE, ANN, BOB, rated=True)
    for _ in range(4):
        sitting.move(sitting.legal_moves[0])

    (finished,) = sitting.direct(End())

    assert (finished.ranks.keys(), finished.rated) == ({RED, YELLOW}, None)
    assert unrated_reason(sitting.table) is UnratedReason.ENDED_EARLY


def test_the_audit_refuses_what_an_organizer_cannot_do(lesson):
    lesson.sender = Matchmaker()
    assert lesson.fault_in([SeatMoved(GREEN, TABLET)])
    assert lesson.fault_in([GamePaused(), GamePaused()])

    lesson.tables[-1] = replace(lesson.table, organizer=None)
    assert lesson.fault_in([GamePaused()])


@pytest.mark.parametrize(
    ("needs", "shown_to"),
    [({"level": 2}, {TEACHER, TABLET}), ({"missed_cards": ("time/1",)}, {TEACHER})],
)
def test_what_suits_the_draws_to_pupils_shows_only_after_the_end(needs, shown_to):
    def knowing():
        return {viewer for viewer in viewers if sitting.seen_by(viewer).pupils}

    viewers = (TEACHER, TABLET, OTHER_TABLET, None)
    sitting = OrganizedSitting.of_lesson(MAZE, pupil("a", **needs), pupil("b"))
    assert knowing() == set()

    sitting.direct(End())
    assert knowing() == shown_to
    for viewer in viewers:
        assert {seat.pupil for seat in of_type(SeatTaken, sitting.events_seen_by(viewer))} == {None}
