"""What all clients of a run share."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from faults.cluster.replica import Replica
from faults.record import Record

SHORTEST_CLOCK_SECONDS = 4
TABLES_AT_AN_ADDRESS = 10


@dataclass
class Conditions:
    replicas: Sequence[Replica]
    think_seconds: float  # before a move, on average
    most_moves: int  # before a player resigns
    patience_seconds: float  # for what makes no progress
    arena_bots: int | None = None  # if given, an arena has so many, and is not ended early
    answers_to_drop: int = 0  # the next accepted commands lose their answer and their connection
    is_closing: bool = False  # each player resigns at its next turn, and no game begins
    record: Record = field(default_factory=Record)

    @property
    def turn_seconds(self) -> int:
        """At the tables whose clocks are meant to run out."""
        return max(SHORTEST_CLOCK_SECONDS, round(2 * self.think_seconds))


def origin_of(table: int) -> str:
    """The address that its clients' requests claim, of a range kept for examples."""
    return f"192.0.2.{1 + table // TABLES_AT_AN_ADDRESS}"
