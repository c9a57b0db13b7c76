"""The state of a game of Connect Four."""

from domain.colors import Color
from domain.game import Play

ROWS = 6
DISCS_TO_WIN = 4

_DIRECTIONS = ((1, 0), (0, 1), (1, 1), (1, -1))


class Grid(Play, frozen=True, kw_only=True):
    columns: tuple[tuple[Color, ...], ...]  # each with its bottom disc first
    winner: Color | None = None

    @property
    def open_columns(self) -> list[int]:
        return [column for column, discs in enumerate(self.columns) if len(discs) < ROWS]

    def would_win(self, color: Color, column: int) -> bool:
        """Whether a disc dropped there completes a line."""
        row = len(self.columns[column])
        return any(
            self._run(color, column, row, right, up) + self._run(color, column, row, -right, -up)
            >= DISCS_TO_WIN - 1
            for right, up in _DIRECTIONS
        )

    def _run(self, color: Color, column: int, row: int, right: int, up: int) -> int:
        """How many discs of that colour follow the cell in one direction."""
        column, row = column + right, row + up
        is_filled = 0 <= column < len(self.columns) and 0 <= row < len(self.columns[column])
        if is_filled and self.columns[column][row] == color:
            return 1 + self._run(color, column, row, right, up)
        return 0
