"""A broken promise."""

from enum import StrEnum
from typing import NamedTuple


class Kind(StrEnum):
    LOST = "lost"
    TWICE = "twice"
    FAILED = "failed"
    MISDELIVERED = "misdelivered"
    LEAKED = "leaked"
    STUCK = "stuck"
    MISDEALT = "misdealt"
    UNDIRECTED = "undirected"
    MISCOUNTED = "miscounted"
    UNVERIFIED = "unverified"
    MISTIMED = "mistimed"
    UNLIMITED = "unlimited"
    THROTTLED = "throttled"
    CRASHED = "crashed"


class Violation(NamedTuple):
    kind: Kind
    detail: str

    def __str__(self) -> str:
        return f"{self.kind}: {self.detail}"
