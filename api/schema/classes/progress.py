"""Progress, by pupil, by skill, by week and by card."""

from collections.abc import Sequence
from datetime import date
from itertools import chain, islice
from typing import Annotated, Self

import strawberry
from strawberry.dataloader import DataLoader

from api.context import Info
from api.schema.classes.answers import PupilAnswer
from api.schema.common.descriptions import argument, described, publish_enum, resolver
from api.schema.common.pupils import Pupil
from services.classes.answers import Answer
from services.classes.assessment import Trend
from services.classes.progress import CardTally, PupilReport, Tally
from services.classes.records import Attempt
from services.runtime.errors import require_between
from services.wiring import Services

MAX_LISTED = 50
FIRST = argument(f"How many, up to {MAX_LISTED}.")

publish_enum(
    Trend,
    "How the later half of some tries compares with the earlier.",
    {
        Trend.RISING: "More were passed, by more than chance would explain.",
        Trend.STEADY: "Chance could explain any difference.",
        Trend.FALLING: "Fewer were passed, by more than chance would explain.",
    },
)


@strawberry.type
class Counts:
    tally: strawberry.Private[Tally]

    @resolver
    def tried(self) -> int:
        """The cards passed or missed."""
        return self.tally.tried

    @resolver
    def passed(self) -> int:
        """The tries that were right."""
        return self.tally.passed

    @resolver
    def unanswered(self) -> int:
        """The cards that were put to the pupil and not answered. They are not tries."""
        return self.tally.unanswered


@strawberry.type
class Assessed(Counts):
    @resolver
    def has_enough_tries(self) -> bool:
        """False below 5 tries, which are too few to tell."""
        return self.tally.has_enough_tries

    @resolver
    def trend(self) -> Trend | None:
        """Null below 12 tries."""
        return self.tally.trend

    @resolver
    async def missed(self, info: Info, first: Annotated[int, FIRST] = 10) -> list[PupilAnswer]:
        """The cards missed, newest first, with what was answered."""
        return await _in_words(info, self.tally.missed, first)


@strawberry.type(description="How one pupil did at one skill.")
class SkillProgress(Assessed):
    skill: str | None = described("Null for the cards that name none.")


@strawberry.type(description="How a pupil, or a class, did in one week.")
class WeekProgress(Counts):
    monday: date = described("Its first day, in the class's time zone.")


@strawberry.type(description="How one pupil did in the games that have ended.")
class PupilProgress(Assessed):
    report: strawberry.Private[PupilReport]

    @resolver
    def pupil(self) -> Pupil:
        """The pupil."""
        return Pupil.of(self.report.pupil, for_teacher=True)

    @resolver
    def skills(self) -> list[SkillProgress]:
        """Those that the pupil has met, by name."""
        return [SkillProgress(tally=it, skill=name) for name, it in self.report.skills.items()]

    @resolver
    def weeks(self) -> list[WeekProgress]:
        """Those in which the pupil met a card, oldest first."""
        return [WeekProgress(tally=it, monday=day) for day, it in self.report.weeks.items()]

    @resolver
    async def overruled(self, info: Info, first: Annotated[int, FIRST] = 10) -> list[PupilAnswer]:
        """The answers whose verdict a teacher has changed, newest first."""
        return await _in_words(info, self.report.overruled, first)

    @resolver
    def suggested_level(self) -> int | None:
        """A level that the latest tries suit better, if any. `setPupilLevel` accepts it."""
        return self.report.suggested_level


@strawberry.type(description="A card that pupils of a class have missed.")
class OftenMissedCard:
    prompt: str = described("For a card whose numbers are drawn, as it was last missed.")
    solution: str | None = described("Null for a card to perform.")
    skill: str | None = described("Null for a card that names none.")
    tried: int = described("The class's tries at it.")
    missed: int = described("Those that were wrong.")
    pupils: int = described("How many pupils have missed it.")

    @classmethod
    def of(cls, tally: CardTally) -> Self:
        question = tally.question
        return cls(
            prompt=question.prompt,
            solution=question.solution,
            skill=question.skill,
            tried=tally.tried,
            missed=len(tally.misses),
            pupils=tally.pupils,
        )


async def _in_words(info: Info, attempts: Sequence[Attempt], first: int) -> list[PupilAnswer]:
    require_between("first", first, 0, MAX_LISTED)
    answers = await info.context.scoped(_answer_loader).load(attempts[:first])
    return [PupilAnswer.of(answer) for answer in answers]


def _answer_loader(services: Services) -> DataLoader[Sequence[Attempt], list[Answer]]:
    async def load(lists: list[Sequence[Attempt]]) -> list[list[Answer]]:
        answers = iter(await services.classes.answers.in_words([*chain.from_iterable(lists)]))
        return [[*islice(answers, len(each))] for each in lists]

    return DataLoader(load, cache=False, max_batch_size=30)
