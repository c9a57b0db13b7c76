"""What a run of tries says about a pupil. docs/classes.md gives these rules to teachers."""

from collections.abc import Sequence
from enum import StrEnum
from math import sqrt

LEVELS = (1, 2, 3)

ENOUGH_TRIES = 5
TRIES_FOR_A_TREND = 12
TREND_Z = 1.96  # a pupil who has not changed is told otherwise one time in twenty

RECENT_TRIES = 40
TRIES_FOR_A_LEVEL = 10
TOO_EASY, SUITABLE, TOO_HARD = 0.9, 0.7, 0.5


class Trend(StrEnum):
    RISING = "RISING"
    STEADY = "STEADY"
    FALLING = "FALLING"


def trend(passes: Sequence[bool]) -> Trend | None:
    """Compares the later half of the tries with the earlier. None if there are too few."""
    if len(passes) < TRIES_FOR_A_TREND:
        return None
    earlier, later = passes[: len(passes) // 2], passes[len(passes) // 2 :]
    change, overall = _rate(later) - _rate(earlier), _rate(passes)
    by_chance = TREND_Z * sqrt(overall * (1 - overall) * (1 / len(earlier) + 1 / len(later)))
    if abs(change) <= by_chance:
        return Trend.STEADY
    return Trend.RISING if change > 0 else Trend.FALLING


def suggested_level(level: int | None, tries: Sequence[tuple[int | None, bool]]) -> int | None:
    """From each try's level and verdict, oldest first. None if no change is called for."""
    rates = {}
    for each in LEVELS:
        passes = [passed for at, passed in tries[-RECENT_TRIES:] if at == each]
        if len(passes) >= TRIES_FOR_A_LEVEL:
            rates[each] = _rate(passes)
    if level is None:
        suitable = [each for each, rate in rates.items() if rate >= SUITABLE]
        return max(suitable, default=LEVELS[0] if LEVELS[0] in rates else None)
    if level not in rates:
        return None
    step = 1 if rates[level] >= TOO_EASY else -1 if rates[level] < TOO_HARD else 0
    return level + step if step and level + step in LEVELS else None


def _rate(passes: Sequence[bool]) -> float:
    return sum(passes) / len(passes)
