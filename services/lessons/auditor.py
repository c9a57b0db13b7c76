"""Checks lessons for `tablee verify`."""

from domain.aggregate import Discrepancy
from domain.lesson.aggregate import LESSON
from domain.lesson.audit import audit
from domain.lesson.state import Lesson
from projections.commits import Commit
from services.streams.verification import Auditor


class LessonAuditor(Auditor[Lesson]):
    aggregate = LESSON

    def audit(self, before: Lesson | None, commit: Commit) -> Discrepancy:
        return audit(before, commit.events, commit.actor, commit.at)
