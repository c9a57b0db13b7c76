"""The checks of lessons, tournaments and the feed, on logs that are sound and just unsound."""

from datetime import UTC, datetime, timedelta

import pytest

from faults.checks import feed, organizers, pupils
from faults.checks.log import Row
from faults.checks.losses import Cut, Losses
from faults.checks.organizers import Organizer, Table
from faults.checks.violation import Kind
from faults.organizers.lessons import tables_behind
from faults.organizers.record import ClassRecord, Mark, Marked, OrganizedRecord, Score, Trouble

AT = datetime(2030, 1, 1, tzinfo=UTC)
TABLE = Table("game", ("ann", "bob"), has_ended=True)
DEALT = {"type": "TableDealt", "pupils": ["ann", "bob"]}
LESSON = Organizer("lesson", [DEALT, {"type": "LessonEnded"}], [TABLE])
PAIRED = {"type": "TablesPaired", "tables": [{"players": ["ann", "bob"]}], "byes": ["cy"]}
SCORED = {"type": "GameScored", "table": 0, "points": [12, 0]}
FINISHED = {"type": "TournamentFinished"}
TOURNAMENT = Organizer("tournament", [PAIRED, SCORED, FINISHED], [TABLE])
STANDINGS = {"ann": Score(1, 12), "bob": Score(1, 0), "cy": Score(0, 12)}


def kinds(organizer, losses=None, **told):
    found = organizers.compare(OrganizedRecord(**told), {"id": organizer}, losses or Losses())
    return [violation.kind for violation in found]


@pytest.mark.parametrize("organizer", [LESSON, TOURNAMENT])
@pytest.mark.parametrize(
    ("tables", "expected"),
    [
        ([TABLE], []),
        ([], [Kind.MISDEALT]),
        ([TABLE, TABLE._replace(game_id="another")], [Kind.MISDEALT]),
        ([TABLE._replace(sitters=("ann", "cy"))], [Kind.MISDEALT, Kind.MISDEALT]),
        ([TABLE._replace(has_ended=False)], [Kind.UNDIRECTED]),
    ],
)
def test_each_table_opens_once_and_ends_with_its_organizer(organizer, tables, expected):
    assert kinds(organizer._replace(tables=tables)) == expected


@pytest.mark.parametrize("results", [[], [SCORED, SCORED]])
def test_a_table_of_a_finished_tournament_has_one_result(results):
    assert kinds(TOURNAMENT._replace(events=[PAIRED, *results, FINISHED])) == [Kind.MISCOUNTED]


@pytest.mark.parametrize(
    "wrong",
    [{"ann": Score(2, 24)}, {"bob": Score(0, 0)}, {"cy": Score(0, 0)}, {"dee": Score(1, 6)}],
)
def test_the_standings_are_the_sum_of_the_results_and_byes(wrong):
    assert kinds(TOURNAMENT, standings={"id": STANDINGS}) == []
    assert kinds(TOURNAMENT, standings={"id": STANDINGS | wrong}) == [Kind.MISCOUNTED]


def test_an_end_that_was_seen_is_in_the_log_unless_a_failover_cut_that_stream():
    unended, losses = LESSON._replace(events=[DEALT]), Losses()
    losses.streams.add("another")
    assert kinds(unended, losses, ended=["id"]) == [Kind.LOST]
    losses.streams.add("id")
    assert kinds(unended, losses, ended=["id"]) == []
    assert kinds(unended._replace(tables=[]), losses) == [Kind.MISDEALT]


@pytest.mark.parametrize(("failover", "is_excused"), [(5, False), (15, True), (25, False)])
def test_a_refusal_is_excused_only_by_a_failover_in_the_life_of_its_class(failover, is_excused):
    losses = Losses()
    losses.failovers.append(failover)
    record = OrganizedRecord(troubles=[Trouble("no", 10, 20)], overdue=["a"], ignored_orders=["b"])
    found = {violation.kind for violation in organizers.reported(record, losses)}
    assert found == {Kind.STUCK, Kind.UNDIRECTED} | (set() if is_excused else {Kind.FAILED})


@pytest.mark.parametrize(
    ("status", "behind"),
    [("PLAYING", ["paused"]), ("PAUSED", ["moving"]), ("ENDED", ["moving", "paused"])],
)
def test_a_table_is_behind_until_it_is_as_its_lesson_is(status, behind):
    games = [("moving", "PLAYING", False), ("paused", "PLAYING", True), ("over", "FINISHED", False)]
    tables = [{"game": dict(zip(("id", "status", "paused"), each, strict=True))} for each in games]
    assert tables_behind({"status": status, "tables": tables}) == behind


def test_progress_has_the_tries_of_ended_games_that_no_failover_lost():
    later = AT + timedelta(seconds=1)
    cards = [("a", AT, Mark.PASSED), ("a", later, Mark.MISSED), ("b", AT, Mark.PASSED)]
    marks = [
        Marked(game, at, "ann", mark)
        for game, at, verdict in cards
        for mark in (Mark.ANSWERED, verdict)
    ]
    record, losses = ClassRecord("class", None, 0, marks), Losses()

    def is_right(passed, tried):
        progress = [{"pupil": {"id": "ann"}, "passed": passed, "tried": tried}]
        return not list(pupils.miscounted(record, progress, {"a"}, losses))

    assert is_right(1, 2)
    assert not any(is_right(*counts) for counts in ((1, 1), (0, 2), (2, 2), (2, 3)))
    rows = [Row(0, 1, AT, "person", None, []), Row(1, 2, later, "person", None, [])]
    losses._cuts["a"].append(Cut(rows, 1, later))
    assert is_right(1, 1)
    assert not is_right(1, 2)
    marks.append(Marked("a", AT, "ann", Mark.ANSWERED))  # the game ends before its verdict
    assert [is_right(passed, 2) for passed in range(4)] == [False, True, True, False]


@pytest.mark.parametrize(
    ("readings", "flaws"),
    [
        ([["a", "b"]], []),
        ([["a", "lost"], ["a", "b", "late"]], []),
        ([["a"]], ["left out the end of game b"]),
        ([["a", "b"], ["a"]], ["left out the end of game b"]),
        ([["a", "a"], ["a", "b"]], ["repeated the end of game a"]),
        ([["a", "b", "c"]], ["made up the end of game c"]),
    ],
)
def test_the_feed_gives_each_end_once(readings, flaws):
    found = feed.misread(readings, {"a", "b"}, {"a", "b", "late"})
    assert [violation.detail.removeprefix("the feed ") for violation in found] == flaws
