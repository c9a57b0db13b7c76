"""Every watcher saw each event once and in order."""

from collections.abc import Iterator, Sequence

from faults.checks.log import Row
from faults.checks.losses import NO_LOSS, SIGNED_OUT, Loss
from faults.checks.violation import Kind, Violation
from faults.record import READ_AGAIN, GameRecord, Watch


def misdelivered(
    game: GameRecord, stream: Sequence[Row], loss: Loss = NO_LOSS
) -> Iterator[Violation]:
    for watch in game.watches:
        if (flaw := _first_flaw(watch, stream)) and not _is_explained(watch, loss):
            yield Violation(Kind.MISDELIVERED, f"{watch.watcher} {flaw}")


def _first_flaw(watch: Watch, stream: Sequence[Row]) -> str | None:
    if flaw := _first_wrong_event(watch, stream):
        return flaw
    if watch.error:
        return f"was turned away after version {len(watch.events)}: {watch.error}"
    if stream and len(watch.events) < stream[-1].version:
        return f"got only {len(watch.events)} of {stream[-1].version} events"
    return None


def _first_wrong_event(watch: Watch, stream: Sequence[Row]) -> str | None:
    logged = [event for row in stream for event in row.fingerprints()]
    for seen, (version, event) in enumerate(zip(watch.versions, watch.events, strict=True)):
        if version != seen + 1:
            return f"got version {version} after version {seen}"
        if version > len(logged) or event != logged[seen]:
            return f"got an event {version} that is not the log's"
    return None


def _is_explained(watch: Watch, loss: Loss) -> bool:
    """It followed a stream that a failover cut, up to the game's end or until it was told."""
    has_lost_the_start = any(row.starts_game for row in loss.rows)
    is_shut_out = has_lost_the_start and watch.error in ("NOT_FOUND", *SIGNED_OUT)
    was_told = watch.error == READ_AGAIN or is_shut_out
    return any(
        not _first_wrong_event(watch, stream)
        and (was_told or (stream[-1].ends_game and not _first_flaw(watch, stream)))
        for stream in loss.streams
    )
