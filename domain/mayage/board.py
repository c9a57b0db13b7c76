"""The spaces of a board, and the walks between them."""

from enum import StrEnum

from domain.game import Stored

Steps = tuple[str, ...]  # the keys of the spaces entered, in order


class SpaceKind(StrEnum):
    START = "START"
    PLAIN = "PLAIN"
    RED = "RED"
    WORLD = "WORLD"


class Space(Stored, frozen=True, array_like=True):
    kind: SpaceKind
    neighbors: tuple[str, ...]
    x: float
    y: float


Board = dict[str, Space]  # by key; a WORLD space has its world's key


def in_stored_order(board: Board) -> Board:
    """The log keeps keys shortest first, so a new game's board must list its spaces so too."""
    return {key: board[key] for key in sorted(board, key=lambda key: (len(key), key))}


def start_of(board: Board) -> str:
    return next(key for key, space in board.items() if space.kind is SpaceKind.START)


def walks(board: Board, origin: str, length: int) -> dict[str, Steps]:
    """A shortest legal walk to each space where a roll of `length` may end (M3, M5, M6)."""
    ends: dict[str, Steps] = {}
    # Where a walk may go next depends only on its last step, so one walk for each is enough.
    under_way: dict[tuple[str | None, str], Steps] = {(None, origin): ()}
    for taken in range(1, length + 1):
        under_way = {
            (here, there): (*steps, there)
            for (behind, here), steps in under_way.items()
            for there in board[here].neighbors
            if there != behind
        }
        for (_, here), steps in under_way.items():
            if here != origin and (taken == length or board[here].kind is SpaceKind.WORLD):
                ends.setdefault(here, steps)
    return ends
