"""The moves of Mayage."""

import strawberry

from api.schema.common.descriptions import described
from api.schema.common.enums import Color
from api.schema.common.inputs import MoveInput
from domain.colors import clockwise
from domain.mayage.moves import AnswerCard, Judge, RollDie, Walk

_DRAW = "The `draw` of the card in play."


@strawberry.input(description="A roll of the die.")
class RollDieInput(MoveInput):
    def to_move(self) -> RollDie:
        """Mayage: begins a turn, or goes on after a red space."""
        return RollDie()


@strawberry.input(description="A walk of the explorer in turn.")
class WalkInput(MoveInput):
    destination: str = described("The key of the space where it ends.")
    use_umbrella: bool = described("Spends an umbrella for two more steps.", default=False)

    def to_move(self) -> Walk:
        """Mayage: walks the roll."""
        return Walk(self.destination, self.use_umbrella)


@strawberry.input(description="A seat's one try at a card.")
class AnswerCardInput(MoveInput):
    draw: int = described(_DRAW)
    answer: str = described("Up to 200 characters. For a CHOICE card, the choice's text.")
    color: Color | None = described("Needed only by a viewer with several seats.", default=None)

    def to_move(self) -> AnswerCard:
        """Mayage: answers the card in play."""
        return AnswerCard(self.answer, self.draw, self.color)


@strawberry.input(description="A game master's verdict on a card.")
class JudgeInput(MoveInput):
    draw: int = described(_DRAW)
    winners: list[Color] = described("Those who succeeded; empty if nobody did.")

    def to_move(self) -> Judge:
        """Mayage: the game master settles the card in play."""
        return Judge(self.draw, clockwise(self.winners))
