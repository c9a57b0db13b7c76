"""A search for the most tables that a server holds, in few trials and with little overload."""

from collections.abc import Sequence
from math import ceil, sqrt
from typing import NamedTuple

PRECISION = 0.1
LEAST_GROWTH, MOST_GROWTH = 1.25, 4
BUSY_SHARE = 0.7  # of a core


class Trial(NamedTuple):
    tables: int
    is_held: bool
    cpu_share: float  # the server's, of one core


def most_held(trials: Sequence[Trial]) -> int:
    return max((trial.tables for trial in trials if trial.is_held), default=0)


def fewest_failed(trials: Sequence[Trial]) -> int | None:
    held = most_held(trials)
    return min((trial.tables for trial in trials if trial.tables > held), default=None)


def next_size(trials: Sequence[Trial], most: int) -> int | None:
    """Grows until a trial fails, and then bisects. None once the answer is precise enough."""
    last, held, failed = trials[-1], most_held(trials), fewest_failed(trials)
    is_first_try = sum(trial.tables == last.tables for trial in trials) == 1
    if not last.is_held and is_first_try and last.cpu_share < BUSY_SHARE:
        return last.tables  # one stall of the disk can fail a server that has time to spare
    if failed is None:
        # The root, because a lobby's cost may grow with the square: visitors times tables.
        growth = max(LEAST_GROWTH, sqrt(1 / max(last.cpu_share, MOST_GROWTH**-2)))
        return min(most, ceil(held * growth)) if held < most else None
    return (held + failed) // 2 if failed - held > max(1, PRECISION * held) else None
