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
