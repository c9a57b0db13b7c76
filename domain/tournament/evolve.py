"""Applies a tournament's events. It never validates: history is fact."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import get_args

from msgspec import json
from msgspec.structs import replace

from domain.actors import Actor
from domain.aggregate import Aggregate
from domain.game import Event
from domain.table.organized import TableSetup
from domain.tournament import events as logged
from domain.tournament.events import GameScored, TablesPaired
from domain.tournament.scoring import BYE_POINTS
from domain.tournament.state import Attendance, Entrant, PairedTable, Status, Tournament

FIRST_PENALTY = timedelta(minutes=1)
MOST_DOUBLINGS = 11  # which outlast any arena


def evolve(
    before: Tournament | None, events: Sequence[Event], _actor: Actor, at: datetime
) -> Tournament:
    if before is None:
        created, *events = events
        assert isinstance(created, logged.TournamentCreated)
        before = Tournament(
            host=created.host,
            plan=created.plan,
            setup=TableSetup(created.options, created.terms, created.material),
            created_at=at,
            repeats=created.plan.series is not None,
        )
    return fold(before, events, at)


def fold(tournament: Tournament, events: Sequence[Event], at: datetime) -> Tournament:
    for event in events:
        tournament = _after_play(tournament, event, at) or _after_entry(tournament, event, at)
    return tournament


def _after_play(tournament: Tournament, event: Event, at: datetime) -> Tournament | None:
    changes: dict[str, object]
    match event:
        case TablesPaired():
            return _paired(tournament, event, at)
        case GameScored():
            return _scored(tournament, event, at)
        case logged.TournamentStarted():
            changes = {"status": Status.RUNNING, "started_at": at}
        case logged.TournamentCancelled():
            changes = {"status": Status.CANCELLED, "ended_at": at}
        case logged.TablesOpened(count):
            changes = {"tables_opened": count}
        case logged.WaitBegan():
            changes = {"waiting_since": at}
        case logged.EndCalled():
            changes = {"is_ending": True}
        case logged.TournamentFinished():
            changes = {"status": Status.FINISHED, "ended_at": at}
        case _:
            return None
    return replace(tournament, **changes)


def _after_entry(tournament: Tournament, event: Event, at: datetime) -> Tournament:
    match event:
        case logged.EntrantJoined(player, level):
            index = len(tournament.entrants)
            entrant = Entrant(index=index, player=player, bot_level=level, free_since=at)
            return replace(tournament, entrants=tournament.entrants.plus(entrant))
        case logged.EntrantReturned():
            return _returned(tournament, event, at)
        case logged.EntrantLeft(player) if tournament.status is Status.OPEN:
            return _attending(tournament, player, Attendance.WITHDRAWN)
        case logged.EntrantLeft(player):
            return _attending(tournament, player, Attendance.STEPPED_OUT)
        case logged.EntrantRemoved(player):
            return _attending(tournament, player, Attendance.REMOVED)
        case logged.EntrantDropped(player):
            return _attending(tournament, player, Attendance.DROPPED)
        case logged.RepeatStopped():
            return replace(tournament, repeats=False)
        case logged.NextOpened(next_id):
            return replace(tournament, next_id=next_id)
    raise TypeError(f"{type(event).__name__} cannot happen to a tournament that exists")


def _with(tournament: Tournament, *entrants: Entrant) -> Tournament:
    changed = {entrant.index: entrant for entrant in entrants}
    return replace(tournament, entrants=tournament.entrants.replacing(changed))


def _attending(tournament: Tournament, player: str, attendance: Attendance) -> Tournament:
    entrant = tournament.entrant(player)
    assert entrant is not None
    return _with(tournament, replace(entrant, attendance=attendance))


def _returned(tournament: Tournament, event: logged.EntrantReturned, at: datetime) -> Tournament:
    entrant = tournament.entrant(event.player)
    assert entrant is not None
    back = replace(
        entrant,
        attendance=Attendance.IN,
        returns=entrant.returns + 1,
        is_back=event.has_lost_seat,
        free_since=max(entrant.free_since, at),  # stepping out does not end a penalty
    )
    return _with(tournament, back)


def _paired(tournament: Tournament, event: TablesPaired, at: datetime) -> Tournament:
    by_player = {entrant.player: entrant for entrant in tournament.entrants}
    first = len(tournament.tables)
    tables, changed = [], []
    for index, pairing in enumerate(event.tables, start=first):
        seated = [by_player[player] for player in pairing.players]
        indexes = tuple(entrant.index for entrant in seated)
        tables.append(PairedTable(index, event.round, pairing.game_id, indexes))
        changed += [replace(each, table=index, tables=each.tables.plus(index)) for each in seated]
    for entrant in map(by_player.__getitem__, event.byes):
        rounds = (*entrant.bye_rounds, event.round)
        changed.append(replace(entrant, points=entrant.points + BYE_POINTS, bye_rounds=rounds))
    return replace(
        _with(tournament, *changed),
        tables=tournament.tables.plus(*tables),
        tables_playing=tournament.tables_playing + len(tables),
        round=event.round or 0,
        first_table_of_round=first if event.round else 0,
        paired_at=at,
        idle_since=None if tables else at,
        waiting_since=None,
    )


def _scored(tournament: Tournament, event: GameScored, at: datetime) -> Tournament:
    table = replace(tournament.tables[event.table], ended_at=at, points=event.points)
    freed = [
        _freed(tournament.entrants[index], seat, table, event, at)
        for seat, index in enumerate(table.entrants)
    ]
    playing = tournament.tables_playing - 1
    return replace(
        _with(tournament, *freed),
        tables=tournament.tables.replacing({table.index: table}),
        tables_playing=playing,
        idle_since=None if playing else at,
    )


def _freed(
    entrant: Entrant, seat: int, table: PairedTable, event: GameScored, at: datetime
) -> Entrant:
    if event.points is not None:
        rivals = (index for index in table.entrants if index != entrant.index)
        entrant = replace(
            entrant,
            points=entrant.points + event.points[seat],
            played=entrant.played + 1,
            rivals=entrant.rivals.plus(*rivals),
        )
    if seat in event.timed_out and entrant.is_in and not entrant.is_back:
        entrant = replace(entrant, attendance=Attendance.TIMED_OUT)
    if seat in event.resigned_early:
        at += FIRST_PENALTY * 2 ** min(entrant.early_resignations, MOST_DOUBLINGS)
        entrant = replace(entrant, early_resignations=entrant.early_resignations + 1)
    return replace(entrant, table=None, is_back=False, free_since=at)


TOURNAMENT = Aggregate(
    stream_type="tournament",
    event_types=get_args(logged.AnyEvent),
    decode=json.Decoder(tuple[logged.AnyEvent, ...]).decode,
    evolve=evolve,
)
