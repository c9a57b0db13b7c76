"""What a pupil did at one card, for their teachers."""

from datetime import datetime
from typing import Annotated, Self

import strawberry

from api.context import Info
from api.schema.common.descriptions import argument, described, publish_enum, resolver
from api.schema.common.guards import signed_in
from api.schema.common.refusals import Refusal
from domain.quiz import Outcome
from services.classes.answers import Answer
from services.runtime.rate_limits import ACCOUNT_CHANGES

publish_enum(
    Outcome,
    "What became of a card that was put to a pupil. The first two are tries.",
    {
        Outcome.PASSED: "It was right.",
        Outcome.MISSED: "It was wrong.",
        Outcome.UNANSWERED: "Time ran out, the turn was passed, or the game ended first.",
    },
    name="PupilOutcome",
)


@strawberry.type(description="What a pupil did at one card. Only their teachers see it.")
class PupilAnswer:
    id: strawberry.ID = described("For `overruleAnswer`.")
    at: datetime = described("When it was given. In progress, when its game began.")
    prompt: str = described("The card's question, with the numbers that were drawn.")
    solution: str | None = described("Null for a card to perform.")
    skill: str | None = described("Null for a card that names none.")
    given: str | None = described("What was chosen or typed, if anything.")
    outcome: Outcome = described("As it stands on the record.")
    can_be_overruled: bool = described("Whether it was typed, and has a verdict.")
    is_overruled: bool = described("Whether `outcome` is a teacher's, in place of the server's.")

    @classmethod
    def of(cls, answer: Answer) -> Self:
        return cls(
            id=strawberry.ID(answer.id),
            at=answer.at,
            prompt=answer.question.prompt,
            solution=answer.question.solution,
            skill=answer.question.skill,
            given=answer.given,
            outcome=answer.outcome,
            can_be_overruled=answer.is_typed and answer.outcome is not Outcome.UNANSWERED,
            is_overruled=answer.is_overruled,
        )


PupilAnswerResult = Annotated[
    PupilAnswer | Refusal,
    strawberry.union("PupilAnswerResult", description="The answer, as it now stands."),
]


@strawberry.type
class AnswerMutations:
    @resolver
    async def overrule_answer(
        self,
        info: Info,
        answer_id: Annotated[strawberry.ID, argument("A typed answer by a pupil of the viewer.")],
        passed: Annotated[bool, argument("The server's own verdict takes an overruling back.")],
    ) -> PupilAnswerResult:
        """Changes a verdict for progress and reviews. The game stays as it was played."""
        overrule = info.context.services.classes.answers.overrule
        result = await signed_in(
            info, ACCOUNT_CHANGES, lambda me: overrule(me, answer_id, passed=passed)
        )
        return PupilAnswer.of(result) if isinstance(result, Answer) else Refusal.of(result)
