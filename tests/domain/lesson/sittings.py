"""A lesson driven by its rules alone. A pupil is a letter, and a device is named by the test."""

from datetime import UTC, datetime, timedelta

from msgspec import json

from domain.actors import Clock, Matchmaker, Person
from domain.aggregate import Discrepancy
from domain.labyrinth.options import LabyrinthOptions
from domain.lesson.aggregate import LESSON
from domain.lesson.audit import audit
from domain.lesson.commands import NoteChecked, NoteEnded, Pick, Start, Tick
from domain.lesson.decide import decide
from domain.lesson.events import Choices, LessonOpened
from domain.lesson.timing import due_at
from domain.refusals import Refusal
from domain.table.events import Terms, Visibility
from domain.table.organized import TableSetup

TEACHER = Person("teacher")
SETUP = TableSetup(
    LabyrinthOptions.chosen(expert=False, crossroads=None, allow_reversal=False, theme=None),
    Terms(4, Visibility.PRIVATE, rated=False, turn_seconds=0),
)


class Sitting:
    """Every command's events pass through their stored form, and through the audit."""

    def __init__(self, table_size=4, minutes=None):
        self.now = datetime(2030, 9, 2, 9, tzinfo=UTC)
        self.lesson = None
        opened = LessonOpened("class", TEACHER.player, SETUP, Choices(table_size, minutes))
        self._commit([opened], TEACHER)

    @classmethod
    def started(cls, *devices, **choices):
        sitting = cls(**choices)
        for pupils in devices:
            sitting.pick(pupils)
        sitting.send(Start())
        return sitting

    @property
    def tables(self):
        """The pupils of those that are running."""
        return ["".join(seat.pupil for seat in it.seats) for it in self.lesson.running_tables]

    def send(self, command, actor=TEACHER):
        """The reason of the refusal, if any."""
        events = decide(self.lesson, command, self.now)
        if isinstance(events, Refusal):
            return events.reason
        if events:
            self._commit(events, actor)
        return None

    def pick(self, pupils, device=None):
        device = device or f"device {pupils[0]}"
        return self.send(Pick(device, tuple(pupils)), Person(device))

    def end_table(self, *numbers):
        self.send(NoteEnded(numbers), Matchmaker())

    def wait(self, seconds=0, **units):
        """Fires the timer whenever it is due, as the server does."""
        until = self.now + timedelta(seconds=seconds, **units)
        while (due := due_at(self.lesson, self.now)) and due <= until:
            self.now, before = max(self.now, due), self.lesson
            self.send(Tick(), Clock())
            self.send(NoteChecked(), Clock())
            assert self.lesson is not before, "the timer was due with nothing to do"
        self.now = until

    def _commit(self, events, actor):
        stored = LESSON.decode(json.encode(events))
        assert list(stored) == events
        assert audit(self.lesson, stored, actor, self.now) == Discrepancy()
        self.lesson = LESSON.evolve(self.lesson, stored, actor, self.now)
