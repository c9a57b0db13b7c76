"""The figures of several rounds, as their median and range, and the ratios between them."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import cycle
from statistics import median
from typing import Any, NamedTuple, TypeAlias

from bench.ratios import RATIOS, Column, Ratio

Figures: TypeAlias = dict[str, float]  # a name ends in its unit, unless it is a count

# Each applies when that figure reaches that value.
_CAVEATS = (
    ("generator_cpu_percent", 90, "the load generator took a whole core, and was the limit."),
    ("limited_by_generator", 1, "the load generator fell behind, so the server may hold more."),
    ("search_cut_short", 1, "the search ran out of time or sockets, so the server may hold more."),
)
CUT_SHORT = "Time ran out, so later rounds or measures are missing. `--only` runs one alone."


class Spread(NamedTuple):
    median: float
    min: float
    max: float

    def __str__(self) -> str:
        middle, low, high = map(_rounded, self)
        return middle if low == high else f"{middle} ({low} to {high})"


class Report:
    def __init__(self) -> None:
        # By measure, then contender, then figure.
        self._rounds: dict[str, dict[str, dict[str, list[float]]]] = defaultdict(dict)
        self.has_every_target = False  # measured once at least
        self.is_cut_short = False

    def add(self, measure: str, contender: str, figures: Figures) -> None:
        for name, value in figures.items():
            self._rounds[measure].setdefault(contender, {}).setdefault(name, []).append(value)

    def ratio(self, ratio: Ratio | None) -> Spread | None:
        """Of the medians, with the range of the rounds' own ratios. None if it has no meaning."""
        if not (ratio and (ours := self._values(ratio.ours, ratio.figure))):
            return None
        if ratio.theirs is None:
            return _spread(ours)
        if not (theirs := self._values(ratio.theirs, ratio.figure)) or min(theirs) <= 0:
            return None
        each = [our / their for our, their in zip(ours, cycle(theirs))]
        return Spread(median(ours) / median(theirs), min(each), max(each))

    def _values(self, column: Column, figure: str) -> list[float]:
        measure, contender = column
        return self._rounds.get(measure, {}).get(contender, {}).get(figure, [])

    def caveats(self) -> list[str]:
        """Where a figure is not the server's own limit, or is missing."""
        of_figures = [
            f"`{measure}`, {contender}: {caveat}"
            for measure, contenders in self._rounds.items()
            for contender, figures in contenders.items()
            for figure, threshold, caveat in _CAVEATS
            if median(figures.get(figure, [0])) >= threshold
        ]
        return [*of_figures, CUT_SHORT] if self.is_cut_short else of_figures

    def summary(self) -> dict[str, Any]:
        ratios = {ratio.key: self.ratio(ratio) for ratio in RATIOS}
        in_memory = {ratio.key: self.ratio(ratio.over_in_memory) for ratio in RATIOS}
        headlines = _medians(ratios) | {
            "over_peer_in_memory": _medians(in_memory),
            "caveats": self.caveats(),
        }
        return headlines | {
            measure: {
                contender: {
                    name: _spread(values)._asdict() | {"rounds": values}
                    for name, values in figures.items()
                }
                for contender, figures in contenders.items()
            }
            for measure, contenders in self._rounds.items()
        }

    def markdown(self) -> str:
        ratios = [
            (
                f"`{ratio.key}`",
                ratio.meaning,
                str(spread),
                ratio.target.verdict(spread.median) if ratio.target else "none",
                str(self.ratio(ratio.over_in_memory) or ""),
            )
            for ratio in RATIOS
            if (spread := self.ratio(ratio))
        ]
        head = ("key", "of", "measured", "target", "over peer-in-memory")
        tables = [_table(head, ratios)] if ratios else []
        for measure, contenders in self._rounds.items():
            columns = contenders.values()
            names = dict.fromkeys(name for figures in columns for name in figures)
            rows = [
                (
                    f"`{name}`",
                    *(str(_spread(each[name])) if name in each else "" for each in columns),
                )
                for name in names
            ]
            tables.append(_table((measure, *contenders), rows))
        return "\n\n".join([*tables, *self.caveats()])


def _medians(spreads: dict[str, Spread | None]) -> dict[str, Any]:
    return {key: spread.median for key, spread in spreads.items() if spread}


def _spread(values: Sequence[float]) -> Spread:
    return Spread(median(values), min(values), max(values))


def _rounded(value: float) -> str:
    return f"{value:,.0f}" if abs(value) >= 99.95 else f"{value:.3g}"


def _table(head: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in (head, ["---"] * len(head), *rows))
