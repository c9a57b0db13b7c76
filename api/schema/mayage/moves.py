"""The moves of Mayage."""

from typing import Annotated

import strawberry

from api.context import Info
from api.schema.common.descriptions import described, resolver
from api.schema.common.enums import Color
from api.schema.play.commands import INPUT, CommandInput, CommandResult, send
from domain.colors import clockwise
from domain.mayage.moves import AnswerCard, Judge, RollDie, Walk

_DRAW = "The `draw` of the card in play."


@strawberry.input(description="A roll of the die.")
class RollDieInput(CommandInput):
    pass


@strawberry.input(description="A walk of the explorer in turn.")
class WalkInput(CommandInput):
    destination: str = described("The key of the space where it ends.")
    use_umbrella: bool = described("Spends an umbrella for two more steps.", default=False)


@strawberry.input(description="A seat's one try at a card.")
class AnswerCardInput(CommandInput):
    draw: int = described(_DRAW)
    answer: str = described("Up to 200 characters. For a CHOICE card, the choice's text.")
    color: Color | None = described("Needed only by a viewer with several seats.", default=None)


@strawberry.input(description="A game master's verdict on a card.")
class JudgeInput(CommandInput):
    draw: int = described(_DRAW)
    winners: list[Color] = described("Those who succeeded; empty if nobody did.")


@strawberry.type
class MayageMutations:
    @resolver
    async def roll_die(self, info: Info, input: Annotated[RollDieInput, INPUT]) -> CommandResult:
        """Mayage: begins a turn, or goes on after a red space."""
        return await send(info, input, RollDie())

    @resolver
    async def walk(self, info: Info, input: Annotated[WalkInput, INPUT]) -> CommandResult:
        """Mayage: walks the roll."""
        return await send(info, input, Walk(input.destination, input.use_umbrella))

    @resolver
    async def answer_card(
        self, info: Info, input: Annotated[AnswerCardInput, INPUT]
    ) -> CommandResult:
        """Mayage: answers the card in play."""
        return await send(info, input, AnswerCard(input.answer, input.draw, input.color))

    @resolver
    async def judge(self, info: Info, input: Annotated[JudgeInput, INPUT]) -> CommandResult:
        """Mayage: the game master settles the card in play."""
        return await send(info, input, Judge(input.draw, clockwise(input.winners)))
