"""Why a player no longer has their seat. Losing it closes a private game to them."""

from enum import StrEnum

from domain.actors import PlayerId
from domain.refusals import Refusal, RefusalCode
from domain.table.state import Table
from projections.history import History
from services.play.views import table_at_start
from services.runtime.errors import NO_SUCH_GAME


class SeatLoss(StrEnum):
    REMOVED_BY_HOST = "REMOVED_BY_HOST"
    REPLACED_BY_BOT = "REPLACED_BY_BOT"
    MOVED_TO_ANOTHER_DEVICE = "MOVED_TO_ANOTHER_DEVICE"


_REFUSALS = {
    None: NO_SUCH_GAME,
    SeatLoss.REMOVED_BY_HOST: Refusal(
        RefusalCode.NOT_FOUND,
        "REMOVED_BY_HOST",
        "The host has removed you from this private table. Join another.",
    ),
    SeatLoss.REPLACED_BY_BOT: Refusal(
        RefusalCode.NOT_FOUND,
        "REPLACED_BY_BOT",
        "A bot has taken over your seat in this private game. Watch it with its invite code.",
    ),
    SeatLoss.MOVED_TO_ANOTHER_DEVICE: Refusal(
        RefusalCode.NOT_FOUND,
        "MOVED_TO_ANOTHER_DEVICE",
        "The pupil who sat here plays on from another device. Pick a pupil in the lesson.",
    ),
}


def seat_loss(history: History[Table], player: PlayerId | None) -> SeatLoss | None:
    if not history.steps or history.state.has_member(player):
        return None
    if player in history.state.removed:
        return SeatLoss.REMOVED_BY_HOST
    # After the start, a seat goes only to a bot, or to a pupil's next device.
    start = table_at_start(history)
    if not (start and (colors := start.colors_of(player))):
        return None
    is_bot = history.state.seat(colors[0]).bot_level is not None
    return SeatLoss.REPLACED_BY_BOT if is_bot else SeatLoss.MOVED_TO_ANOTHER_DEVICE


def closed_to(history: History[Table], player: PlayerId | None) -> Refusal:
    """A stranger is told that there is no such game. Somebody who sat there knows better."""
    return _REFUSALS[seat_loss(history, player)]
