"""A pack: seven worlds with their challenge cards, and the umbrella cards.

Packs are stored in this form for as long as their games, so no field is ever renamed.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from enum import StrEnum
from typing import Literal, Self

from msgspec import Struct
from msgspec.structs import replace

from domain.mayage.spelling import number_in

# Every pack has these worlds, in this order round the board, whatever names it gives them.
WORLD_KEYS = ("numbers", "words", "shapes", "time", "nature", "body", "logic")
UMBRELLA = "umbrella"
LEVELS = (1, 2, 3)
MAX_ANSWER_LENGTH = 200


class AnswerKind(StrEnum):
    CHOICE = "CHOICE"
    NUMBER = "NUMBER"
    TEXT = "TEXT"
    PERFORMED = "PERFORMED"


class Picture(Struct, frozen=True):
    id: str
    description: str = ""


class ChoicePicture(Struct, frozen=True):
    choice: str
    picture: Picture
    has_caption: bool  # without one, the choice's text is the picture's description


class Illustration(Struct, frozen=True):
    """A card's pictures. No rule reads them, and the card can be played without them."""

    question: str  # to show with them, in place of the prompt
    picture: Picture | None
    choices: tuple[ChoicePicture, ...]


class Card(Struct, frozen=True, kw_only=True, omit_defaults=True, tag="card"):
    key: str
    kind: AnswerKind
    prompt: str
    answers: tuple[str, ...] = ()  # all are accepted; the first is shown as the solution
    choices: tuple[str, ...] = ()  # sorted, so that their order does not give the answer away
    skill: str | None = None
    level: int | None = None  # None suits every level
    accents_count: bool = False
    illustration: Illustration | None = None

    @classmethod
    def written(
        cls,
        *,
        key: str,
        prompt: str,
        answers: Sequence[str] = (),
        wrong: Sequence[str] = (),
        performed: bool = False,
        skill: str | None = None,
        level: int | None = None,
        accents_count: bool = False,
    ) -> Self:
        """Works out the card's kind from what its author gave."""
        if performed:
            kind = AnswerKind.PERFORMED
        elif wrong:
            kind = AnswerKind.CHOICE
        elif all(number_in(answer) is not None for answer in answers):
            kind = AnswerKind.NUMBER
        else:
            kind = AnswerKind.TEXT
        return cls(
            key=key,
            kind=kind,
            prompt=prompt,
            answers=tuple(answers),
            choices=tuple(sorted([answers[0], *wrong])) if kind is AnswerKind.CHOICE else (),
            skill=skill,
            level=level,
            accents_count=accents_count,
        )

    @property
    def needs_game_master(self) -> bool:
        return self.kind is AnswerKind.PERFORMED

    @property
    def question(self) -> str:
        """As its author wrote it."""
        return self.illustration.question if self.illustration else self.prompt

    @property
    def pictures(self) -> list[Picture]:
        if (shown := self.illustration) is None:
            return []
        return [it for it in (shown.picture, *(each.picture for each in shown.choices)) if it]

    def picture_of(self, choice: str) -> ChoicePicture | None:
        pictured = self.illustration.choices if self.illustration else ()
        return next((it for it in pictured if it.choice == choice), None)

    def illustrated(self, picture: Picture | None, choices: Iterable[ChoicePicture]) -> Self:
        """Its prompt puts the pictures into words, for a client or a release that shows none."""
        pictured = tuple(sorted(choices, key=lambda it: it.choice))  # never the right one first
        if not (picture or pictured):
            return self
        descriptions = [picture.description] if picture else []
        descriptions += [
            f"{it.choice}: {it.picture.description}"
            for it in pictured
            if it.has_caption and it.picture.description != it.choice
        ]
        return replace(
            self,
            prompt=" ".join([self.question, *(f"({it})" for it in descriptions)]),
            illustration=Illustration(self.question, picture, pictured),
        )

    def with_picture_ids(self, ids: Mapping[str, str]) -> Self:
        """Given each new id by the old."""
        if (shown := self.illustration) is None:
            return self

        def renamed(picture: Picture) -> Picture:
            return replace(picture, id=ids[picture.id])

        return self.illustrated(
            shown.picture and renamed(shown.picture),
            (replace(it, picture=renamed(it.picture)) for it in shown.choices),
        )


class Template(Struct, frozen=True, kw_only=True, omit_defaults=True, tag="template"):
    """A card whose numbers `a` and `b` are drawn each time, between their bounds.

    The prompt may show `{a}`, `{b}`, `{sum}` and `{product}`, so "{sum} - {b}" asks for `a`.
    """

    key: str
    prompt: str
    a: tuple[int, int]
    b: tuple[int, int]
    answer: Literal["a", "b", "sum", "product"]
    skill: str | None = None
    level: int | None = None

    @property
    def needs_game_master(self) -> bool:
        return False

    def filled(self, a: int, b: int) -> Card:
        values = {"a": a, "b": b, "sum": a + b, "product": a * b}
        return Card(
            key=self.key,
            kind=AnswerKind.NUMBER,
            prompt=self.prompt.format_map(values),
            answers=(str(values[self.answer]),),
            skill=self.skill,
            level=self.level,
        )


Deck = tuple[Card | Template, ...]


class World(Struct, frozen=True, kw_only=True):
    key: str
    name: str
    object: str
    cards: Deck


class Authorship(Struct, frozen=True):
    """What the decks do not tell of how a pack was written. No rule reads it."""

    cards: tuple[tuple[str, str | None], ...]  # in their author's order: the key and the world
    only_my_cards: bool
    last_number: int  # the highest that a card's key has had, in any version of the pack


class Pack(Struct, frozen=True, kw_only=True, omit_defaults=True):
    id: str
    name: str
    language: str
    worlds: tuple[World, ...]  # in the order of WORLD_KEYS
    umbrella: Deck
    salt: str = ""  # never shown, or a small pack's answers could be guessed from its hash
    authorship: Authorship | None = None

    def as_played(self) -> Self:
        """Without what no rule reads. Its hash is the pack's, which release 1 can so verify."""
        return replace(self.with_cards(lambda it: replace(it, illustration=None)), authorship=None)

    def with_cards(self, change: Callable[[Card], Card]) -> Self:
        def changed(deck: Deck) -> Deck:
            return tuple(change(it) if isinstance(it, Card) else it for it in deck)

        worlds = tuple(replace(world, cards=changed(world.cards)) for world in self.worlds)
        return replace(self, worlds=worlds, umbrella=changed(self.umbrella))

    def world(self, key: str) -> World:
        return self.worlds[WORLD_KEYS.index(key)]

    def deck(self, key: str) -> Deck:
        """A world's cards, or the umbrella cards. No two in a deck have the same key."""
        return self.umbrella if key == UMBRELLA else self.world(key).cards
