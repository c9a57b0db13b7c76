"""What a table must be told, to be as its lesson wants it (C6, C7 and C10)."""

from domain.actors import PlayerId
from domain.colors import CLOCKWISE
from domain.lesson.state import DealtTable, Lesson, LessonStatus
from domain.table.commands import End, Pause, Resume
from domain.table.organized import Directive, HandToBot, MoveSeat
from domain.table.state import Table


def directives(
    lesson: Lesson, dealt: DealtTable, table: Table, nobody: PlayerId
) -> list[Directive]:
    """`nobody` holds the seat of a pupil who is at no device, so that the last one loses it."""
    if table.has_ended:
        return []
    if lesson.has_ended:
        return [End()]
    needed: list[Directive] = []
    is_paused = lesson.status is LessonStatus.PAUSED
    if lesson.unchecked and lesson.unchecked.includes_pause and table.is_paused != is_paused:
        needed.append(Pause() if is_paused else Resume())
    for color, wanted in zip(CLOCKWISE, dealt.seats, strict=False):
        seat, holder = table.seat(color), wanted.device or nobody
        if seat.pupil and wanted.has_left:
            needed.append(HandToBot(color))
        elif seat.pupil and seat.player != holder:
            needed.append(MoveSeat(color, holder))
    return needed
