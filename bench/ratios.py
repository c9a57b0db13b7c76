"""The ratios that the benchmark is run for, and what each should reach."""

from typing import NamedTuple


class Ratio(NamedTuple):
    figure: str
    ours: tuple[str, str]  # a measure and a contender
    theirs: tuple[str, str]
    at_least: float | None = None
    at_most: float | None = None

    @property
    def key(self) -> str:
        return f"{self.ours[0]}_ratio"

    @property
    def meaning(self) -> str:
        return f"`{self.figure}`, {self.ours[1]} over {self.theirs[1]}"

    def verdict(self, value: float) -> str:
        if self.at_least is not None:
            return f"{self.at_least:g} or more: {'met' if value >= self.at_least else 'missed'}"
        if self.at_most is not None:
            return f"{self.at_most:g} or less: {'met' if value <= self.at_most else 'missed'}"
        return "none"


RATIOS = (
    Ratio("moves_per_second", ("moves", "tablee"), ("moves", "peer"), at_least=5),
    Ratio("deliveries_per_second", ("fanout", "tablee"), ("fanout", "peer"), at_least=2.5),
    Ratio("p99_ms", ("p99", "tablee"), ("p99", "peer"), at_most=1.25),
    Ratio("per_subscriber_kib", ("memory", "tablee"), ("memory", "peer"), at_most=1.6),
    Ratio("moves_per_second", ("growth", "large-log"), ("growth", "small-log"), at_least=0.9),
    Ratio("moves_per_second", ("replicas", "two-replicas"), ("moves", "tablee")),
)
