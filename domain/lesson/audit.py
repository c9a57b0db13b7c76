"""Decides a lesson's logged command again, for `tablee verify`."""

from collections.abc import Sequence
from datetime import datetime

from domain.actors import Actor, Clock, Matchmaker, Person
from domain.aggregate import Discrepancy, compare
from domain.game import Event
from domain.lesson import commands as c
from domain.lesson import events as e
from domain.lesson.decide import decide
from domain.lesson.opening import check_choices
from domain.lesson.state import Lesson

_PLAIN: dict[type[Event], c.Command] = {
    e.LessonLocked: c.Lock(),
    e.LessonUnlocked: c.Unlock(),
    e.LessonStarted: c.Start(),
    e.LessonPaused: c.Pause(),
    e.LessonResumed: c.Resume(),
    e.LessonEnded: c.End(),
}


def audit(
    before: Lesson | None, events: Sequence[Event], actor: Actor, at: datetime
) -> Discrepancy:
    """Who taught the class at the time is not in the log, so any person may be a teacher."""
    first = events[0]
    if before is None:
        if not (isinstance(first, e.LessonOpened) and isinstance(actor, Person)):
            return Discrepancy("no teacher opened it")
        return compare(events, check_choices(first.setup.options, first.choices) or [first])
    command = _command_behind(before, events, actor)
    if command is None:
        return Discrepancy(f"its sender cannot bring about a {type(first).__name__}")
    return compare(events, decide(before, command, at))


def _command_behind(before: Lesson, events: Sequence[Event], actor: Actor) -> c.Command | None:
    match events[0], actor:
        case first, Clock():
            return c.NoteChecked() if isinstance(first, e.TablesChecked) else c.Tick()
        case e.TableEnded(), Matchmaker():
            return c.NoteEnded(tuple(it.number for it in events if isinstance(it, e.TableEnded)))
        case e.PupilsPicked(_, pupils), Person(player):
            return c.Pick(player, pupils)
        case e.PupilLeft(pupil), Person() | Matchmaker():
            return c.Dismiss(pupil)
        case e.DeviceSentAway(device), Person() | Matchmaker() if device in before.devices:
            return c.SendAway(before.devices[device].number)
        case e.LessonEnded() | e.LessonLocked() as first, Matchmaker():
            return _PLAIN[type(first)]
        case e.PupilFreed(pupil), Person():
            return c.Free(pupil)
        case e.Regrouped(groups, table_size), Person():
            return c.Regroup(groups, table_size)
        case first, Person():
            return _PLAIN.get(type(first))
    return None
