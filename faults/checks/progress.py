"""No game is stuck."""

from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from typing import NamedTuple

from faults.checks.log import Postgres, Row
from faults.checks.losses import NO_LOSS, Loss
from faults.checks.violation import Kind, Violation
from faults.record import GameRecord

_LONGEST_OVERDUE = """
    SELECT extract(epoch FROM greatest(max(late), '0'))::float FROM (
        SELECT lead(at) OVER (PARTITION BY game_id ORDER BY previous_version) - due_at AS late
        FROM commands
    ) AS gaps
"""


class Span(NamedTuple):
    started_at: datetime
    ended_at: datetime


def spans(stream: Sequence[Row]) -> Iterator[Span]:
    """When the game was in play, if it ever was."""
    for row in stream:
        if row.starts_game:
            last = stream[-1]
            yield Span(row.at, last.at if last.ends_game else datetime.max.replace(tzinfo=UTC))


def stuck(game: GameRecord, stream: Sequence[Row], loss: Loss = NO_LOSS) -> Iterator[Violation]:
    """Players resign at their next turn when a run closes, so a game that moves at all ends."""
    if stream and not (last := stream[-1]).ends_game and not _is_deserted(stream, loss):
        detail = f"nothing followed {last.events[-1]['type']} at version {last.version}"
        yield Violation(Kind.STUCK, detail)


def _is_deserted(stream: Sequence[Row], loss: Loss) -> bool:
    """Its players saw an end that was then lost, or could not start it for what was lost."""
    has_started = any(row.starts_game for row in stream)
    could_not_start = not has_started and bool(loss.cuts or loss.players)
    return could_not_start or any(row.ends_game for row in loss.rows)


async def longest_overdue_seconds(postgres: Postgres) -> float:
    """The longest that a game waited for a bot or a clock after its timer was due."""
    seconds: float = await postgres.fetchval(_LONGEST_OVERDUE)
    return seconds
