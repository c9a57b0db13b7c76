"""The cards that a game could draw, for clients that check its draws."""

from typing import Self

import strawberry

from api.schema.common.descriptions import described
from domain.colors import Color
from domain.mayage.decks import DECKS, Playable, playable, takers
from domain.mayage.options import MayageOptions
from domain.mayage.pack import UMBRELLA, Pack, Template
from domain.table.state import Table


@strawberry.type(description="The bounds between which one of a card's numbers is drawn.")
class NumberRange:
    least: int = described("The smallest.")
    most: int = described("The greatest.")


@strawberry.type(description="A card that a game could draw, without its words.")
class PlayableCard:
    deck: str = described("A world's key, or `umbrella`.")
    key: str = described("Names the card within its pack.")
    ranges: list[NumberRange] = described("One for each number that is drawn for it.")
    weight: int = described("How many chances it has. More than 1 only in a lesson's review.")

    @classmethod
    def of(cls, playable: Playable) -> Self:
        deck, card, weight = playable
        bounds = (card.a, card.b) if isinstance(card, Template) else ()
        ranges = [NumberRange(least=least, most=most) for least, most in bounds]
        return cls(deck=deck, key=card.key, ranges=ranges, weight=weight)

    @classmethod
    def all_of(cls, table: Table, pack: Pack, color: Color | None) -> list[Self]:
        """Those of a seat's challenges, or with no seat, those of the whole table."""
        assert isinstance(table.options, MayageOptions)
        pupils = table.pupils or {}
        everybody = list(pupils.values())
        decks = DECKS[:1] if table.options.has_topic else DECKS
        return [
            cls.of(each)
            for deck in decks
            if not (color and deck == UMBRELLA)
            for each in playable(
                table.options, pack, deck, takers(deck, color, pupils) if color else everybody
            )
        ]
