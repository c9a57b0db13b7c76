"""The table as an aggregate. Its stream is a game."""

from domain.aggregate import Aggregate
from domain.encoding import EVENT_TYPES, decode_events
from domain.table.state import Table
from domain.table.timing import after_command

TABLE: Aggregate[Table] = Aggregate("game", EVENT_TYPES, decode_events, after_command)
