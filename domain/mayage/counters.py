"""What statistics count in a game of Mayage."""

from collections.abc import Iterable, Iterator

from domain.analysis import TURNS, Hands, Mark
from domain.game import Event
from domain.mayage.events import DieRolled
from domain.mayage.options import MayageOptions
from domain.mayage.pack import Pack
from domain.mayage.tries import tries

DIE_FACES = "die faces"
# The keys of these three end in 1 for a try that passed, and in 0 for one that failed.
DECKS = "decks"  # by deck
SKILLS = "skills"  # by language and skill
CARDS = "cards"  # by language, deck and key


def marks(
    options: MayageOptions, log: Iterable[tuple[Event, Hands]], material: Pack | None
) -> Iterator[Mark]:
    log = list(log)
    roller = None
    for event, hands in log:
        if isinstance(event, DieRolled):
            yield Mark(hands[event.color], DIE_FACES, (event.die,))
            if not event.opening and event.color != roller:  # a red space gives another roll
                roller = event.color
                yield Mark(hands[roller], TURNS)
    for _, hand, drawn, passed in tries(options, log):
        yield Mark(hand, DECKS, (drawn.deck, int(passed)))
        if material:
            yield Mark(hand, CARDS, (material.language, drawn.deck, drawn.key, int(passed)))
            card = next(card for card in material.deck(drawn.deck) if card.key == drawn.key)
            if card.skill:
                yield Mark(hand, SKILLS, (material.language, card.skill, int(passed)))
