"""A class's progress over some dates: by pupil, by skill, by week and by card."""

import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from datetime import date, datetime, time, timedelta
from functools import cached_property
from itertools import groupby
from typing import NamedTuple
from zoneinfo import ZoneInfo

from domain.quiz import Outcome, Question
from domain.refusals import Refusal
from infra.stores.classes import Pupil, SchoolClass
from services.classes import assessment
from services.classes.directory import Directory
from services.classes.records import Attempt, Records
from services.runtime.errors import Refused
from services.runtime.pacing import Pacer

MAX_GAMES = 300  # for each pupil, the latest in the dates
_FIRST_DAY, _LAST_DAY = date(2000, 1, 1), date(9000, 1, 1)  # a time zone overflows at the ends


class Tally:
    """Some of one pupil's attempts, oldest first."""

    def __init__(self, attempts: Sequence[Attempt]) -> None:
        self.attempts = attempts
        self.tries = [each for each in attempts if each.outcome is not Outcome.UNANSWERED]
        self._passes = [each.outcome is Outcome.PASSED for each in self.tries]
        self.tried = len(self.tries)
        self.passed = sum(self._passes)
        self.unanswered = len(attempts) - self.tried

    @property
    def has_enough_tries(self) -> bool:
        return self.tried >= assessment.ENOUGH_TRIES

    @property
    def trend(self) -> assessment.Trend | None:
        return assessment.trend(self._passes)

    @property
    def missed(self) -> list[Attempt]:
        """Newest first."""
        return [each for each in reversed(self.tries) if each.outcome is Outcome.MISSED]


class PupilReport:
    def __init__(self, pupil: Pupil, attempts: Sequence[Attempt], zone: ZoneInfo) -> None:
        self.pupil = pupil
        self.total = Tally(attempts)
        self._zone = zone
        by_skill = defaultdict(list)
        for attempt in attempts:
            by_skill[attempt.card.skill or ""].append(attempt)
        in_order = sorted(by_skill, key=_alphabetically)
        self.skills = {skill or None: Tally(by_skill[skill]) for skill in in_order}

    @cached_property
    def weeks(self) -> dict[date, Tally]:
        """By their Mondays."""
        weeks: dict[date, list[Attempt]] = defaultdict(list)
        for at, attempts in groupby(self.total.attempts, key=lambda each: each.at):
            day = at.astimezone(self._zone).date()
            weeks[day - timedelta(days=day.weekday())] += attempts
        return {monday: Tally(attempts) for monday, attempts in weeks.items()}

    @property
    def overruled(self) -> list[Attempt]:
        """Newest first."""
        return [each for each in reversed(self.total.tries) if each.is_overruled]

    @property
    def suggested_level(self) -> int | None:
        recent = self.total.tries[-assessment.RECENT_TRIES :]
        tries = [(each.card.level, each.outcome is Outcome.PASSED) for each in recent]
        return assessment.suggested_level(self.pupil.level, tries)


class CardTally:
    """How the whole class did at one card. All the draws of a template count as one card."""

    def __init__(self) -> None:
        self.tried = 0
        self.misses: list[Attempt] = []

    @property
    def pupils(self) -> int:
        return len({each.pupil for each in self.misses})

    @property
    def question(self) -> Question:
        last = max(self.misses, key=lambda each: each.at)
        return last.questions.asked(last.result)


class ClassReport(NamedTuple):
    pupils: list[PupilReport]
    most_missed: list[CardTally]  # by how many pupils missed each, and then how often


class ProgressReports:
    def __init__(self, directory: Directory, records: Records, pacer: Pacer) -> None:
        self._directory = directory
        self._records = records
        self._pacer = pacer

    async def of(
        self, school_class: SchoolClass, since: date | None, until: date | None
    ) -> ClassReport:
        """Both days are included, and are in the class's time zone."""
        if since and until and since > until:
            raise Refused(Refusal.invalid("DATES_REVERSED", "Give since as a day up to until."))
        zone = ZoneInfo(school_class.time_zone)
        start = _midnight(since, zone) if since else None
        end = _midnight(until, zone, days_later=1) if until else None
        pupils = await self._directory.pupils_of(school_class.id)
        reports: list[PupilReport] = []
        cards: dict[tuple[str, str | None], CardTally] = defaultdict(CardTally)
        async for attempts in self._records.of([it.id for it in pupils], MAX_GAMES, start, end):
            async with self._pacer.slice():
                reports.append(PupilReport(pupils[len(reports)], attempts, zone))
                for attempt in reports[-1].total.tries:
                    question = attempt.card
                    tally = cards[question.prompt, question.solution]
                    tally.tried += 1
                    if attempt.outcome is Outcome.MISSED:
                        tally.misses.append(attempt)
        missed = [each for each in cards.values() if each.misses]
        missed.sort(key=lambda each: (-each.pupils, -len(each.misses), each.tried))
        return ClassReport(reports, missed)


def _alphabetically(skill: str) -> str:
    """An accented letter then sorts with its plain one, and not after z."""
    return unicodedata.normalize("NFD", skill.casefold())


def _midnight(day: date, zone: ZoneInfo, days_later: int = 0) -> datetime:
    day = min(max(day, _FIRST_DAY), _LAST_DAY) + timedelta(days=days_later)
    return datetime.combine(day, time.min, zone)
