"""How a game describes itself to the rest of Tablée. See docs/adding-a-game.md."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from types import NoneType
from typing import Any, Generic, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from domain.actors import Actor, BotLevel
from domain.analysis import ActorKinds, Evidence, Increment, ReplayedMove
from domain.colors import Color
from domain.dice import Dice
from domain.game import (
    Event,
    Kit,
    MaterialT,
    Move,
    Opening,
    OpeningT,
    Options,
    OptionsT,
    Party,
    Play,
    PlayT,
    Viewer,
)
from domain.quiz import Quiz
from domain.refusals import Refusal


def _without_seat(play: PlayT, color: Color) -> PlayT:
    return replace(play, turns=play.turns.without(color))


def _seat_in_turn(play: Play) -> tuple[Color, ...]:
    return (play.turns.current,)


def _one_turn(play: Play) -> Hashable:
    return (play.turns.rounds_completed, play.turns.current)


@dataclass(frozen=True, kw_only=True, slots=True)
class Rules(Generic[OptionsT, OpeningT, PlayT, MaterialT]):
    """One version of a game's rules. The defaults suit a game of plain turns with no secret."""

    # Makes the draws of the start, given the seats and the one that the host named to go first.
    deal: Callable[[OptionsT, Sequence[Color], Color | None, Dice], OpeningT]
    # The state before the first move.
    begin: Callable[[OptionsT, Sequence[Color], OpeningT], PlayT]
    decide: Callable[[PlayT, Move, Party, Kit[MaterialT]], list[Event] | Refusal]
    # Never validates: history is fact.
    evolve: Callable[[PlayT, Event], PlayT]
    # The moves that differ in effect, for the seats that may act.
    legal_moves: Callable[[PlayT], Sequence[Move]]
    # Each seat's standing. Greater is better.
    scores: Callable[[PlayT], Mapping[Color, tuple[int, ...]]]

    check_options: Callable[[OptionsT, MaterialT], Refusal | None] = lambda options, material: None
    host_may_name_first: bool = True
    # What now happens by itself. Asked after every change, until the answer is nothing.
    follow_up: Callable[[PlayT, Kit[MaterialT]], list[Event]] = lambda play, kit: []
    # What is played for those who have run out of time. None draws one of the legal moves.
    neutral_move: Callable[[PlayT, Kit[MaterialT]], list[Event]] | None = None
    # The state once a seat has resigned.
    withdraw: Callable[[PlayT, Color], PlayT] = _without_seat
    waiting_for: Callable[[PlayT], tuple[Color, ...]] = _seat_in_turn
    # Names what one clock covers. A new clock starts whenever this changes, and None stops it.
    timed_span: Callable[[PlayT], Hashable] = _one_turn
    # The seats whose try the game master must now judge. A lesson queues them for its teacher.
    performers: Callable[[PlayT], tuple[Color, ...]] = lambda play: ()
    # A state, or an event, without what the viewer may not know. The last argument is the present.
    view_play: Callable[[PlayT, Viewer, PlayT], PlayT] = lambda play, viewer, now: play
    view_event: Callable[[Event, Viewer, PlayT], Event] = lambda event, viewer, now: event


class Flag(NamedTuple):
    """A flag of `tablee simulate`, which sets the option of the same name."""

    values: range
    help: str


@dataclass(frozen=True)
class Simulation:
    """A choice of `tablee simulate --game`."""

    options: Options
    material_id: str | None = None  # of material that ships with Tablée
    flags: Mapping[str, Flag] = field(default_factory=dict)


@dataclass(frozen=True, kw_only=True)
class Bots:
    # A legal move for a seat that may act, from that seat's view and the bots' own dice.
    move: Callable[[Any, Color, BotLevel, Dice], Move]
    simulations: Mapping[str, Simulation]


class PositionTable(NamedTuple):
    """A table that only the rules can compute, so that it is exported but is no SQL view."""

    name: str
    row: type[Struct]  # its fields are the columns, after `game_id`
    # Takes each of a game's commands from its start: the table before it, its actor, its events.
    rows: Callable[[Iterable[tuple[Any, Actor, Sequence[Event]]]], Iterator[Struct]]


@dataclass(frozen=True, kw_only=True)
class Analysis:
    # What statistics count in the game's own events. Uploaded material is not given.
    # None counts only what all games share.
    increments: (
        Callable[[Any, Iterable[tuple[Event, ActorKinds]], Any], Iterator[Increment]] | None
    ) = None
    # For `verify`: the move behind a command that begins with this event, if a move gives it.
    # None tries every legal move.
    replay_move: Callable[[Event, Evidence[Any]], ReplayedMove[Move] | None] | None = None
    # The game's own views in the `analytics` schema, which `tablee export` writes too.
    sql_views: tuple[str, ...] = ()
    positions: PositionTable | None = None  # for `tablee export --positions`


AnyRules = Rules[Any, Any, Any, Any]


@dataclass(frozen=True, kw_only=True, eq=False)
class Game:
    """What a game's package exports as `GAME`, and `domain.registry` lists."""

    options: type[Options]
    opening: type[Opening]
    events: tuple[type[Event], ...]
    material: type = NoneType
    # What the material practises, in a fixed order. The log holds a skill's place, not its words.
    skills: Callable[[Any], Sequence[str]] = lambda material: ()
    min_seats: int
    max_seats: int
    pools: tuple[str, ...]  # every value of its options' `pool`
    rules: Mapping[int, AnyRules]  # by version: see docs/rules-versions.md
    # The fields that SQL views and exports show once a game has ended. They show no other.
    public: Mapping[type[Struct], tuple[str, ...]]
    # The options that release 1 knows, if it has this game. Never changed.
    release_1_options: tuple[str, ...] | None = None
    bots: Bots | None = None
    quiz: Quiz | None = None  # for pupils' progress, if it asks questions
    analysis: Analysis = Analysis()

    @property
    def kind(self) -> str:
        return str(self.options.__struct_config__.tag)

    def check_seats(self, seats: int, argument: str) -> Refusal | None:
        if self.min_seats <= seats <= self.max_seats:
            return None
        if self.min_seats == self.max_seats:
            return Refusal.invalid("SEAT_COUNT", f"Set {argument} to {self.min_seats}.")
        return Refusal.invalid(
            "SEAT_COUNT", f"Set {argument} from {self.min_seats} to {self.max_seats}."
        )

    def check_server_bot(self, options: Options) -> Refusal | None:
        """Whether one of the server's own bots may sit at a table with those options."""
        if self.bots is None:
            return Refusal.invalid(
                "GAME_HAS_NO_BOT", "This server has no bot for this game. Play it with people."
            )
        return options.check_bot()
