"""A table without its play: its seats, host, status and ranks, from its milestones alone."""

from collections.abc import Iterable

from msgspec.structs import replace

from domain.game import Event
from domain.table.events import EVENTS, GameStarted, PlayerResigned
from domain.table.evolve import fold
from domain.table.state import Status, Table


def fold_outline(table: Table | None, previous_version: int, events: Iterable[Event]) -> Table:
    """Folds one command, after any number that were left out. `play` and `timing` stay None."""
    table = table and replace(table, version=previous_version)
    for event in events:
        if table is None:
            table = fold(None, [event])
        elif isinstance(event, GameStarted):
            table = replace(table, version=table.version + 1, status=Status.PLAYING)
        elif isinstance(event, PlayerResigned):
            resigned = (*table.resigned, event.color)
            table = replace(table, version=table.version + 1, resigned=resigned)
        elif isinstance(event, EVENTS):
            table = fold(table, [event])
        else:
            table = replace(table, version=table.version + 1)
    assert table is not None, "a command is never empty"
    return table
