"""The server's bots, as far as the table is concerned: who is next, and what it may use."""

import hmac

from domain.dice import Dice
from domain.game import Move
from domain.table.state import Seat, Table
from domain.table.view import Viewpoint

PAUSE_MILLISECONDS = range(900, 2200)


def bot_to_move(table: Table) -> Seat | None:
    for seat in map(table.seat, table.waiting_for):
        if seat.bot_level is not None:
            return seat
    return None


def bot_move(table: Table, seat: Seat) -> Move:
    assert seat.bot_level is not None
    assert table.game.bots is not None
    seen = Viewpoint(table, seat.player).table(table)
    return table.game.bots.move(seen.play, seat.color, seat.bot_level, _bots_dice(table))


def pause_seconds(table: Table) -> float:
    """How long a person might think. It is drawn, so that every replica waits as long."""
    return _bots_dice(table).choice(PAUSE_MILLISECONDS, "pause", table.version) / 1000


def _bots_dice(table: Table) -> Dice:
    """From these, a bot cannot work out the game's own draws."""
    return Dice(hmac.digest(table.dice.seed, b"bots", "sha256"))
