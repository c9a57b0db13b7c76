"""The figures that the benchmark is run for, and what each should reach."""

from typing import NamedTuple, TypeAlias

Column: TypeAlias = tuple[str, str]  # a measure and a contender


class Target(NamedTuple):
    bound: float
    is_minimum: bool

    def verdict(self, value: float) -> str:
        is_met = value >= self.bound if self.is_minimum else value <= self.bound
        side = "more" if self.is_minimum else "less"
        return f"{self.bound:g} or {side}: {'met' if is_met else 'missed'}"


def at_least(bound: float) -> Target:
    return Target(bound, is_minimum=True)


def at_most(bound: float) -> Target:
    return Target(bound, is_minimum=False)


class Ratio(NamedTuple):
    key: str
    figure: str
    ours: Column
    theirs: Column | None  # None takes the figure as it is
    target: Target | None = None

    @property
    def meaning(self) -> str:
        return f"`{self.figure}`, {self.ours[1]}{f' over {self.theirs[1]}' if self.theirs else ''}"

    @property
    def over_in_memory(self) -> "Ratio | None":
        """The same, with the peer on its in-memory store."""
        if not self.theirs or self.theirs[1] != "peer":
            return None
        return self._replace(theirs=(self.theirs[0], "peer-in-memory"))


def _over_peer(measure: str, figure: str, target: Target) -> Ratio:
    return Ratio(f"{measure}_ratio", figure, (measure, "tablee"), (measure, "peer"), target)


_RATE, _CPU = "moves_per_second", "server_cpu_per_move_us"

RATIOS = (
    _over_peer("moves", _RATE, at_least(5)),
    _over_peer("evening", "tables", at_least(2)),
    _over_peer("fanout", "deliveries_per_second", at_least(2.5)),
    _over_peer("p99", "p99_ms", at_most(1.25)),
    _over_peer("memory", "per_subscriber_kib", at_most(1.6)),
    Ratio("growth_ratio", _RATE, ("growth", "large-log"), ("growth", "small-log"), at_least(0.9)),
    Ratio("idle_statements", "statements_per_second", ("idle", "tablee"), None, at_most(50)),
    Ratio("limits_ratio", _CPU, ("cost", "socket"), ("cost", "limits-off"), at_most(1.25)),
    Ratio("http_ratio", _CPU, ("cost", "http"), ("cost", "socket"), at_most(2.2)),
    Ratio("replicas_ratio", _RATE, ("replicas", "two-replicas"), ("moves", "tablee")),
)
