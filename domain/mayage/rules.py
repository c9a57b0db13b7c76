"""Which moves are legal, and what comes of them."""

from collections.abc import Sequence

from domain.dice import Dice
from domain.game import Event, Kit, Move, Party
from domain.mayage.board import Steps, walks
from domain.mayage.drawing import draw_card
from domain.mayage.events import DepartureAnnounced, DieRolled, ExplorerWalked
from domain.mayage.journey import Journey, Phase, evolve
from domain.mayage.judging import (
    decide_answer,
    decide_attempt,
    decide_judge,
    is_spelt_alike,
    out_of_time,
    servers_verdict,
)
from domain.mayage.moves import AnswerCard, AttemptCard, Judge, RollDie, Walk
from domain.mayage.pack import Pack
from domain.refusals import Refusal, RefusalCode

FACES = range(1, 7)
UMBRELLA_STEPS = 2

_WHAT_TO_DO = {
    Phase.ROLL: "Roll the die first.",
    Phase.WALK: "The die is rolled. Walk now.",
    Phase.CHALLENGE: "A card is in play. Settle it first.",
    Phase.ACTIVITY: "A card is in play. Settle it first.",
}


def decide(play: Journey, move: Move, party: Party, kit: Kit[Pack]) -> list[Event] | Refusal:
    match move:
        case AnswerCard():
            return decide_answer(play, move, party, kit.material, is_spelt_alike)
        case AttemptCard():
            return decide_attempt(play, move, party)
        case Judge():
            return decide_judge(play, move)
        case _ if play.turns.current not in party.colors:
            return Refusal.not_your_turn(play.turns.current)
        case RollDie() if play.phase is Phase.ROLL:
            return [_roll(play, kit.dice)]
        case Walk() if play.phase is Phase.WALK:
            return _decide_walk(play, move)
        case RollDie() | Walk():
            return Refusal.wrong_phase("OTHER_STEP_OF_TURN", _WHAT_TO_DO[play.phase])
        case _:
            return Refusal.wrong_phase(
                "MOVE_OF_ANOTHER_GAME",
                "This is a game of Mayage. Use rollDie, walk and answerCard.",
            )


def _decide_walk(journey: Journey, move: Walk) -> list[Event] | Refusal:
    if move.destination not in journey.board:
        return Refusal.invalid(
            "OFF_THE_BOARD", "There is no such space. Give the key of one on the board."
        )
    if move.use_umbrella and not journey.explorer.umbrellas:
        return Refusal(
            RefusalCode.NO_UMBRELLA, "NO_UMBRELLA", "You have no umbrella. Walk without one."
        )
    ends = _ends(journey, use_umbrella=move.use_umbrella)
    if move.destination not in ends:
        return Refusal(
            RefusalCode.UNREACHABLE,
            "ROLL_ENDS_ELSEWHERE",
            f"This roll cannot end there. Pick from {', '.join(ends)}.",
        )
    return [ExplorerWalked(journey.turns.current, ends[move.destination], move.use_umbrella)]


def follow_up(play: Journey, kit: Kit[Pack]) -> list[Event]:
    match play.phase:
        case Phase.OPENING:
            color = next(color for color, die in play.opening_rolls.items() if die is None)
            return [DieRolled(color, _die(play, kit.dice), opening=True)]
        case Phase.CHALLENGE | Phase.ACTIVITY:
            return servers_verdict(play) if play.card else [draw_card(play, kit)]
        case Phase.DEPARTURE:
            return [DepartureAnnounced(play.turns.current)]
        case Phase.ROLL | Phase.WALK:
            return []


def neutral_move(play: Journey, kit: Kit[Pack]) -> list[Event]:
    if play.card:
        return out_of_time(play)
    if play.phase is Phase.ROLL:
        rolled = _roll(play, kit.dice)
        return [rolled, *neutral_move(evolve(play, rolled), kit)]
    ends = _ends(play, use_umbrella=False)
    destination = kit.dice.choice(sorted(ends), "neutral", play.rolls_made - 1)
    return [ExplorerWalked(play.turns.current, ends[destination], used_umbrella=False)]


def legal_moves(play: Journey) -> Sequence[Move]:
    """Answers are not listed, as they are the players' own words."""
    return [RollDie()] if play.phase is Phase.ROLL and not play.over else list(legal_walks(play))


def legal_walks(journey: Journey) -> dict[Walk, Steps]:
    if journey.over or journey.phase is not Phase.WALK:
        return {}
    return {
        Walk(destination, use_umbrella): steps
        for use_umbrella in ([False, True] if journey.explorer.umbrellas else [False])
        for destination, steps in _ends(journey, use_umbrella=use_umbrella).items()
    }


def _ends(journey: Journey, *, use_umbrella: bool) -> dict[str, Steps]:
    assert journey.die is not None
    return walks(journey.board, journey.explorer.space, journey.die + UMBRELLA_STEPS * use_umbrella)


def _roll(journey: Journey, dice: Dice) -> DieRolled:
    return DieRolled(journey.turns.current, _die(journey, dice), opening=False)


def _die(journey: Journey, dice: Dice) -> int:
    return dice.choice(FACES, "die", journey.rolls_made)
