"""Bounds on what lengthens a stream and brings its game no nearer the end (T10).

They are no part of `decide`, so a log that is already longer still passes its audit.
"""

from domain.refusals import Refusal, RefusalCode
from domain.table.commands import Command, Join, Pause, Remove
from domain.table.state import Table

MAX_PAUSES = 200
MAX_EVENTS_BEFORE_START = 400

_TOO_MANY_PAUSES = Refusal(
    RefusalCode.LIMIT_REACHED,
    "TOO_MANY_PAUSES",
    f"This game has reached the limit of {MAX_PAUSES} pauses. Play on, or end it.",
    limit=MAX_PAUSES,
)
_TOO_MANY_SEAT_CHANGES = Refusal(
    RefusalCode.LIMIT_REACHED,
    "TOO_MANY_SEAT_CHANGES",
    f"This table has reached the limit of {MAX_EVENTS_BEFORE_START} changes of seats."
    " Start with those who are seated and with bots, or open another.",
    limit=MAX_EVENTS_BEFORE_START,
)


def check_length(table: Table, command: Command) -> Refusal | None:
    """For a command that the rules accept. Each loop is cut at the step that nobody needs."""
    match command:
        case Pause() if table.pauses >= MAX_PAUSES:
            return _TOO_MANY_PAUSES
        case Join() if table.version >= MAX_EVENTS_BEFORE_START:
            return _TOO_MANY_SEAT_CHANGES
        case Remove(color) if table.version >= MAX_EVENTS_BEFORE_START:
            return _TOO_MANY_SEAT_CHANGES if table.seat(color).bot_level else None
        case _:
            return None
