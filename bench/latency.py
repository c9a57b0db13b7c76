"""Times, as the report gives them."""

from collections.abc import Sequence
from statistics import median, quantiles


def percentiles(name: str, seconds: Sequence[float]) -> dict[str, float]:
    p99 = quantiles(seconds, n=100, method="inclusive")[-1]
    return {f"{name}_p50_ms": 1000 * median(seconds), f"{name}_p99_ms": 1000 * p99}
