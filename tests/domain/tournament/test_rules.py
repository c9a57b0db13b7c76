"""Worked examples of the rules. Each letter is a player."""

from datetime import timedelta

from domain.actors import Matchmaker, Person
from domain.tournament import commands, progress, seating
from domain.tournament import events as logged
from domain.tournament.audit import audit
from domain.tournament.commands import MAX_RETURNS, End, Join, Leave, Remove, Start
from domain.tournament.state import Status
from domain.tournament.vector import Vector
from tests.domain.tournament.hosting import HOST, NOON, Hosting


def tables(*players):
    return set(map(frozenset, players))


def test_n1_it_starts_at_its_time():
    hosting = Hosting("ab", rounds=1, starts_at=NOON + timedelta(hours=1))

    hosting.advance(minutes=59)
    assert hosting.state.status is Status.OPEN
    hosting.advance(minutes=1)
    assert hosting.seated == tables("ab")


def test_n1_one_that_its_host_never_starts_is_cancelled_after_a_week():
    hosting = Hosting("ab", rounds=1)

    hosting.advance(days=7)

    assert hosting.state.status is Status.CANCELLED


def test_n1_it_takes_1000_and_one_who_leaves_before_the_start_frees_a_place():
    hosting = Hosting(map(str, range(1000)), rounds=1)
    assert hosting.ask("late", Join()).reason == "TOURNAMENT_FULL"

    hosting.do("7", Leave())
    hosting.do("late", Join())

    assert hosting.ask("7", Join()).reason == "TOURNAMENT_FULL"


def test_coming_and_going_is_bounded(monkeypatch):
    monkeypatch.setattr(commands, "MAX_ENTRANTS", 2)
    monkeypatch.setattr(commands, "MAX_ENTRIES", 3)
    hosting = Hosting("a", rounds=1)

    for player in "a" * MAX_RETURNS + "abc":
        hosting.do(player, Join())
        hosting.do(player, Leave())

    assert hosting.ask("a", Join()).reason == "TOO_MANY_RETURNS"
    assert hosting.ask("d", Join()).reason == "TOURNAMENT_FULL"


def test_n3_an_aborted_game_counts_for_nothing():
    hosting = Hosting.started("ab", rounds=2)

    hosting.score(hosting.state.tables[0], None)

    assert [(it.points, it.played) for it in hosting.standings.values()] == [(0, 0), (0, 0)]
    assert not hosting.state.entrant("a").rivals


def test_n6_one_who_misses_their_turns_has_stepped_out():
    hosting = Hosting.started("ab", rounds=2)

    hosting.score(hosting.state.tables[0], (0, 0), timed_out=(0, 1))

    assert hosting.state.still_in == []


def test_n6_one_who_comes_back_before_that_game_ends_stays_in():
    hosting = Hosting.started("abc", size=3, rounds=2)

    hosting.do("a", Join(has_lost_seat=True))
    assert hosting.ask("a", Join(has_lost_seat=True)) == []
    hosting.score(hosting.state.tables[0], (0, 0, 0), timed_out=(0, 1, 2))

    assert [entrant.player for entrant in hosting.state.still_in] == ["a"]


def test_n6_a_removed_entrants_points_still_break_their_rivals_ties():
    hosting = Hosting.started("ab", rounds=2)
    hosting.finish_game_of("b")

    hosting.do(HOST, Remove("b"))

    assert hosting.standings["a"].tie_break == 12


def test_n7_with_one_entrant_it_waits_ten_minutes_and_finishes():
    hosting = Hosting.started("ab", rounds=5)
    hosting.do("b", Leave())
    hosting.finish_game_of("a")
    hosting.advance()

    hosting.advance(seconds=599)
    assert hosting.state.status is Status.RUNNING
    hosting.advance(seconds=1)
    assert hosting.state.status is Status.FINISHED


def test_n8_one_whom_blocks_keep_from_every_table_has_one_bye_only():
    hosting = Hosting("abc", rounds=3)
    hosting.block("c", "a")
    hosting.block("c", "b")
    hosting.do(HOST, Start())

    for _ in range(3):
        hosting.advance()
        hosting.finish_game_of("a")

    assert [paired.byes for paired in hosting.pairings] == [("c",), (), ()]


def test_n9_two_who_have_just_met_wait_20_seconds_for_somebody_else():
    hosting = Hosting.started("ab", minutes=10)
    hosting.finish_game_of("a")

    hosting.advance(seconds=19)
    assert hosting.seated == set()
    hosting.advance(seconds=1)
    assert hosting.seated == tables("ab")


def test_n9_a_smaller_table_opens_if_no_more_come():
    hosting = Hosting.started("abc", size=4, minutes=10)

    assert hosting.seated == set()
    hosting.advance(seconds=5)
    assert hosting.seated == tables("abc")


def test_n9_whoever_has_waited_longest_is_not_the_one_left_over():
    hosting = Hosting.started("abc", minutes=10)
    (waiting,) = set("abc").difference(*hosting.seated)
    hosting.advance(seconds=30)

    hosting.do("d", Join())
    hosting.do("e", Join())
    hosting.advance()

    assert hosting.state.entrant(waiting).table is not None


def test_an_arena_finishes_once_it_has_had_its_most_games(monkeypatch):
    for module in progress, seating:
        monkeypatch.setattr(module, "MAX_TABLES", 1)
    hosting = Hosting.started("abcd", minutes=10)

    (table,) = hosting.state.running_tables
    hosting.score(table, (12, 0))
    hosting.advance()

    assert hosting.state.status is Status.FINISHED


def test_n10_the_games_that_the_host_ends_count():
    hosting = Hosting.started("ab", rounds=5)

    hosting.do(HOST, End())
    assert hosting.ask("c", Join()).reason == "TOURNAMENT_ENDED"
    hosting.advance()

    assert hosting.state.status is Status.FINISHED
    assert [standing.points for standing in hosting.standings.values()] == [6, 6]


def test_a_result_that_is_reported_again_counts_once():
    hosting = Hosting.started("ab", rounds=2)
    scored = logged.GameScored(0, (12, 0))

    assert progress.decide_scores(hosting.state, [scored, scored]) == [scored]
    hosting.score(hosting.state.tables[0], scored.points)
    assert progress.decide_scores(hosting.state, [scored]) == []


def test_the_audit_finds_forged_commands():
    hosting = Hosting.started("abcd", rounds=2)
    hosting.score(hosting.state.tables[0], (12, 0))
    scores = hosting.scores | {1: logged.GameScored(1, (0, 12))}

    def fault_in(event, actor=None):
        return audit(hosting.state, actor or Matchmaker(), [event], hosting.now, scores).fault

    def round_2(*players, byes=()):
        return logged.TablesPaired(tuple(logged.Pairing("", tuple(it)) for it in players), 2, byes)

    assert fault_in(scores[1]) is None
    assert fault_in(scores[0])
    assert fault_in(logged.GameScored(1, (12, 0)))
    assert fault_in(logged.EndCalled(), Person("a"))
    assert fault_in(logged.EntrantLeft("b"), Person("a"))
    assert fault_in(logged.TournamentFinished(tuple(hosting.standings.values())))
    assert fault_in(round_2("ac", "bd"))
    hosting.score(hosting.state.tables[1], (0, 12))
    assert fault_in(round_2("ac", "bd")) is None
    assert fault_in(round_2("ac", "ad"))
    assert fault_in(round_2("abc"))
    assert fault_in(round_2("ac", "bd", byes=("a",)))


def test_a_changed_vector_shares_its_other_chunks():
    before = Vector().plus(*range(40)).plus(*range(40, 100))

    after = before.replacing({50: -1}).plus(100)

    assert (list(before), list(after)) == (list(range(100)), [*range(50), -1, *range(51, 101)])
    assert (len(after), after[50], after[100]) == (101, -1, 100)
    assert [old is new for old, new in zip(before.chunks, after.chunks, strict=True)].count(
        True
    ) == 2
