"""What a teacher chooses for a lesson."""

from typing import Self

import strawberry

from api.schema.common.descriptions import described
from api.schema.common.inputs import COMMAND_ID
from api.schema.game_types import GameKind, GameRules, RulesInput, chosen_rules, present_rules
from domain.lesson.commands import Open
from domain.lesson.events import Choices
from domain.lesson.limits import MAX_MINUTES
from domain.lesson.state import Lesson
from domain.table.commands import Create

_TABLE_SIZE = "2 to 4: devices are joined up to that many pupils."
_MINUTES = f"1 to {MAX_MINUTES}: how long it plays, without its pauses. Null is until it is ended."
_TURN_SECONDS = "The time for one turn or one card. 0 is no clock."
_REVIEW = "Whether draws favour the cards and skills that each pupil has missed before."


@strawberry.input(description="A new lesson.")
class OpenLessonInput:
    command_id: strawberry.ID | None = described(COMMAND_ID, default=None)
    class_id: strawberry.ID = described("A class that the viewer teaches.")
    rules: RulesInput = described(
        "The game, and its options. A game master judges only the cards to perform."
    )
    table_size: int = described(_TABLE_SIZE, default=4)
    minutes: int | None = described(_MINUTES, default=None)
    turn_seconds: int = described(_TURN_SECONDS, default=0)
    review: bool = described(_REVIEW, default=False)

    def to_command(self) -> Open:
        rules = chosen_rules(self.rules)
        table = Create(rules.to_options(), rules.material_id, turn_seconds=self.turn_seconds)
        return Open(self.class_id, table, Choices(self.table_size, self.minutes, self.review))


@strawberry.type(description="What a lesson was opened with.")
class LessonChoices:
    kind: GameKind = described("Which game it plays.")
    rules: GameRules = described("The options of its tables.")
    table_size: int = described(_TABLE_SIZE)
    minutes: int | None = described(_MINUTES)
    turn_seconds: int = described(_TURN_SECONDS)
    review: bool = described(_REVIEW)

    @classmethod
    def of(cls, lesson: Lesson) -> Self:
        return cls(
            kind=GameKind[lesson.setup.options.kind],
            rules=present_rules(lesson.setup.example),
            table_size=lesson.choices.table_size,
            minutes=lesson.choices.minutes,
            turn_seconds=lesson.setup.terms.turn_seconds,
            review=lesson.choices.is_review,
        )
