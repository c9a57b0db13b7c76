"""Who may change a seat's nickname. A nickname is not in the log, so that makes no event."""

from domain.actors import PlayerId
from domain.colors import Color
from domain.refusals import Refusal
from domain.table.commands import Join
from domain.table.seating import check_seat_details
from domain.table.stages import GAME_ENDED
from domain.table.state import Table

_NOT_THEIRS = Refusal.not_allowed(
    "CANNOT_NAME_SEAT", "Name a seat of your own, or as the host, one that a person still plays."
)


def check_naming(
    table: Table, color: Color, player: PlayerId, nickname: str | None
) -> Refusal | None:
    seat = next((seat for seat in table.staying if seat.color == color), None)
    if seat is None or seat.bot_level is not None or player not in (seat.player, table.host):
        return _NOT_THEIRS
    if table.organizer:
        return Refusal.not_allowed(
            "NAMED_BY_ORGANIZER", "The names at this table come from its lesson or tournament."
        )
    if table.has_ended:
        return GAME_ENDED
    return check_seat_details(Join(nickname=nickname), table.terms)
