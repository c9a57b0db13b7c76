"""Rate limits stop a flood, and nobody else."""

from collections.abc import Iterator

from faults.checks.violation import Kind, Violation
from faults.record import Record

# The limit is 60 a minute. Counting starts afresh when Redis goes, and again when it is back.
MOST_OF_A_FLOOD = 3 * 60


def misjudged(record: Record) -> Iterator[Violation]:
    for accepted in record.floods:
        if accepted > MOST_OF_A_FLOOD:
            yield Violation(Kind.UNLIMITED, f"a flood had {accepted} requests accepted")
    if refused := record.retries["rate_limited"]:
        yield Violation(Kind.THROTTLED, f"players within the limits were refused {refused} times")
