"""What happens when a clock runs out (T5)."""

from datetime import datetime, timedelta

from domain.game import Event, Kit, Party
from domain.refusals import Refusal
from domain.table.ending import with_consequences
from domain.table.events import ClockExtended, TurnTimedOut
from domain.table.evolve import fold
from domain.table.leaving import departure
from domain.table.state import Table
from domain.table.timing import missed_rounds_after_timeout

TIME_TO_RECONNECT = timedelta(seconds=10)


def decide_timeout(table: Table, material: object = None) -> list[Event]:
    """Plays the neutral move for the seats that a running game is waiting for."""
    assert table.play is not None
    kit = table.kit(material)
    timed_out = [TurnTimedOut(color) for color in table.waiting_for]
    events = with_consequences(table, [*timed_out, *neutral_move(table, kit)], kit)
    missed = missed_rounds_after_timeout(table.timing, table) if table.timing else ()
    after = fold(table, events)
    absent = table.seat(table.play.turns.current)
    is_gone = len(missed) >= table.table_rules.missed_turns_to_resign and not table.is_in_lesson
    # While all seats act at once, the one in turn may have resigned already.
    if not is_gone or after.has_ended or absent.color in table.resigned:
        return events
    return events + with_consequences(after, departure(after, absent.player, [absent.color]), kit)


def neutral_move(table: Table, kit: Kit[object]) -> list[Event]:
    """The game's own choice, or else a legal move that is drawn."""
    rules = table.rules
    if rules.neutral_move:
        return rules.neutral_move(table.play, kit)
    move = kit.dice.choice(rules.legal_moves(table.play), "neutral", table.version)
    events = rules.decide(table.play, move, Party(frozenset(table.waiting_for)), kit)
    assert not isinstance(events, Refusal), "the rules refuse a move that they list as legal"
    return events


def decide_extension(table: Table, outage: timedelta, now: datetime) -> list[Event]:
    """Gives back what an outage took from the running clock, up to a whole turn from now."""
    assert table.deadline is not None
    given_back = max(table.deadline + outage, now) + TIME_TO_RECONNECT
    return [ClockExtended(min(given_back, now + timedelta(seconds=table.terms.turn_seconds)))]
