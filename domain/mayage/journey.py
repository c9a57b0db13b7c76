"""The state of a game of Mayage, and how events change it."""

from collections.abc import Hashable, Mapping, Sequence
from enum import StrEnum

from msgspec import Struct
from msgspec.structs import replace

from domain.colors import Color
from domain.dice import Dice
from domain.game import Event, Play
from domain.mayage.board import Board, SpaceKind, in_stored_order, start_of
from domain.mayage.events import (
    ActivityResolved,
    CardAnswered,
    CardDrawn,
    ChallengeResolved,
    DepartureAnnounced,
    DieRolled,
    Drawn,
    ExplorerWalked,
    MayageOpening,
)
from domain.mayage.options import MayageOptions
from domain.mayage.pack import WORLD_KEYS
from domain.mayage.wheel import WHEEL
from domain.turns import Turns

UMBRELLAS = 50


class Phase(StrEnum):
    ROLL = "ROLL"
    WALK = "WALK"
    CHALLENGE = "CHALLENGE"
    ACTIVITY = "ACTIVITY"
    # These two pass within the command that enters them.
    OPENING = "OPENING"
    DEPARTURE = "DEPARTURE"


class Explorer(Struct, frozen=True, gc=False):
    space: str
    suitcase: tuple[str, ...] = ()  # worlds' keys, in the order won
    umbrellas: int = 0

    @property
    def has_every_object(self) -> bool:
        return len(self.suitcase) == len(WORLD_KEYS)

    @property
    def score(self) -> tuple[int, int]:
        return (len(self.suitcase), self.umbrellas)


class Journey(Play, frozen=True, kw_only=True):
    options: MayageOptions
    board: Board
    explorers: dict[Color, Explorer]
    umbrella_supply: int
    opening_rolls: dict[Color, int | None]  # of those who may yet start; None is still to roll
    phase: Phase = Phase.OPENING
    die: int | None = None
    card: Drawn | None = None
    verdicts: dict[Color, bool | None] = {}  # on the card in play, for those who have answered
    discards: dict[str, frozenset[str]] = {}  # cards' keys, by deck
    rolls_made: int = 0
    cards_drawn: int = 0
    final_object: tuple[Color, ...] = ()

    @property
    def explorer(self) -> Explorer:
        """The one in turn."""
        return self.explorers[self.turns.current]

    @property
    def is_last_round(self) -> bool:
        return any(self.explorers[color].has_every_object for color in self.turns.playing)

    @property
    def is_for_game_master(self) -> bool:
        """Whether people's answers to the card in play are left to a game master."""
        if self.options.server_judges_questions:
            return self.card is not None and self.card.performed
        return self.options.game_master

    def is_in_play(self, draw: int) -> bool:
        return not self.over and self.card is not None and self.card.draw == draw


def deal(
    options: MayageOptions, colors: Sequence[Color], first: Color | None, dice: Dice
) -> MayageOpening:
    return MayageOpening(WHEEL, UMBRELLAS)


def begin(options: MayageOptions, colors: Sequence[Color], opening: MayageOpening) -> Journey:
    return Journey(
        turns=Turns(tuple(colors), starter=colors[0], current=colors[0]),
        options=options,
        board=in_stored_order(opening.board),
        explorers=dict.fromkeys(colors, Explorer(start_of(opening.board))),
        umbrella_supply=opening.umbrellas,
        opening_rolls=dict.fromkeys(colors),
    )


def evolve(play: Journey, event: Event) -> Journey:
    match event:
        case DieRolled(opening=True):
            return _after_opening_roll(replace(play, rolls_made=play.rolls_made + 1), event)
        case DieRolled(die=die):
            return replace(play, rolls_made=play.rolls_made + 1, die=die, phase=Phase.WALK)
        case ExplorerWalked():
            return _after_walk(play, event)
        case CardDrawn(card=card, reshuffled=reshuffled):
            discards = _reshuffled(play, card.deck) if reshuffled else play.discards
            used = discards.get(card.deck, frozenset())
            discards = discards | {card.deck: used | {card.key}}
            return replace(play, card=card, cards_drawn=card.draw, discards=discards)
        case CardAnswered(color=color, correct=correct):
            return replace(play, verdicts=play.verdicts | {color: correct})
        case ChallengeResolved():
            return _after_challenge(_without_card(play), event)
        case ActivityResolved():
            return _after_activity(_without_card(play), event)
        case DepartureAnnounced():
            return _end_turn(play)
        case _:
            raise TypeError(f"{type(event).__name__} is not an event of Mayage")


def withdraw(play: Journey, color: Color) -> Journey:
    playing = tuple(other for other in play.turns.playing if other != color)
    verdicts = {other: verdict for other, verdict in play.verdicts.items() if other != color}
    play = replace(play, turns=replace(play.turns, playing=playing), verdicts=verdicts)
    if play.over:  # another seat of the same device has just ended the round by resigning
        play = _crowned(replace(play, over=False, final_object=()))
    if color == play.turns.current and play.phase is not Phase.ACTIVITY and playing:
        return _end_turn(_without_card(play))
    return play


def waiting_for(play: Journey) -> tuple[Color, ...]:
    expected = play.turns.playing if play.phase is Phase.ACTIVITY else (play.turns.current,)
    return tuple(color for color in expected if color not in play.verdicts)


def timed_span(play: Journey) -> Hashable:
    """A card, or a roll and its walk."""
    return play.card or (play.turns.rounds_completed, play.turns.current, play.cards_drawn)


def scores(play: Journey) -> Mapping[Color, tuple[int, ...]]:
    return {color: explorer.score for color, explorer in play.explorers.items()}


def _after_opening_roll(journey: Journey, rolled: DieRolled) -> Journey:
    rolls = journey.opening_rolls | {rolled.color: rolled.die}
    if None in rolls.values():
        return replace(journey, opening_rolls=rolls)
    highest = [color for color in rolls if rolls[color] == max(filter(None, rolls.values()))]
    if len(highest) > 1:
        return replace(journey, opening_rolls=dict.fromkeys(highest))
    turns = replace(journey.turns, starter=highest[0], current=highest[0])
    return replace(journey, opening_rolls={}, turns=turns, phase=Phase.ROLL)


def _after_walk(journey: Journey, walked: ExplorerWalked) -> Journey:
    space, spent = walked.steps[-1], int(walked.used_umbrella)
    explorer = replace(journey.explorer, space=space, umbrellas=journey.explorer.umbrellas - spent)
    journey = replace(
        journey,
        explorers=journey.explorers | {walked.color: explorer},
        umbrella_supply=journey.umbrella_supply + spent,
        die=None,
    )
    match journey.board[space].kind:
        case SpaceKind.RED:
            return replace(journey, phase=Phase.ACTIVITY)
        case SpaceKind.WORLD if space not in explorer.suitcase:
            return replace(journey, phase=Phase.CHALLENGE)
        case _:
            return _end_turn(journey)


def _reshuffled(journey: Journey, deck: str) -> dict[str, frozenset[str]]:
    """A topic's cards make one deck, wherever they come from."""
    return {} if journey.options.has_topic else journey.discards | {deck: frozenset()}


def _after_challenge(journey: Journey, resolved: ChallengeResolved) -> Journey:
    if not resolved.success:
        return _end_turn(journey)
    suitcase = (*journey.explorer.suitcase, resolved.card.drawn_for)
    explorer = replace(journey.explorer, suitcase=suitcase)
    journey = replace(journey, explorers=journey.explorers | {resolved.color: explorer})
    return (
        replace(journey, phase=Phase.DEPARTURE) if explorer.has_every_object else _end_turn(journey)
    )


def _after_activity(journey: Journey, resolved: ActivityResolved) -> Journey:
    journey = replace(
        journey,
        explorers={
            color: replace(explorer, umbrellas=explorer.umbrellas + (color in resolved.awarded))
            for color, explorer in journey.explorers.items()
        },
        umbrella_supply=journey.umbrella_supply - len(resolved.awarded),
        phase=Phase.ROLL,
    )
    has_resigned = journey.turns.current not in journey.turns.playing
    return _end_turn(journey) if has_resigned else journey


def _without_card(journey: Journey) -> Journey:
    return replace(journey, card=None, verdicts={})


def _end_turn(journey: Journey) -> Journey:
    turns = journey.turns.passed_on()
    round_has_ended = turns.rounds_completed > journey.turns.rounds_completed
    journey = replace(journey, turns=turns, phase=Phase.ROLL, die=None)
    return _crowned(journey) if round_has_ended else journey


def _crowned(journey: Journey) -> Journey:
    """At the end of a round: the eighth object is given, if it was the last."""
    if not journey.is_last_round:
        return journey
    scores = {color: journey.explorers[color].score for color in journey.turns.playing}
    winners = tuple(color for color, score in scores.items() if score == max(scores.values()))
    return replace(journey, over=True, final_object=winners)
