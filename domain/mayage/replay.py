"""From a logged event back to the move that must give it."""

from domain.analysis import Evidence, Recalled
from domain.game import Event, Move
from domain.mayage.drawing import card_of
from domain.mayage.events import (
    ActivityResolved,
    CardAnswered,
    ChallengeResolved,
    DieRolled,
    ExplorerWalked,
)
from domain.mayage.moves import AnswerCard, AttemptCard, Judge, RollDie, Walk
from domain.mayage.pack import Pack

BY_GAME_MASTER = "by a game master"
OF_BOTS = "on a bot's try"
TEXT_EXPIRED = "on a typed answer that is no longer kept"
PACK_ERASED = "on a card whose words are erased"


def recall(event: Event, evidence: Evidence[Pack]) -> Recalled[Move] | None:
    match event:
        case DieRolled():
            return Recalled(RollDie())
        case ExplorerWalked(steps=(*_, destination), used_umbrella=used_umbrella):
            return Recalled(Walk(destination, used_umbrella))
        case CardAnswered():
            return _recall_answer(event, evidence)
        case ChallengeResolved(color, card, success):
            return Recalled(Judge(card.draw, (color,) if success else ()), BY_GAME_MASTER)
        case ActivityResolved(card, winners):
            return Recalled(Judge(card.draw, winners), BY_GAME_MASTER)
        case _:
            return None


def _recall_answer(answered: CardAnswered, evidence: Evidence[Pack]) -> Recalled[Move] | None:
    draw, color = answered.card.draw, answered.color
    attempt = AttemptCard(draw, color, bool(answered.correct))
    if evidence.by_bot:
        return Recalled(attempt, OF_BOTS)
    if evidence.material is None:
        return Recalled(attempt, PACK_ERASED)
    choices = card_of(answered.card, evidence.material).choices
    if answered.choice is not None:
        return Recalled(AnswerCard(choices[answered.choice], draw, color))
    if choices or not answered.typed:
        return None
    if evidence.typed_text is None:
        return Recalled(attempt, TEXT_EXPIRED)
    return Recalled(AnswerCard(evidence.typed_text, draw, color))
