"""What a lesson does by itself, and when."""

from datetime import datetime

from domain.game import Event
from domain.lesson.dealing import Group, later_deal, next_deal_at
from domain.lesson.events import EndReason, LessonEnded, LessonLocked, TableDealt
from domain.lesson.limits import CHECK_AFTER, FORGOTTEN_AFTER, MAX_TABLES
from domain.lesson.state import Lesson


def decide_tick(lesson: Lesson, now: datetime) -> list[Event]:
    if reason := _reason_to_end(lesson, now):
        return [LessonEnded(reason)]
    locking = [LessonLocked()] if lesson.locks_at and now >= lesson.locks_at else []
    return [*locking, *dealt(lesson, later_deal(lesson, now))]


def dealt(lesson: Lesson, groups: list[Group]) -> list[Event]:
    return [TableDealt(*each) for each in enumerate(groups, start=len(lesson.tables) + 1)]


def check_due_at(lesson: Lesson) -> datetime | None:
    return lesson.unchecked.since + CHECK_AFTER if lesson.unchecked else None


def due_at(lesson: Lesson, now: datetime) -> datetime | None:
    """When the server must next look at it, unless a command comes first."""
    if lesson.has_ended:
        return check_due_at(lesson)
    if _reason_to_end(lesson, now):
        return now
    times = (check_due_at(lesson), lesson.ends_at, lesson.locks_at, next_deal_at(lesson, now))
    return min([lesson.opened_at + FORGOTTEN_AFTER, *filter(None, times)])


def _reason_to_end(lesson: Lesson, now: datetime) -> EndReason | None:
    if lesson.ends_at and now >= lesson.ends_at:
        return EndReason.TIME_UP
    if now >= lesson.opened_at + FORGOTTEN_AFTER:
        return EndReason.FORGOTTEN
    if len(lesson.tables) >= MAX_TABLES and not lesson.running_tables:
        return EndReason.TABLE_LIMIT
    return None
