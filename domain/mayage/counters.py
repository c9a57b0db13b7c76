"""What statistics count in a game of Mayage."""

from collections.abc import Iterable, Iterator

from domain.analysis import TURNS, ActorKinds, Increment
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


def increments(
    options: MayageOptions, log: Iterable[tuple[Event, ActorKinds]], material: Pack | None
) -> Iterator[Increment]:
    log = list(log)
    roller = None
    for event, actor_kinds in log:
        if isinstance(event, DieRolled):
            yield Increment(actor_kinds[event.color], DIE_FACES, (event.die,))
            if not event.opening and event.color != roller:  # a red space gives another roll
                roller = event.color
                yield Increment(actor_kinds[roller], TURNS)
    for _, actor_kind, drawn, passed in tries(options, log):
        yield Increment(actor_kind, DECKS, (drawn.deck, int(passed)))
        if material:
            yield Increment(
                actor_kind, CARDS, (material.language, drawn.deck, drawn.key, int(passed))
            )
            card = next(card for card in material.deck(drawn.deck) if card.key == drawn.key)
            if card.skill:
                yield Increment(actor_kind, SKILLS, (material.language, card.skill, int(passed)))
