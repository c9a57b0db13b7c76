"""Turns a command into events, or a refusal. The checks run in the order of rule T7."""

from msgspec.structs import replace

from domain.actors import PlayerId
from domain.game import Event, Move
from domain.refusals import Refusal
from domain.table.commands import AddBot, Command, End, Join, Leave, Pause, Remove, Resume, Start
from domain.table.ending import with_consequences
from domain.table.evolve import fold
from domain.table.hosting import decide_interruption, decide_remove, decide_start, started
from domain.table.leaving import decide_leave
from domain.table.seating import decide_add_bot, decide_join
from domain.table.stages import require_started
from domain.table.state import Status, Table


def decide(
    table: Table, command: Command, player: PlayerId, material: object = None
) -> list[Event] | Refusal:
    decision = _decide_alone(table, command, player, material)
    if isinstance(decision, Refusal):
        return decision
    if table.status is Status.OPEN:
        table_then = fold(table, decision)
        if _is_rematch_complete(table_then):
            kit = table_then.kit(material)
            return decision + with_consequences(table_then, [started(table_then, None)], kit)
    return with_consequences(table, decision, table.kit(material))


def _decide_alone(
    table: Table, command: Command, player: PlayerId, material: object
) -> list[Event] | Refusal:
    match command:
        case Move():
            return _decide_move(table, command, player, material)
        case Join():
            return decide_join(table, command, player)
        case AddBot():
            return decide_add_bot(table, command, player)
        case Remove():
            return decide_remove(table, command, player)
        case Start():
            return decide_start(table, command, player)
        case Leave():
            return decide_leave(table, command, player)
        case Pause() | Resume() | End():
            return decide_interruption(table, command, player)


def _decide_move(
    table: Table, move: Move, player: PlayerId, material: object
) -> list[Event] | Refusal:
    party = table.party_of(player)
    if move.is_for_game_master and not party.is_game_master:
        return Refusal.not_allowed(
            "GAME_MASTER_ONLY", "Only a game master may do that. Play your own turn."
        )
    if not move.is_for_game_master and not party.colors:
        return Refusal.not_allowed("NOT_SEATED", "You have no seat in this game. You can watch it.")
    if move.named_seat is not None and move.named_seat not in party.colors:
        return Refusal.not_allowed(
            "NOT_YOUR_SEAT", f"{move.named_seat} is not your seat. Name your own, or none."
        )
    if refusal := require_started(table):
        return refusal
    party = replace(party, colors=party.colors.difference(table.resigned))
    if move.named_seat in table.resigned or not (party.colors or party.is_game_master):
        return Refusal.not_allowed(
            "RESIGNED", "You have resigned from this game. You can watch it."
        )
    if table.is_paused:
        return Refusal.wrong_phase(
            "GAME_PAUSED", "This game is paused. Wait for the host to resume it."
        )
    return table.rules.decide(table.play, move, party, table.kit(material))


def _is_rematch_complete(table: Table) -> bool:
    if table.rematch is None or table.status is not Status.OPEN:
        return False
    return len(table.seats) == table.terms.max_players
