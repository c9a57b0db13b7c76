"""What the log stores of a game of Connect Four."""

from domain.colors import Color
from domain.game import Event, Opening, Options


class ConnectFourOptions(Options, frozen=True, tag="CONNECT_FOUR"):
    columns: int = 7


class ConnectFourOpening(Opening, frozen=True, tag="CONNECT_FOUR"):
    first: Color


class DiscDropped(Event, frozen=True):
    color: Color
    column: int  # from 0, at the left
    row: int  # from 0, at the bottom
