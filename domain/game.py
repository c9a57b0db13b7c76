"""The protocol through which a game plugs into the table."""

from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from typing import ClassVar, Generic, Protocol, Self, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from domain.actors import BotLevel
from domain.analysis import ActorKinds, Evidence, Increment, ReplayedMove
from domain.colors import Color
from domain.dice import Dice
from domain.refusals import Refusal
from domain.turns import Turns


class Event(Struct, frozen=True, tag=True, gc=False):
    """A fact. Its class name and its fields' names are stored, and so are never renamed."""

    @property
    def refers_to_typed_text(self) -> bool:
        """Whether its command's text is kept, beside the log, where it can be erased."""
        return False


class Intent(Struct, frozen=True, tag=True, omit_defaults=True):
    """What a player asks. Its hash leaves defaults out, so that a new field does not change it."""

    @property
    def typed_text(self) -> str | None:
        """A person's own words. They never enter the log, not even as a hash."""
        return None

    def without_typed_text(self) -> Self:
        return self


class Move(Intent, frozen=True):
    """What a member asks of a running game."""

    is_for_game_master: ClassVar[bool] = False

    @property
    def named_seat(self) -> Color | None:
        """For a move that says which of its sender's seats makes it."""
        return None


class TypedMove(Move, frozen=True):
    """A move made of a person's own words."""

    text: str

    @property
    def typed_text(self) -> str:
        return self.text

    def without_typed_text(self) -> Self:
        return replace(self, text="")


class Options(Struct, frozen=True, tag_field="kind"):
    """How a table chose to play a game. A subclass's tag is the game's kind."""

    @property
    def kind(self) -> str:
        return str(self.__struct_config__.tag)

    @property
    def pool(self) -> str:
        """Games in one pool count towards the same rating."""
        return self.kind

    @property
    def has_game_master(self) -> bool:
        """Whether the host runs the game instead of playing it."""
        return False

    @property
    def is_race(self) -> bool:
        """Whether speed counts, which is unfair with a bot or a shared device."""
        return False


class Opening(Struct, frozen=True, tag_field="kind"):
    """All that was laid out and dealt at the start, secrets included."""


class Play(Struct, frozen=True, kw_only=True, gc=False):
    """A game's state. The game sets `over` when its rules end it, and the table at any end."""

    turns: Turns
    over: bool = False


class Party(Struct, frozen=True):
    """What one person is to a game. A spectator is the empty party."""

    colors: frozenset[Color] = frozenset()
    is_game_master: bool = False


class Viewer(Protocol):
    """A party that is shown something. Ask it only what a secret needs, as asking ends sharing."""

    @property
    def colors(self) -> frozenset[Color]: ...

    @property
    def is_game_master(self) -> bool: ...


OptionsT = TypeVar("OptionsT", bound=Options)
OpeningT = TypeVar("OpeningT", bound=Opening)
PlayT = TypeVar("PlayT", bound=Play)
MaterialT = TypeVar("MaterialT")


class Kit(Struct, Generic[MaterialT], frozen=True):
    """What deciding needs and replaying does not. Material is content, such as a pack of cards."""

    dice: Dice
    material: MaterialT


class Game(Protocol[OptionsT, OpeningT, PlayT, MaterialT]):
    """What a game's package exports."""

    OPTIONS: type[OptionsT]
    OPENING: type[OpeningT]
    MATERIAL: type[MaterialT]
    EVENTS: tuple[type[Event], ...]
    RULES_VERSION: int
    HOST_MAY_NAME_FIRST: bool

    def check_options(self, options: OptionsT, material: MaterialT) -> Refusal | None: ...

    def deal(
        self, options: OptionsT, colors: Sequence[Color], first: Color | None, dice: Dice
    ) -> OpeningT: ...

    def begin(self, options: OptionsT, colors: Sequence[Color], opening: OpeningT) -> PlayT: ...

    def decide(
        self, play: PlayT, move: Move, party: Party, kit: Kit[MaterialT]
    ) -> list[Event] | Refusal: ...

    def follow_up(self, play: PlayT, kit: Kit[MaterialT]) -> list[Event]:
        """What now happens by itself. Asked after every change until the answer is nothing."""

    def neutral_move(self, play: PlayT, kit: Kit[MaterialT]) -> list[Event]:
        """What is played for those who have run out of time."""

    def evolve(self, play: PlayT, event: Event) -> PlayT:
        """Never validates: history is fact."""

    def withdraw(self, play: PlayT, color: Color) -> PlayT:
        """The state once that seat has resigned."""

    def waiting_for(self, play: PlayT) -> tuple[Color, ...]: ...

    def timed_span(self, play: PlayT) -> Hashable:
        """Names what one clock covers. A new clock starts whenever this changes."""

    def bot_move(self, seen: PlayT, color: Color, level: BotLevel, dice: Dice) -> Move:
        """A legal move for a seat that may act, from its own view and the bots' own dice."""

    def legal_moves(self, play: PlayT) -> Sequence[Move]:
        """The moves that differ in effect, for the seats that may act."""

    def scores(self, play: PlayT) -> Mapping[Color, tuple[int, ...]]:
        """Each seat's standing. Greater is better."""

    def view_play(self, play: PlayT, party: Viewer, now: PlayT) -> PlayT:
        """A present or past state without what the party may not know `now`."""

    def view_event(self, event: Event, party: Viewer, now: PlayT) -> Event:
        """An event without what the party may not know `now`."""

    def increments(
        self, options: OptionsT, log: Iterable[tuple[Event, ActorKinds]], material: MaterialT | None
    ) -> Iterator[Increment]:
        """What statistics count in a game's own events. Uploaded material is not given."""

    def replay_move(self, event: Event, evidence: Evidence[MaterialT]) -> ReplayedMove[Move] | None:
        """The move behind a command that begins with this event. None if no move gives it."""
