"""The types that every game builds on: its events, moves, options and state."""

from collections.abc import Mapping
from typing import ClassVar, Generic, Protocol, Self, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from domain.colors import Color
from domain.dice import Dice
from domain.refusals import Refusal
from domain.turns import Turns


class Stored(Struct, frozen=True, forbid_unknown_fields=True):
    """A part of the log. A field that a later release has added is refused, and never ignored."""


class Event(Stored, frozen=True, tag=True, gc=False):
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


class Options(Stored, frozen=True, tag_field="kind"):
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
    def refers_to_material(self) -> bool:
        """Whether they could mean something else with another version of the material."""
        return False

    def for_lesson(self) -> Self:
        """The same choices, as a lesson's tables play them."""
        return self

    def check_bot(self) -> Refusal | None:
        """Whether a bot may sit, the server's own or a third party's."""
        return None

    def check_extra_seat(self) -> Refusal | None:
        """Whether one device may hold several seats."""
        return None


class Opening(Stored, frozen=True, tag_field="kind"):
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


class SeatedPupil(Stored, frozen=True, omit_defaults=True):
    """A pupil at a lesson's table, with what suits the draws to them. The id names nobody."""

    id: str
    level: int | None = None
    # For a review. A card is "deck/key", and a skill is its place in the game's `skills`.
    missed_cards: tuple[str, ...] = ()
    missed_skills: tuple[int, ...] = ()

    @property
    def has_review(self) -> bool:
        return bool(self.missed_cards or self.missed_skills)


OptionsT = TypeVar("OptionsT", bound=Options)
OpeningT = TypeVar("OpeningT", bound=Opening)
PlayT = TypeVar("PlayT", bound=Play)
MaterialT = TypeVar("MaterialT")


class Kit(Struct, Generic[MaterialT], frozen=True):
    """What deciding needs and replaying does not. Material is content, such as a pack of cards."""

    dice: Dice
    material: MaterialT
    pupils: Mapping[Color, SeatedPupil] = {}
