"""The clocks (T4) and who has let them run out (T5), folded from commands' times and senders."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from msgspec.structs import replace

from domain.actors import Actor, Bot, Person
from domain.colors import Color
from domain.game import Event
from domain.table.events import ClockExtended, TurnTimedOut, is_table_event
from domain.table.evolve import fold
from domain.table.state import Table, Timing


def after_command(
    before: Table | None, events: Sequence[Event], actor: Actor, at: datetime
) -> Table:
    table = fold(before, events)
    timing = Timing(last_command_at=at)
    if before and before.timing:
        timing = _with_attendance(replace(before.timing, last_command_at=at), before, events, actor)
    return replace(table, timing=_with_clock(timing, table, events[0], at))


def missed_rounds_after_timeout(timing: Timing, table: Table) -> frozenset[int]:
    """For the seat in turn. A turn in which it has sent a move of its own is not missed."""
    assert table.play is not None
    color, round_ = table.play.turns.current, table.play.turns.rounds_completed
    missed = timing.missed_rounds.get(color, frozenset())
    if color not in table.waiting_for or timing.last_own_round.get(color) == round_:
        return missed
    return missed | {round_}


def on_last_chance(table: Table) -> list[Color]:
    """The seats that resign if they miss one more turn."""
    if table.timing is None or table.has_ended or table.is_in_lesson:
        return []
    allowed = table.table_rules.missed_turns_to_resign - 1
    missed = table.timing.missed_rounds
    return [
        color
        for color in table.colors
        if len(missed.get(color, ())) == allowed and color not in table.resigned
    ]


def _with_attendance(
    timing: Timing, before: Table, events: Sequence[Event], actor: Actor
) -> Timing:
    if before.play is None:
        return timing
    turns = before.play.turns
    if isinstance(events[0], TurnTimedOut):
        missed = {turns.current: missed_rounds_after_timeout(timing, before)}
        return replace(timing, missed_rounds=timing.missed_rounds | missed)
    if is_table_event(events[0]) or not isinstance(actor, (Person, Bot)):
        return timing
    movers = [color for color in before.waiting_for if before.seat(color).player == actor.player]
    own_rounds = {
        color: turns.rounds_completed
        if color == turns.current
        else timing.last_own_round.get(color)
        for color in movers
    }
    missed = timing.missed_rounds  # shared while it does not change, as every state is kept
    if not missed.keys().isdisjoint(movers):
        missed = {color: rounds for color, rounds in missed.items() if color not in movers}
    return replace(timing, last_own_round=timing.last_own_round | own_rounds, missed_rounds=missed)


def _with_clock(timing: Timing, table: Table, first_event: Event, at: datetime) -> Timing:
    if isinstance(first_event, ClockExtended):
        return replace(timing, deadline=first_event.deadline, clock_set_at=at)
    is_timed = table.terms.turn_seconds and table.waiting_for
    span = table.rules.timed_span(table.play) if is_timed else None
    if span is None:
        return replace(timing, span=None, deadline=None, clock_set_at=None)
    if span == timing.span:
        return timing
    deadline = at + timedelta(seconds=table.terms.turn_seconds)
    return replace(timing, span=span, deadline=deadline, clock_set_at=at)
