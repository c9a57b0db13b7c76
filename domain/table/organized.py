"""Tables that a lesson or a tournament opens, seats and directs. See docs/organized-tables.md."""

from collections.abc import Sequence
from typing import Generic

from msgspec import Struct

from domain.actors import BotLevel, PlayerId, bot_player
from domain.colors import CLOCKWISE, Color
from domain.game import Event, Options, OptionsT, SeatedPupil, Stored
from domain.refusals import Refusal
from domain.table.commands import Create, End, Pause, Resume
from domain.table.creation import Material, opening, with_start
from domain.table.events import (
    BotTookOver,
    GameCreated,
    MaterialPin,
    Organizer,
    SeatMoved,
    SeatTaken,
    Terms,
)
from domain.table.evolve import fold
from domain.table.hosting import interruption
from domain.table.seating import bot_seating
from domain.table.stages import require_started
from domain.table.state import Table
from domain.table.timeouts import decide_timeout
from domain.table.versions import Versions

_NO_PUPIL = Refusal.invalid("NO_PUPIL_IN_SEAT", "No pupil plays that seat.")


class TableSetup(Stored, Generic[OptionsT], frozen=True, omit_defaults=True):
    """What all the tables of one organizer have in common, which it keeps in its own stream."""

    options: OptionsT
    terms: Terms
    material: MaterialPin | None = None

    def command(self, organizer: Organizer | None, seats: int) -> Create:
        return Create(
            options=self.options,
            material_id=self.material.id if self.material else None,
            material_hash=self.material.hash if self.material else None,
            max_players=seats,
            visibility=self.terms.visibility,
            rated=self.terms.rated,
            turn_seconds=self.terms.turn_seconds,
            allows_programs=self.terms.allows_programs,
            organizer=organizer,
        )

    @property
    def example(self) -> Table:
        """A table that has only these settings, to show them before any has opened."""
        created = GameCreated(None, self.terms, self.options, 1, "", None, self.material)
        return fold(None, [created])


AnySetup = TableSetup[Options]


class Sitter(Struct, frozen=True):
    player: PlayerId  # for a pupil, their device
    is_program: bool = False
    pupil: SeatedPupil | None = None


class PassTurn(Struct, frozen=True):
    """Plays for the seat as if its time had run out, and for any others that are awaited."""

    color: Color


class HandToBot(Struct, frozen=True):
    color: Color


class MoveSeat(Struct, frozen=True):
    color: Color
    device: PlayerId


Directive = Pause | Resume | End | PassTurn | HandToBot | MoveSeat


def decide_organized(
    command: Create,
    host: PlayerId | None,
    sitters: Sequence[Sitter | BotLevel],
    seed: bytes,
    material: Material | None,
    versions: Versions | None = None,
) -> list[Event] | Refusal:
    """Opens the table, seats them clockwise from RED, and starts. The host takes no seat."""
    opened = opening(command, host, seed, material, versions)
    if isinstance(opened, Refusal):
        return opened
    return with_start([*opened, *map(_seating, CLOCKWISE, sitters)], material)


def _seating(color: Color, sitter: Sitter | BotLevel) -> SeatTaken:
    if isinstance(sitter, BotLevel):
        return bot_seating(color, sitter)
    return SeatTaken(color, sitter.player, None, is_program=sitter.is_program, pupil=sitter.pupil)


def decide_directive(table: Table, directive: Directive, material: object) -> list[Event] | Refusal:
    """No event if the table is already as it should be, so that a directive can be repeated."""
    assert table.organizer is not None
    match directive:
        case Pause() | Resume() | End():
            return [] if _holds(directive, table) else interruption(table, directive)
        case _ if refusal := require_started(table):
            return refusal
        case _ if directive.color not in table.colors:
            return _NO_PUPIL
        case HandToBot(color) if table.seat(color).bot_level:
            return []
        case _ if table.seat(directive.color).pupil is None:
            return _NO_PUPIL
        case PassTurn(color) if color not in table.waiting_for:
            return Refusal.wrong_phase("NO_TURN_TO_PASS", "The table is not waiting for that seat.")
        case PassTurn():
            return decide_timeout(table, material)
        case HandToBot(color):
            return _hand_to_bot(table, color)
        case MoveSeat(color, device):
            return [] if table.seat(color).player == device else [SeatMoved(color, device)]


def _holds(directive: Pause | Resume | End, table: Table) -> bool:
    if table.has_ended or isinstance(directive, End):
        return table.has_ended
    return table.is_paused == isinstance(directive, Pause)


def _hand_to_bot(table: Table, color: Color) -> list[Event] | Refusal:
    """Bots do not play on by themselves: the game ends when its last pupil goes."""
    if any(seat.pupil for seat in table.seats if seat.color != color):
        return [BotTookOver(color, bot_player(BotLevel.EASY, color), BotLevel.EASY)]
    return interruption(table, End())
