"""The result of a check."""

from enum import StrEnum
from typing import NamedTuple


class Verdict(StrEnum):
    OK = "ok"
    WARN = "warn"  # Tablée works, and the operator should know.
    FAIL = "FAIL"  # Players are affected, or data is at risk.


class Finding(NamedTuple):
    """Unless all is well, the text ends with what to do."""

    verdict: Verdict
    subject: str
    text: str


def ok(subject: str, text: str) -> Finding:
    return Finding(Verdict.OK, subject, text)


def warn(subject: str, text: str) -> Finding:
    return Finding(Verdict.WARN, subject, text)


def fail(subject: str, text: str) -> Finding:
    return Finding(Verdict.FAIL, subject, text)
