"""What a table chooses before it plays."""

from enum import StrEnum

from domain.game import Options
from domain.mayage.pack import LEVELS, UMBRELLA, WORLD_KEYS, Deck, Pack
from domain.refusals import Refusal


class UmbrellaAward(StrEnum):
    FIRST_CORRECT = "FIRST_CORRECT"
    EVERY_CORRECT = "EVERY_CORRECT"


class MayageOptions(Options, frozen=True, tag="MAYAGE"):
    game_master: bool = False
    umbrella_award: UmbrellaAward = UmbrellaAward.EVERY_CORRECT
    level: int | None = None

    @property
    def has_game_master(self) -> bool:
        return self.game_master

    @property
    def is_race(self) -> bool:
        """Whether speed counts, which is unfair with a bot or a shared device."""
        return self.umbrella_award is UmbrellaAward.FIRST_CORRECT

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

    def playable(self, deck: Deck) -> Deck:
        """A deck with no card at the table's level is played whole."""
        judged = tuple(card for card in deck if self.game_master or not card.needs_game_master)
        if self.level is None:
            return judged
        return tuple(card for card in judged if card.level in (None, self.level)) or judged


def check_options(options: MayageOptions, material: Pack) -> Refusal | None:
    if options.level is not None and options.level not in LEVELS:
        return Refusal.invalid(
            "OUT_OF_RANGE", f"Set level from {LEVELS[0]} to {LEVELS[-1]}, or leave it out."
        )
    if not all(options.playable(material.deck(key)) for key in (*WORLD_KEYS, UMBRELLA)):
        return Refusal.invalid(
            "DECK_NEEDS_GAME_MASTER",
            "A deck of this pack has only cards to perform. Set gameMaster, or add a question.",
        )
    return None
