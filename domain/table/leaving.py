"""Leaving seats, and what that does to the table."""

from collections.abc import Collection

from domain.actors import PlayerId, bot_player
from domain.colors import Color, clockwise
from domain.game import Event
from domain.refusals import Refusal
from domain.table.commands import Leave
from domain.table.events import (
    AbortReason,
    BotTookOver,
    GameAborted,
    GameResumed,
    HostChanged,
    PlayerResigned,
    SeatFreed,
)
from domain.table.stages import GAME_ENDED
from domain.table.state import Seat, Status, Table

_DESERTED = GameAborted(AbortReason.DESERTED)


def decide_leave(table: Table, leave: Leave, player: PlayerId) -> list[Event] | Refusal:
    if not table.has_member(player):
        return Refusal.not_allowed(
            "NOT_SEATED", "You are not at this table, so there is nothing to leave."
        )
    if leave.color is not None and leave.color not in table.colors_of(player):
        return Refusal.not_allowed(
            "NOT_YOUR_SEAT", f"{leave.color} is not your seat. Name your own, or none."
        )
    if table.has_ended:
        return GAME_ENDED
    if table.is_in_lesson:
        return Refusal.not_allowed(
            "LESSON_TABLE", "Nobody leaves a lesson's table. A teacher can end it, or free a pupil."
        )
    if table.party_of(player).is_game_master:
        return [GameAborted(AbortReason.GAME_MASTER_LEFT)]
    colors = [
        seat.color
        for seat in table.staying
        if seat.player == player and leave.color in (None, seat.color)
    ]
    is_seatless_host = player == table.host and not table.colors_of(player)
    if not colors and not is_seatless_host:
        return Refusal.not_allowed("RESIGNED", "You have already resigned. You can stay and watch.")
    return departure(table, player, colors)


def departure(table: Table, player: PlayerId, colors: Collection[Color]) -> list[Event]:
    """A player gives up those seats, and the host's role with the last of them."""
    staying = [seat for seat in table.staying if seat.color not in colors]
    # People first, then third parties' bots. The server's own never host.
    heirs = [seat.player for seat in sorted(staying, key=_is_bot) if seat.bot_level is None]
    handover: list[Event] = []
    if player == table.host and heirs and player not in heirs:
        handover = [HostChanged(heirs[0])]
    has_seatless_host = table.host != player and not table.colors_of(table.host)
    if table.is_paused and all(map(_is_bot, staying)) and not has_seatless_host:
        handover.append(GameResumed())  # nobody is left who would

    if table.status is Status.OPEN:
        freed: list[Event] = [SeatFreed(color) for color in clockwise(colors)]
        return [*freed, _DESERTED] if player == table.host and not heirs else freed + handover
    if heirs and (level := table.terms.takeover):
        bots = [BotTookOver(color, bot_player(level, color), level) for color in clockwise(colors)]
        return [*bots, *handover]
    resigned: list[Event] = [PlayerResigned(color) for color in clockwise(colors)]
    if not staying or not (heirs or colors):
        return [*resigned, _DESERTED]
    return resigned + handover if len(staying) > 1 else resigned


def _is_bot(seat: Seat) -> bool:
    return seat.is_bot
