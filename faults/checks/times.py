"""The log's times are true, by the clock of the clients, which no fault touches."""

from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta

from faults.checks.log import Row, key_of
from faults.checks.losses import NO_LOSS, Loss
from faults.checks.violation import Kind, Violation
from faults.record import GameRecord

TOLERANCE = timedelta(seconds=2)


def mistimed(game: GameRecord, stream: Sequence[Row], _: Loss = NO_LOSS) -> Iterator[Violation]:
    """A turn that times out early shows too, since `tablee verify` holds it to its deadline."""
    for watch in game.watches:
        if watch.most_ahead > TOLERANCE:
            detail = f"got an event {watch.most_ahead.total_seconds():.0f} s before its time"
            yield Violation(Kind.MISTIMED, f"{watch.watcher} {detail}")
    first_tries: dict[bytes | None, datetime | None] = {}
    for sent in game.commands:
        first_tries.setdefault(key_of(sent), sent.first_tried_at)
    for row in stream:
        if (tried_at := first_tries.get(row.key)) and row.at < tried_at - TOLERANCE:
            detail = f"is dated {(tried_at - row.at).total_seconds():.0f} s before it was sent"
            yield Violation(Kind.MISTIMED, f"version {row.version} {detail}")
