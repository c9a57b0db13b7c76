"""What a table chooses before it plays."""

from enum import StrEnum
from typing import Self

from msgspec import UNSET, UnsetType
from msgspec.structs import replace

from domain.game import Options
from domain.refusals import Refusal


class UmbrellaAward(StrEnum):
    FIRST_CORRECT = "FIRST_CORRECT"
    EVERY_CORRECT = "EVERY_CORRECT"


class MayageOptions(Options, frozen=True, tag="MAYAGE"):
    game_master: bool = False
    umbrella_award: UmbrellaAward = UmbrellaAward.EVERY_CORRECT
    level: int | None = None
    # The topic. A skill is its place in `skills_of`, since its words may be a teacher's own.
    worlds: tuple[str, ...] | UnsetType = UNSET
    skills: tuple[int, ...] | UnsetType = UNSET
    server_judges_questions: bool | UnsetType = UNSET  # and the game master only what is performed

    @property
    def has_game_master(self) -> bool:
        return self.game_master

    @property
    def is_race(self) -> bool:
        """Whether speed counts, which is unfair with a bot or a shared device."""
        return self.umbrella_award is UmbrellaAward.FIRST_CORRECT

    @property
    def has_topic(self) -> bool:
        return bool(self.worlds or self.skills)

    @property
    def refers_to_material(self) -> bool:
        return bool(self.skills)

    def for_lesson(self) -> Self:
        return replace(self, server_judges_questions=True) if self.game_master else self

    def check_bot(self) -> Refusal | None:
        if self.is_race:
            return Refusal.invalid("RACE_TAKES_NO_BOT", "A race takes no bot. Play it with people.")
        return None

    def check_extra_seat(self) -> Refusal | None:
        if self.is_race:
            return Refusal.invalid(
                "RACE_NEEDS_OWN_DEVICE", "A race needs a device for each player. Join from another."
            )
        return None
