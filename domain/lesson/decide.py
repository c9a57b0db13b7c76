"""Turns a command into events, or a refusal.

A command whose effect already holds gives no event, so that any can be sent again. Who teaches the
class, and which pupils are in it, is not in the log: the service checks those.
"""

from datetime import datetime

from domain.game import Event
from domain.lesson import commands as c
from domain.lesson import events as e
from domain.lesson.attendance import (
    decide_dismiss,
    decide_free,
    decide_pick,
    decide_regroup,
    decide_send_away,
)
from domain.lesson.dealing import first_deal
from domain.lesson.limits import MAX_EVENTS
from domain.lesson.state import Lesson, LessonStatus
from domain.lesson.timing import check_due_at, dealt, decide_tick
from domain.refusals import Refusal, RefusalCode

_StatusCommand = c.Lock | c.Unlock | c.Start | c.Pause | c.Resume

LESSON_ENDED = Refusal.wrong_phase("LESSON_ENDED", "This lesson has ended. Join the next one.")
_TOO_LONG = Refusal(
    RefusalCode.LIMIT_REACHED,
    "LESSON_TOO_LONG",
    f"This lesson has had {MAX_EVENTS:,} changes. End it, and open another.",
    limit=MAX_EVENTS,
)


def decide(lesson: Lesson, command: c.Command, now: datetime) -> list[Event] | Refusal:
    match command:
        case c.NoteChecked():
            due = check_due_at(lesson)
            return [e.TablesChecked()] if due and now >= due else []
        case c.End() | c.Tick() | c.NoteEnded() if lesson.has_ended:
            return []
        case _ if lesson.has_ended:
            return LESSON_ENDED
        case c.End():
            return [e.LessonEnded(e.EndReason.ASKED)]
        case c.Tick():
            return decide_tick(lesson, now)
        case c.NoteEnded(numbers):
            running = (table.number for table in lesson.running_tables)
            return [e.TableEnded(number) for number in running if number in numbers]
        case c.Dismiss():  # these two also serve erasure, which no limit may stop
            return decide_dismiss(lesson, command)
        case c.SendAway():
            return decide_send_away(lesson, command)
        case _:
            return _TOO_LONG if lesson.version >= MAX_EVENTS else _decide_bounded(lesson, command)


def _decide_bounded(
    lesson: Lesson, command: c.Pick | c.Free | c.Regroup | _StatusCommand
) -> list[Event] | Refusal:
    match command:
        case c.Pick():
            return decide_pick(lesson, command)
        case c.Free():
            return decide_free(lesson, command)
        case c.Regroup():
            return decide_regroup(lesson, command)
        case _:
            return _decide_status(lesson, command)


def _decide_status(lesson: Lesson, command: _StatusCommand) -> list[Event] | Refusal:
    match command, lesson.status:
        case c.Lock(), _ if not lesson.is_locked:
            return [e.LessonLocked()]
        case c.Unlock(), _ if lesson.is_locked:
            return [e.LessonUnlocked()]
        case c.Start(), LessonStatus.GATHERING if not lesson.present:
            return Refusal(
                RefusalCode.TOO_FEW_PLAYERS,
                "NOBODY_HAS_ARRIVED",
                "No pupil has joined this lesson. Wait for one.",
            )
        case c.Start(), LessonStatus.GATHERING:
            return [e.LessonStarted(), *dealt(lesson, first_deal(lesson))]
        case c.Pause() | c.Resume(), LessonStatus.GATHERING:
            return Refusal.wrong_phase(
                "LESSON_NOT_STARTED", "This lesson has not started. Start it first."
            )
        case c.Pause(), LessonStatus.PLAYING:
            return [e.LessonPaused()]
        case c.Resume(), LessonStatus.PAUSED:
            return [e.LessonResumed()]
    return []
