"""What version 2 of the rules changes: typed answers (M17), and no clock to perform (T4)."""

from collections.abc import Hashable

from msgspec.structs import replace

from domain.game import Event, Kit, Move, Party
from domain.mayage import journey, rules
from domain.mayage.drawing import card_of
from domain.mayage.events import CardDrawn
from domain.mayage.journey import Journey
from domain.mayage.judging import decide_answer
from domain.mayage.moves import AnswerCard
from domain.mayage.pack import Pack
from domain.mayage.typed_answers import is_accepted
from domain.refusals import Refusal


def decide(play: Journey, move: Move, party: Party, kit: Kit[Pack]) -> list[Event] | Refusal:
    if isinstance(move, AnswerCard):
        return decide_answer(play, move, party, kit.material, is_accepted)
    return rules.decide(play, move, party, kit)


def follow_up(play: Journey, kit: Kit[Pack]) -> list[Event]:
    """A draw says that its card is to perform, since the clock is worked out without the pack."""
    match rules.follow_up(play, kit):
        case [CardDrawn(card=card) as drawn] if card_of(card, kit.material).needs_game_master:
            return [replace(drawn, card=replace(card, performed=True))]
        case events:
            return events


def timed_span(play: Journey) -> Hashable:
    return None if play.card and play.card.performed else journey.timed_span(play)
