"""What teachers, hosts, their players and the reader of the feed were told."""

from datetime import datetime
from enum import StrEnum
from typing import NamedTuple

from msgspec import Struct


class Trouble(NamedTuple):
    """A refusal or an error, after which a class or a tournament was given up."""

    what: str
    began_at: float  # that class or tournament
    at: float


class Mark(StrEnum):
    ANSWERED = "answered"
    PASSED = "passed"
    MISSED = "missed"


class Marked(NamedTuple):
    """What the response to a device's command said of a pupil's card."""

    game_id: str
    at: datetime
    pupil: str
    mark: Mark


class Score(NamedTuple):
    played: int
    points: int


class ClassRecord(Struct):
    id: str
    teachers_token: str | None
    began_at: float
    marks: list[Marked] = []


class OrganizedRecord(Struct):
    classes: list[ClassRecord] = []
    ended: list[str] = []  # the lessons and tournaments that were seen to end
    standings: dict[str, dict[str, Score]] = {}  # by tournament, and then by player
    arenas_run_out: int = 0
    orders: int = 0  # to start, pause, resume or end a lesson
    ignored_orders: list[str] = []
    overdue: list[str] = []  # tournaments
    troubles: list[Trouble] = []
    # The ended games of each reading of the feed. Another begins when a cursor is refused.
    feed_readings: list[list[str]] = []
