"""`tablee`, but it stalls for good amid a lesson's tables, so that a test can kill it there.

A lesson of 100 + n minutes has only its first n tables opened or directed.
"""

import asyncio
import sys

from api.cli import main
from services.lessons.tables import LessonTables

STALLING_TABLEE = (sys.executable, "-m", "tests.services.lessons.stalling")
NONE_DONE = 100

_reconcile_one = LessonTables._reconcile_one


async def _stalling(self, lesson_id, lesson, dealt, *rest):
    if dealt.number > lesson.choices.minutes - NONE_DONE:
        await asyncio.Event().wait()
    return await _reconcile_one(self, lesson_id, lesson, dealt, *rest)


if __name__ == "__main__":
    LessonTables._reconcile_one = _stalling
    main()
