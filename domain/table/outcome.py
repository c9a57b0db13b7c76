"""Explains a result: why a seat is out, and why a rated game did not count."""

from enum import StrEnum

from domain.colors import Color
from domain.table.events import FinishReason
from domain.table.state import Status, Table


class UnratedReason(StrEnum):
    NOT_ALL_MOVED = "NOT_ALL_MOVED"
    ABORTED = "ABORTED"
    ENDED_EARLY = "ENDED_EARLY"


def all_have_moved(table: Table) -> bool:
    """By themselves: a move that the clock made for them does not count."""
    moved = table.timing.last_own_round if table.timing else {}
    return all(color in moved for color in table.colors)


def unrated_reason(table: Table) -> UnratedReason | None:
    if not (table.terms.rated and table.has_ended):
        return None
    if table.status is Status.ABORTED:
        return UnratedReason.ABORTED
    if table.finish_reason is FinishReason.ENDED_BY_HOST:
        return UnratedReason.ENDED_EARLY
    return None if all_have_moved(table) else UnratedReason.NOT_ALL_MOVED


def ran_out_of_time(table: Table, color: Color) -> bool:
    """Whether the seat was resigned for its missed turns (T5), rather than by its player."""
    if color not in table.resigned or table.timing is None:
        return False
    missed = table.timing.missed_rounds.get(color, ())
    return len(missed) >= table.table_rules.missed_turns_to_resign
