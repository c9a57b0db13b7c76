"""Mayage's own statistics."""

from typing import Any

import strawberry

from api.schema.common.descriptions import described, resolver
from api.schema.common.figures import Rate, StatisticsPart
from domain.mayage.counters import CARDS, DECKS, DIE_FACES, SKILLS
from domain.mayage.options import UmbrellaAward
from domain.mayage.rules import FACES
from services.analytics.inference import fit_to_fair_die
from services.analytics.statistics import Figures
from services.packs.shipped import shipped_prompts

_LANGUAGE = "Of the shipped pack: `fr` or `en`."
_DECK = "A world's key, or `umbrella`."
_SUCCESS = "Each seat's try at a card is one trial."


@strawberry.type(description="What the die has shown, opening rolls included.")
class DieStatistics:
    faces: list[int] = described("How often each face came up, from 1 to 6.")
    chi_square: float | None = described("Pearson's, against a fair die. Null below 30 rolls.")
    p_value: float | None = described("How often a fair die would stray at least as far.")


@strawberry.type(description="How the cards of one deck went.")
class DeckSuccess:
    deck: str = described(_DECK)
    success: Rate = described(_SUCCESS)


@strawberry.type(description="How the cards that practise one skill went.")
class SkillSuccess:
    language: str = described(_LANGUAGE)
    skill: str = described("As its cards name it.")
    success: Rate = described(_SUCCESS)


@strawberry.type(description="How one card went.")
class CardSuccess:
    language: str = described(_LANGUAGE)
    deck: str = described(_DECK)
    key: str = described("Names the card within its deck.")
    success: Rate = described(_SUCCESS)

    @resolver
    def prompt(self) -> str | None:
        """With `{a}` and the like where numbers are drawn. Null if the card no longer ships."""
        return shipped_prompts(self.language, self.deck).get(self.key)


@strawberry.type(description="The rolls and cards of the games of Mayage that have ended.")
class MayageStatistics:
    figures: strawberry.Private[Figures]

    @resolver
    async def die(self) -> DieStatistics:
        """The faces, and a test of fairness."""
        counts = await self.figures.counts(DIE_FACES)
        faces = [counts[face,] for face in FACES]
        chi_square, p_value = fit_to_fair_die(faces) or (None, None)
        return DieStatistics(faces=faces, chi_square=chi_square, p_value=p_value)

    @resolver
    async def worlds(self) -> list[DeckSuccess]:
        """Each deck that has been tried, with any pack."""
        rates = await _rates(self.figures, DECKS)
        return [DeckSuccess(deck=deck, success=rate) for (deck,), rate in rates]

    @resolver
    async def skills(self) -> list[SkillSuccess]:
        """Each skill that has been tried. Games with an uploaded pack are left out."""
        return [
            SkillSuccess(language=language, skill=skill, success=rate)
            for (language, skill), rate in await _rates(self.figures, SKILLS)
        ]

    @resolver
    async def cards(self) -> list[CardSuccess]:
        """Each card that has been tried. Games with an uploaded pack are left out."""
        return [
            CardSuccess(language=language, deck=deck, key=key, success=rate)
            for (language, deck, key), rate in await _rates(self.figures, CARDS)
        ]


@strawberry.type
class StatisticsFields(StatisticsPart):
    @resolver
    def mayage(self) -> MayageStatistics:
        """The die and the cards."""
        return MayageStatistics(figures=self.figures)


@strawberry.input
class VariantFields:
    game_master: bool | None = described("Mayage: with a game master, or not.", default=None)
    umbrella_award: UmbrellaAward | None = described("Mayage: who wins umbrellas.", default=None)
    level: int | None = described("Mayage: the level of the cards.", default=None)


async def _rates(figures: Figures, measure: str) -> list[tuple[tuple[Any, ...], Rate]]:
    counts = await figures.counts(measure)
    return [
        (key, Rate.of(counts[*key, 1], counts[*key, 0] + counts[*key, 1]))
        for key in sorted({key[:-1] for key in counts})
    ]
