"""What a table chooses before it plays."""

from typing import Self

from domain.game import Options
from domain.labyrinth.layout import JUNIOR
from domain.labyrinth.themes import DEFAULT_THEME, THEMES
from domain.refusals import Refusal


class LabyrinthOptions(Options, frozen=True, tag="LABYRINTH"):
    expert: bool
    crossroads: int
    allow_reversal: bool
    theme: str

    @property
    def pool(self) -> str:
        return f"{self.kind}_EXPERT" if self.expert else self.kind

    @classmethod
    def chosen(
        cls,
        *,
        expert: bool = False,
        crossroads: int | None = None,
        allow_reversal: bool = False,
        theme: str | None = None,
    ) -> Self:
        """Fills in the defaults, so that the log holds what was played even if they change."""
        if crossroads is None:
            crossroads = 0 if expert else JUNIOR.max_crossroads
        return cls(expert, crossroads, allow_reversal, DEFAULT_THEME if theme is None else theme)


def check_options(options: LabyrinthOptions, material: None) -> Refusal | None:
    if not 0 <= options.crossroads <= JUNIOR.max_crossroads:
        return Refusal.invalid("OUT_OF_RANGE", f"Set crossroads from 0 to {JUNIOR.max_crossroads}.")
    if options.expert and options.crossroads:
        return Refusal.invalid(
            "EXPERT_HAS_NO_CROSSROADS", "The expert game has no crossroads. Leave crossroads out."
        )
    if options.expert and options.allow_reversal:
        return Refusal.invalid(
            "EXPERT_FORBIDS_REVERSAL", "The expert game forbids reversal. Leave allowReversal out."
        )
    if options.theme not in THEMES:
        return Refusal.invalid(
            "NO_SUCH_THEME", f"There is no such theme. Pick {' or '.join(THEMES)}."
        )
    return None
