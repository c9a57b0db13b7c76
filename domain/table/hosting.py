"""What only the host may do."""

from domain.actors import PlayerId
from domain.colors import Color
from domain.game import Event
from domain.refusals import Refusal, RefusalCode
from domain.table.commands import End, Pause, Remove, Resume, Start
from domain.table.ending import finish
from domain.table.events import FinishReason, GamePaused, GameResumed, GameStarted, SeatFreed
from domain.table.stages import require_open, require_started
from domain.table.state import Table


def decide_start(table: Table, start: Start, player: PlayerId) -> list[Event] | Refusal:
    if player != table.host:
        return Refusal.not_allowed("HOST_ONLY", "Only the host can start the game. Wait for them.")
    if refusal := require_open(table):
        return refusal
    if start.first is not None and (table.terms.rated or not table.rules.host_may_name_first):
        return Refusal.invalid(
            "FIRST_PLAYER_IS_DRAWN", "This game draws who starts. Leave firstColor out."
        )
    if start.first is not None and start.first not in table.colors:
        return _nobody_at(start.first)
    if len(table.seats) < (needed := table.game.min_seats):
        return Refusal(
            RefusalCode.TOO_FEW_PLAYERS,
            "TOO_FEW_PLAYERS",
            f"Wait until {needed} seats are taken.",
            limit=needed,
        )
    return [started(table, start.first)]


def started(table: Table, first: Color | None) -> Event:
    return GameStarted(table.rules.deal(table.options, table.colors, first, table.dice))


def decide_remove(table: Table, remove: Remove, player: PlayerId) -> list[Event] | Refusal:
    if player != table.host:
        return Refusal.not_allowed("HOST_ONLY", "Only the host can remove a player. You can leave.")
    if refusal := require_open(table):
        return refusal
    if remove.color not in table.colors:
        return _nobody_at(remove.color)
    removed = table.seat(remove.color).player
    if removed == player:
        return Refusal.invalid("OWN_SEAT", "That seat is your own. Leave it instead.")
    return [SeatFreed(color, removed=True) for color in table.colors_of(removed)]


def decide_interruption(
    table: Table, command: Pause | Resume | End, player: PlayerId
) -> list[Event] | Refusal:
    if player != table.host or table.is_public:
        return Refusal.not_allowed(
            "PRIVATE_HOST_ONLY",
            "Only the host of a private game can do that. Ask them, if any.",
        )
    return interruption(table, command)


def interruption(table: Table, command: Pause | Resume | End) -> list[Event] | Refusal:
    if refusal := require_started(table):
        return refusal
    match command:
        case Pause() if table.is_paused:
            return Refusal.wrong_phase(
                "GAME_PAUSED", "This game is paused already. Resume it when you are ready."
            )
        case Pause():
            return [GamePaused()]
        case Resume() if not table.is_paused:
            return Refusal.wrong_phase("GAME_NOT_PAUSED", "This game is not paused. Play on.")
        case Resume():
            return [GameResumed()]
        case End():
            return [finish(table, FinishReason.ENDED_BY_HOST)]


def _nobody_at(color: Color) -> Refusal:
    return Refusal.invalid("SEAT_EMPTY", f"Nobody sits at {color}. Name a seat that is taken.")
