"""A class's progress over some dates: by pupil, by skill, by week and by card."""

import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from datetime import date, datetime, time, timedelta
from functools import cached_property
from itertools import groupby
from operator import attrgetter
from zoneinfo import ZoneInfo

from domain.quiz import Outcome, Question
from domain.refusals import Refusal
from infra.stores.classes import Pupil, SchoolClass
from services.classes import assessment
from services.classes.directory import Directory
from services.classes.records import Attempt, Records
from services.runtime.errors import Refused
from services.runtime.pacing import Pacer

PASSED, MISSED, UNANSWERED = Outcome  # as globals, which a loop reads several times faster
MAX_GAMES = 300  # for each pupil, the latest in the dates
_FIRST_DAY, _LAST_DAY = date(2000, 1, 1), date(9000, 1, 1)  # a time zone overflows at the ends


class Tally:
    """Some attempts, oldest first."""

    def __init__(self, attempts: Sequence[Attempt]) -> None:
        self.attempts = attempts
        self._outcomes = [each.outcome for each in attempts]
        self.passed = self._outcomes.count(PASSED)
        self.unanswered = self._outcomes.count(UNANSWERED)
        self.tried = len(attempts) - self.unanswered

    @property
    def tries(self) -> list[Attempt]:
        return [each for each in self.attempts if each.outcome is not UNANSWERED]

    @property
    def has_enough_tries(self) -> bool:
        return self.tried >= assessment.ENOUGH_TRIES

    @property
    def trend(self) -> assessment.Trend | None:
        return assessment.trend([it is PASSED for it in self._outcomes if it is not UNANSWERED])

    @property
    def missed(self) -> list[Attempt]:
        """Newest first."""
        return [each for each in reversed(self.attempts) if each.outcome is MISSED]


class PupilReport:
    def __init__(self, pupil: Pupil, attempts: Sequence[Attempt], zone: ZoneInfo) -> None:
        self.pupil = pupil
        self.total = Tally(attempts)
        self._zone = zone

    @cached_property
    def skills(self) -> dict[str | None, Tally]:
        by_skill = defaultdict(list)
        for each in self.total.attempts:
            by_skill[each.questions[each.result.card].skill].append(each)
        return {skill: Tally(by_skill[skill]) for skill in sorted(by_skill, key=_alphabetically)}

    @cached_property
    def weeks(self) -> dict[date, Tally]:
        """By their Mondays."""
        weeks: dict[date, list[Attempt]] = defaultdict(list)
        for at, attempts in groupby(self.total.attempts, key=attrgetter("at")):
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
        tries = [(each.card.level, each.outcome is PASSED) for each in recent]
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


class ClassReport:
    def __init__(self, pupils: list[PupilReport], pacer: Pacer) -> None:
        self.pupils = pupils
        self._pacer = pacer

    async def weeks(self) -> dict[date, Tally]:
        """All the pupils together, by Monday."""
        weeks: dict[date, list[Attempt]] = defaultdict(list)
        for pupil in self.pupils:
            async with self._pacer.slice():
                for monday, tally in pupil.weeks.items():
                    weeks[monday] += tally.attempts
        return {monday: Tally(weeks[monday]) for monday in sorted(weeks)}

    async def most_missed(self) -> list[CardTally]:
        """By how many pupils missed each, and then how often."""
        cards: dict[Question, CardTally] = defaultdict(CardTally)
        for pupil in self.pupils:
            async with self._pacer.slice():
                for each in pupil.total.tries:
                    tally = cards[each.questions[each.result.card]]
                    tally.tried += 1
                    if each.outcome is MISSED:
                        tally.misses.append(each)
        missed = [each for each in cards.values() if each.misses]
        return sorted(missed, key=lambda each: (-each.pupils, -len(each.misses), each.tried))


class ProgressReports:
    def __init__(self, directory: Directory, records: Records, pacer: Pacer) -> None:
        self._directory = directory
        self._records = records
        self._pacer = pacer

    async def of(
        self, school_class: SchoolClass, since: date | None, until: date | None, only: str | None
    ) -> ClassReport:
        """Both days are included, and are in the class's time zone. `only` is a pupil."""
        if since and until and since > until:
            raise Refused(Refusal.invalid("DATES_REVERSED", "Give since as a day up to until."))
        zone = ZoneInfo(school_class.time_zone)
        start = _midnight(since, zone) if since else None
        end = _midnight(until, zone, days_later=1) if until else None
        pupils = await self._directory.pupils_of(school_class.id)
        pupils = [pupil for pupil in pupils if only in (None, pupil.id)]
        records = self._records.of([pupil.id for pupil in pupils], MAX_GAMES, start, end)
        reports: list[PupilReport] = []
        async for attempts in records:
            reports.append(PupilReport(pupils[len(reports)], attempts, zone))
        return ClassReport(reports, self._pacer)


def _alphabetically(skill: str | None) -> str:
    """An accented letter then sorts with its plain one, and not after z."""
    return unicodedata.normalize("NFD", (skill or "").casefold())


def _midnight(day: date, zone: ZoneInfo, days_later: int = 0) -> datetime:
    day = min(max(day, _FIRST_DAY), _LAST_DAY) + timedelta(days=days_later)
    return datetime.combine(day, time.min, zone)
