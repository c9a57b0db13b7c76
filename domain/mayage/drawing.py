"""Drawing a card, and reading a draw. docs/fairness.md lists these draws for clients."""

from msgspec import Struct
from msgspec.structs import replace

from domain.dice import Dice
from domain.game import Kit
from domain.mayage.decks import playable, takers
from domain.mayage.events import CardDrawn, Drawn
from domain.mayage.journey import Journey, Phase
from domain.mayage.pack import UMBRELLA, AnswerKind, Card, Pack, Template


class Face(Struct, frozen=True):
    """A drawn card, as far as it is shown."""

    kind: AnswerKind
    prompt: str
    choices: tuple[str, ...]
    solution: str | None
    skill: str | None
    level: int | None


def draw_card(journey: Journey, kit: Kit[Pack]) -> CardDrawn:
    """Drawing among the unused cards is the same as shuffling, and leaves no order to hide."""
    deck = UMBRELLA if journey.phase is Phase.ACTIVITY else journey.explorer.space
    turn = journey.turns.current
    cards = playable(journey.options, kit.material, deck, takers(deck, turn, kit.pupils))
    unused = [each for each in cards if each.card.key not in journey.discards.get(each.deck, ())]
    chances = [each for each in unused or cards for _ in range(each.weight)]
    chosen = kit.dice.choice(chances, "card", journey.cards_drawn)
    drawn = _with_details(chosen.card, chosen.deck, journey.cards_drawn + 1, kit.dice)
    if chosen.deck != deck:
        drawn = replace(drawn, in_place_of=deck)
    return CardDrawn(turn, drawn, reshuffled=not unused)


def _with_details(card: Card | Template, deck: str, draw: int, dice: Dice) -> Drawn:
    if isinstance(card, Card):
        order = dice.shuffled(range(len(card.choices)), f"choices/{draw}")
        return Drawn(draw, deck, card.key, order=tuple(order))
    a, b = (
        dice.choice(range(least, most + 1), f"numbers/{draw}", counter)
        for counter, (least, most) in enumerate([card.a, card.b])
    )
    return Drawn(draw, deck, card.key, numbers=(a, b))


def card_of(drawn: Drawn, pack: Pack) -> Card:
    card = next(card for card in pack.deck(drawn.deck) if card.key == drawn.key)
    if isinstance(card, Card):
        return card
    assert drawn.numbers is not None
    return card.filled(*drawn.numbers)


def face_of(drawn: Drawn, pack: Pack) -> Face:
    card = card_of(drawn, pack)
    return Face(
        kind=card.kind,
        prompt=card.prompt,
        choices=tuple(card.choices[index] for index in drawn.order),
        solution=card.answers[0] if drawn.shows_solution and card.answers else None,
        skill=card.skill,
        level=card.level,
    )
