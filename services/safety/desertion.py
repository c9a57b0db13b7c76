"""Who has abandoned or stalled a game, and how long that keeps them from the next."""

from collections import Counter
from collections.abc import Iterable
from datetime import datetime, timedelta
from itertools import pairwise
from typing import NamedTuple

from domain.actors import PlayerId
from domain.colors import Color
from domain.table.events import BotTookOver, ClockExtended, Organizer, PlayerResigned, TurnTimedOut
from domain.table.state import Status, Table
from projections.history import History

MISSED_TURNS_TO_STALL = 5
ROUNDS_TO_LEAVE_FREELY = 10
FREE_DESERTIONS = 2
FORGIVEN_PER_GAME = 0.5
WAITS = tuple(timedelta(minutes=minutes) for minutes in (2, 5, 15, 30, 60))


class Attendance(NamedTuple):
    """In one game."""

    deserted_at: dict[PlayerId, datetime]
    stayed: frozenset[PlayerId]  # until it was played out, or the others had gone
    timed_out: frozenset[PlayerId] = frozenset()  # those of the deserters who did not leave
    organizer: Organizer | None = None


def attendance_in(history: History[Table]) -> Attendance:
    deserted_at: dict[PlayerId, datetime] = {}
    timed_out: set[PlayerId] = set()
    missed: Counter[Color] = Counter()
    for (_, before), (commit, after) in pairwise(history.steps):
        if isinstance(commit.events[0], ClockExtended):
            break  # the server was down, and some may not have found their way back
        if before.status is not Status.PLAYING:
            continue
        by_clock = isinstance(commit.events[0], TurnTimedOut)
        missed.update(
            color for color in before.colors if _missed(after, color) > _missed(before, color)
        )
        at_fault = [
            color
            for color in before.waiting_for
            if by_clock and missed[color] >= MISSED_TURNS_TO_STALL
        ]
        at_fault += [
            event.color
            for event in commit.events
            if isinstance(event, PlayerResigned | BotTookOver)
            and (by_clock or not _may_leave(before, event.color))
        ]
        for player in {before.seat(color).player for color in at_fault}:
            if any(seat.player != player and not seat.is_bot for seat in before.staying):
                deserted_at[player] = commit.at
                if by_clock:
                    timed_out.add(player)
    table = history.state
    stayed = {seat.player for seat in table.staying} if table.status is Status.FINISHED else set()
    return Attendance(
        deserted_at, frozenset(stayed - deserted_at.keys()), frozenset(timed_out), table.organizer
    )


def _missed(table: Table, color: Color) -> int:
    """Turns in a row. A card that gets no answer in time is not a missed turn."""
    return len(table.timing.missed_rounds.get(color, ())) if table.timing else 0


def _may_leave(table: Table, color: Color) -> bool:
    """Anybody may resign a game that they are losing, that is long, or that another is stalling."""
    assert table.play is not None
    scores = table.rules.scores(table.play)
    rivals = [seat.color for seat in table.staying if seat.color != color]
    return (
        table.play.turns.rounds_completed >= ROUNDS_TO_LEAVE_FREELY
        or table.is_paused
        or any(scores[rival] > scores[color] or _missed(table, rival) for rival in rivals)
    )


def barred_until(player: PlayerId, games: Iterable[Attendance]) -> datetime | None:
    """Takes their recent games, oldest first. The time may have passed."""
    count, times = 0.0, []
    for game in games:
        if player in game.deserted_at:
            count += 1
            times.append(game.deserted_at[player])
        elif player in game.stayed:
            count = max(0, count - FORGIVEN_PER_GAME)
    step = int(count) - FREE_DESERTIONS
    return max(times) + WAITS[min(step, len(WAITS)) - 1] if step > 0 else None
