"""The types that statistics are made of."""

from bisect import bisect_right
from itertools import accumulate
from typing import Self

import strawberry

from api.schema.common.descriptions import described
from projections.statistics.reading import Counts
from services.analytics.inference import wilson_interval
from services.analytics.statistics import Figures


@strawberry.type
class StatisticsPart:
    """Some of the fields of `Statistics`."""

    figures: strawberry.Private[Figures]


@strawberry.type(description="How often something came off, and how sure that is.")
class Rate:
    trials: int = described("How often it was tried.")
    successes: float = described("How often it came off. A shared win is a fraction.")
    rate: float | None = described("From 0 to 1. Null without a trial.")
    low: float = described("The lower end of Wilson's 95% confidence interval.")
    high: float = described("Its upper end.")

    @classmethod
    def of(cls, successes: float, trials: int) -> Self:
        low, high = wilson_interval(successes, trials)
        rate = successes / trials if trials else None
        return cls(trials=trials, successes=successes, rate=rate, low=low, high=high)


@strawberry.type(description="One bar of a histogram.")
class Bar:
    value: int = described("A whole number of turns or of minutes, rounded down.")
    games: int = described("How many games had it.")


@strawberry.type(description="How long finished games lasted.")
class Length:
    games: int = described("How many are counted.")
    mean: float | None = described("Null without a game.")
    median: int | None = described(
        "The value of the bar that holds the middle game, or the shorter of the middle two."
    )
    interpolated_median: float | None = described(
        "Like `median`, but halfway between the middle two: 77 for games of 12 and 142."
    )
    histogram: list[Bar] = described("Shortest first, without the empty bars.")

    @classmethod
    def of(cls, counts: Counts, total: float | None = None) -> Self:
        """`total` is the sum of the lengths, where the bars have rounded them."""
        bars = [Bar(value=value, games=games) for (value,), games in sorted(counts.items())]
        games = counts.total()
        total = sum(bar.value * bar.games for bar in bars) if total is None else total
        if not games:
            return cls(games=0, mean=None, median=None, interpolated_median=None, histogram=bars)
        so_far = list(accumulate(bar.games for bar in bars))
        low, high = (bars[bisect_right(so_far, n)].value for n in ((games - 1) // 2, games // 2))
        return cls(
            games=games,
            mean=total / games,
            median=low,
            interpolated_median=(low + high) / 2,
            histogram=bars,
        )
