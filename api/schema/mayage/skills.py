"""The skills of a pack, among which a table can choose."""

from typing import Self

import strawberry

from api.schema.common.descriptions import described
from domain.mayage.decks import DECKS, skills_of
from domain.mayage.pack import Pack


@strawberry.type(description="Something that a pack's cards practise.")
class PackSkill:
    number: int = described("Give it in `skills` when creating a game. Saving may change it.")
    name: str = described("As the cards name it.")
    cards: int = described("How many have it.")
    decks: list[str] = described("Those that hold such a card: worlds' keys, or `umbrella`.")

    @classmethod
    def all_of(cls, pack: Pack) -> list[Self]:
        found: dict[str, list[tuple[str, str]]] = {skill: [] for skill in skills_of(pack)}
        for deck in DECKS:
            for card in pack.deck(deck):
                if card.skill:
                    found[card.skill].append((deck, card.key))
        return [
            cls(
                number=number,
                name=skill,
                cards=len({key for _, key in cards}),  # a small pack repeats its cards
                decks=list(dict.fromkeys(deck for deck, _ in cards)),
            )
            for number, (skill, cards) in enumerate(found.items())
        ]
