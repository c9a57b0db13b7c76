"""How a table chooses to play Labyrinth."""

from typing import Self

import strawberry

from api.schema.common.descriptions import described
from api.schema.common.inputs import OptionsInput
from domain.labyrinth.options import LabyrinthOptions
from domain.table.state import Table

_EXPERT = "Secret stacks of tokens, and a race home."
_REVERSAL = "Whether the spare may go back in where it has just come out."


@strawberry.type(description="How a table plays Labyrinth.")
class LabyrinthRules:
    expert: bool = described(_EXPERT)
    crossroads: int = described("How many tiles are crossroads: 0, 1 or 2.")
    allow_reversal: bool = described(_REVERSAL)
    theme: str = described("Which names the tokens have.")

    @classmethod
    def of(cls, table: Table) -> Self:
        options = table.options
        assert isinstance(options, LabyrinthOptions)
        return cls(
            expert=options.expert,
            crossroads=options.crossroads,
            allow_reversal=options.allow_reversal,
            theme=options.theme,
        )


@strawberry.input(description="How to play Labyrinth.")
class LabyrinthRulesInput(OptionsInput):
    expert: bool = described(_EXPERT, default=False)
    crossroads: int | None = described(
        "0, 1 or 2. Null means 2 in the standard game and 0 in the expert game.", default=None
    )
    allow_reversal: bool = described(f"{_REVERSAL} Not in the expert game.", default=False)
    theme: str | None = described("`treasures`, which is the default, or `cars3`.", default=None)

    def to_options(self) -> LabyrinthOptions:
        return LabyrinthOptions.chosen(
            expert=self.expert,
            crossroads=self.crossroads,
            allow_reversal=self.allow_reversal,
            theme=self.theme,
        )
