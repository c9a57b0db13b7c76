"""What the server itself does for a tournament, and when (N1, N7, N9, N10)."""

from collections.abc import Collection, Sequence
from datetime import datetime, timedelta
from enum import Enum, auto
from typing import NamedTuple

from domain.game import Event
from domain.refusals import Refusal
from domain.tournament import events as logged
from domain.tournament.commands import end, start
from domain.tournament.scoring import standings
from domain.tournament.seating import MAX_TABLES
from domain.tournament.state import MIN_ENTRANTS, Attendance, Status, Tournament

WAIT_FOR_ENTRANTS = timedelta(minutes=10)
WAIT_FOR_HOST = timedelta(days=7)
ARENA_TICK = timedelta(seconds=1)

NOT_DUE = Refusal.wrong_phase("NOTHING_DUE", "Nothing is due.")


class Task(Enum):
    START = auto()
    OPEN_NEXT = auto()
    PAIR = auto()
    OPEN_TABLES = auto()
    WAIT = auto()
    CALL_END = auto()
    END_GAMES = auto()
    FINISH = auto()


class Due(NamedTuple):
    task: Task
    at: datetime


def next_due(tournament: Tournament, now: datetime) -> Due | None:
    """None if it has ended, or if only the end of a game can move it on."""
    if tournament.owes_next:
        return Due(Task.OPEN_NEXT, now)
    return next_in_play(tournament, now)


def next_in_play(tournament: Tournament, now: datetime) -> Due | None:
    if tournament.has_ended:
        return None
    if tournament.status is Status.OPEN:
        if tournament.plan.starts_at:
            return Due(Task.START, tournament.plan.starts_at)
        return Due(Task.CALL_END, tournament.created_at + WAIT_FOR_HOST)
    if tournament.tables_opened < len(tournament.tables):
        return Due(Task.OPEN_TABLES, now)
    if tournament.is_ending:
        return Due(Task.END_GAMES if tournament.tables_playing else Task.FINISH, now)
    return _in_arena(tournament, now) if tournament.is_arena else _in_rounds(tournament, now)


def _in_arena(tournament: Tournament, now: datetime) -> Due:
    assert tournament.ends_at is not None
    if len(tournament.tables) >= MAX_TABLES and not tournament.tables_playing:
        return Due(Task.FINISH, now)
    free_since = sorted(each.free_since for each in tournament.entrants if each.is_free)
    if len(free_since) >= MIN_ENTRANTS and len(tournament.tables) < MAX_TABLES:
        spaced = tournament.paired_at + ARENA_TICK if tournament.paired_at else now
        at = max(now, spaced, free_since[MIN_ENTRANTS - 1])
        if at < tournament.ends_at:
            return Due(Task.PAIR, at)
    return Due(Task.CALL_END, tournament.ends_at)


def _in_rounds(tournament: Tournament, now: datetime) -> Due | None:
    if tournament.tables_playing:
        return None
    if tournament.round == tournament.plan.rounds:
        return Due(Task.FINISH, now)
    at = next_round_at(tournament) or now
    if len(tournament.still_in) >= MIN_ENTRANTS:
        return Due(Task.PAIR, at)
    if until := waits_until(tournament):
        return Due(Task.FINISH, until)
    return Due(Task.WAIT, at)


def next_round_at(tournament: Tournament) -> datetime | None:
    """During a break."""
    if not _is_between_rounds(tournament) or tournament.waiting_since or not tournament.idle_since:
        return None
    return tournament.idle_since + timedelta(seconds=tournament.plan.break_seconds)


def waits_until(tournament: Tournament) -> datetime | None:
    """While it waits for more entrants."""
    since = tournament.waiting_since
    return since + WAIT_FOR_ENTRANTS if since and _is_between_rounds(tournament) else None


def _is_between_rounds(tournament: Tournament) -> bool:
    goes_on = tournament.status is Status.RUNNING and not tournament.is_ending
    return goes_on and tournament.round < (tournament.plan.rounds or 0)


def is_due(tournament: Tournament, task: Task, now: datetime) -> bool:
    due = next_in_play(tournament, now)
    return due is not None and due.task is task and due.at <= now


def decide_due(tournament: Tournament, task: Task, now: datetime) -> list[Event] | Refusal:
    """For the tasks that need nothing from outside the stream."""
    match task if is_due(tournament, task, now) else None:
        case Task.START:
            return start(tournament)
        case Task.WAIT:
            return [logged.WaitBegan()]
        case Task.CALL_END:
            return end(tournament)
        case Task.FINISH:
            return [logged.TournamentFinished(standings(tournament))]
    return NOT_DUE


def decide_pairing(
    tournament: Tournament, paired: logged.TablesPaired, now: datetime
) -> list[Event] | Refusal:
    """A pairing is worked out beforehand, so somebody in it may have left meanwhile."""
    free = {
        each.player: each
        for each in tournament.entrants
        if each.is_free and (not tournament.is_arena or each.free_since <= now)
    }
    placed = [*(player for table in paired.tables for player in table.players), *paired.byes]
    all_had_a_bye = all(entrant.bye_rounds for entrant in free.values())
    is_sound = (
        is_due(tournament, Task.PAIR, now)
        and paired.round == (None if tournament.is_arena else tournament.round + 1)
        and not (tournament.is_arena and paired.byes)
        and len(free.keys() & placed) == len(placed)
        and all(len(table.players) in tournament.table_sizes for table in paired.tables)
        and (all_had_a_bye or not any(free[player].bye_rounds for player in paired.byes))
    )
    return [paired] if is_sound else NOT_DUE


def decide_opened(tournament: Tournament, count: int) -> list[Event]:
    is_news = tournament.tables_opened < count <= len(tournament.tables)
    return [logged.TablesOpened(count)] if is_news else []


def decide_scores(
    tournament: Tournament, scores: Sequence[logged.GameScored]
) -> list[logged.GameScored]:
    """A result may be reported many times, and counts once."""
    by_table = {scored.table: scored for scored in scores}
    return [scored for index, scored in by_table.items() if tournament.tables[index].is_playing]


def decide_drops(tournament: Tournament, gone: Collection[str]) -> list[Event]:
    """For players who are banned or erased."""
    out = (Attendance.DROPPED, Attendance.REMOVED)
    return [
        logged.EntrantDropped(entrant.player)
        for entrant in tournament.entrants
        if entrant.player in gone and entrant.attendance not in out and not tournament.has_ended
    ]


def decide_next(tournament: Tournament, next_id: str | None) -> list[Event]:
    """With no id, the series has come to its end."""
    if not tournament.owes_next:
        return []
    return [logged.NextOpened(next_id) if next_id else logged.RepeatStopped()]
