"""From a logged event back to the move that must give it."""

from domain.analysis import Evidence, ReplayedMove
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


def replay_move(event: Event, evidence: Evidence[Pack]) -> ReplayedMove[Move] | None:
    match event:
        case DieRolled():
            return ReplayedMove(RollDie())
        case ExplorerWalked(steps=(*_, destination), used_umbrella=used_umbrella):
            return ReplayedMove(Walk(destination, used_umbrella))
        case CardAnswered():
            return _replay_answer(event, evidence)
        case ChallengeResolved(color, card, success):
            return ReplayedMove(Judge(card.draw, (color,) if success else ()), BY_GAME_MASTER)
        case ActivityResolved(card, winners):
            return ReplayedMove(Judge(card.draw, winners), BY_GAME_MASTER)
        case _:
            return None


def _replay_answer(answered: CardAnswered, evidence: Evidence[Pack]) -> ReplayedMove[Move] | None:
    draw, color = answered.card.draw, answered.color
    attempt = AttemptCard(draw, color, bool(answered.correct))
    if evidence.by_bot:
        return ReplayedMove(attempt, OF_BOTS)
    if evidence.material is None:
        return ReplayedMove(attempt, PACK_ERASED)
    choices = card_of(answered.card, evidence.material).choices
    if answered.choice is not None:
        return ReplayedMove(AnswerCard(choices[answered.choice], draw, color))
    if choices or not answered.typed:
        return None
    if evidence.typed_text is None:
        return ReplayedMove(attempt, TEXT_EXPIRED)
    return ReplayedMove(AnswerCard(evidence.typed_text, draw, color))
