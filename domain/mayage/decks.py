"""Which cards of a pack a draw chooses among, and how likely each is."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from domain.colors import Color
from domain.game import SeatedPupil
from domain.mayage.options import MayageOptions
from domain.mayage.pack import LEVELS, UMBRELLA, WORLD_KEYS, Card, Pack, Template
from domain.refusals import Refusal

DECKS = (*WORLD_KEYS, UMBRELLA)
MISSED_CARD_WEIGHT = 20
MISSED_SKILL_WEIGHT = 3


class Playable(NamedTuple):
    deck: str
    card: Card | Template
    weight: int = 1


def skills_of(pack: Pack) -> tuple[str, ...]:
    """In order of first appearance, which erasing a pack's words does not change."""
    skills = (card.skill for deck in DECKS for card in pack.deck(deck))
    return tuple(dict.fromkeys(filter(None, skills)))


def takers(deck: str, turn: Color, pupils: Mapping[Color, SeatedPupil]) -> list[SeatedPupil]:
    """The pupils whom a card is put to."""
    return [pupil for color, pupil in pupils.items() if deck == UMBRELLA or color == turn]


def playable(
    options: MayageOptions, pack: Pack, deck: str, pupils: Collection[SeatedPupil] = ()
) -> list[Playable]:
    """In the pack's order. A deck with no card at the level is played whole."""
    cards = _topic(options, pack) if options.has_topic else _deck(pack, deck)
    judged = [each for each in cards if options.game_master or not each.card.needs_game_master]
    level = min((pupil.level for pupil in pupils if pupil.level), default=options.level)
    if level is not None:
        judged = [each for each in judged if each.card.level in (None, level)] or judged
    return _weighted(judged, pack, pupils) if any(each.has_review for each in pupils) else judged


def _deck(pack: Pack, deck: str) -> list[Playable]:
    return [Playable(deck, card) for card in pack.deck(deck)]


def _topic(options: MayageOptions, pack: Pack) -> list[Playable]:
    decks = [deck for deck in DECKS if not options.worlds or deck in options.worlds]
    cards = [each for deck in decks for each in _deck(pack, deck)]
    if not options.skills:
        return cards
    skills = _named(options.skills, pack)
    return [each for each in cards if each.card.skill in skills]


def _weighted(cards: list[Playable], pack: Pack, pupils: Collection[SeatedPupil]) -> list[Playable]:
    missed = {card for pupil in pupils for card in pupil.missed_cards}
    skills = _named({skill for pupil in pupils for skill in pupil.missed_skills}, pack)

    def weight(deck: str, card: Card | Template) -> int:
        if f"{deck}/{card.key}" in missed:
            return MISSED_CARD_WEIGHT
        return MISSED_SKILL_WEIGHT if card.skill in skills else 1

    return [Playable(deck, card, weight(deck, card)) for deck, card, _ in cards]


def _named(numbers: Collection[int], pack: Pack) -> set[str]:
    return {skill for number, skill in enumerate(skills_of(pack)) if number in numbers}


def check_options(options: MayageOptions, material: Pack) -> Refusal | None:
    if options.level is not None and options.level not in LEVELS:
        return Refusal.invalid(
            "OUT_OF_RANGE", f"Set level from {LEVELS[0]} to {LEVELS[-1]}, or leave it out."
        )
    if options.has_topic:
        return _check_topic(options, material)
    if not all(playable(options, material, deck) for deck in DECKS):
        return Refusal.invalid(
            "DECK_NEEDS_GAME_MASTER",
            "A deck of this pack has only cards to perform. Set gameMaster, or add a question.",
        )
    return None


def _check_topic(options: MayageOptions, pack: Pack) -> Refusal | None:
    if not set(options.worlds or ()).issubset(WORLD_KEYS):
        return Refusal.invalid("NO_SUCH_WORLD", f"Pick worlds from {', '.join(WORLD_KEYS)}.")
    if not set(options.skills or ()).issubset(range(len(skills_of(pack)))):
        return Refusal.invalid("NO_SUCH_SKILL", "Pick skills by their numbers in `Pack.skills`.")
    if not _topic(options, pack):
        return Refusal.invalid(
            "TOPIC_HAS_NO_CARD", "No card of those worlds has one of those skills. Choose more."
        )
    if not playable(options, pack, UMBRELLA):
        return Refusal.invalid(
            "TOPIC_NEEDS_GAME_MASTER",
            "This topic has only cards to perform. Set gameMaster, or choose more.",
        )
    return None
