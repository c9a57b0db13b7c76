"""A draft: the JSON that the editor reads and saves. docs/pack-api.md describes it."""

from collections.abc import Sequence
from typing import Self

from msgspec import Struct

from domain.mayage.pack import Card, Picture


class DraftChoice(Struct, frozen=True):
    text: str = ""  # empty if it is only a picture
    picture: Picture | None = None

    @classmethod
    def on(cls, card: Card, choice: str) -> Self:
        if (shown := card.picture_of(choice)) is None:
            return cls(choice)
        return cls(choice if shown.has_caption else "", shown.picture)


class DraftCard(Struct, frozen=True, kw_only=True, rename="camel"):
    key: str | None = None
    world: str | None = None  # a deck's key, or the name of an invented world
    question: str = ""
    picture: Picture | None = None
    answers: Sequence[str] = ()
    answer_picture: Picture | None = None
    wrong: Sequence[DraftChoice] = ()
    skill: str | None = None
    level: int | None = None
    accents_count: bool = False
    perform: bool = False

    @classmethod
    def of(cls, world: str | None, card: Card) -> Self:
        right = DraftChoice.on(card, card.answers[0]) if card.choices else None
        return cls(
            key=card.key,
            world=world,
            question=card.question,
            picture=card.illustration.picture if card.illustration else None,
            answers=() if right and not right.text else card.answers,
            answer_picture=right.picture if right else None,
            wrong=[DraftChoice.on(card, it) for it in card.choices if it != card.answers[0]],
            skill=card.skill,
            level=card.level,
            accents_count=card.accents_count,
            perform=card.needs_game_master,
        )


class Draft(Struct, frozen=True, kw_only=True, rename="camel"):
    name: str = ""
    language: str | None = None
    only_my_cards: bool = False
    cards: Sequence[DraftCard] = ()
