"""The reader of the feed has the end of every public game, once."""

from collections import Counter
from collections.abc import Iterator, Sequence, Set

from faults.checks.log import Postgres
from faults.checks.violation import Kind, Violation

_ENDED = """
    SELECT game_id::text FROM commands AS last JOIN commands AS first USING (game_id)
    WHERE last.events -> -1 ->> 'type' IN ('GameFinished', 'GameAborted')
        AND first.previous_version = 0 AND first.events #>> '{0,terms,visibility}' = 'PUBLIC'
"""


async def ended_in_public(postgres: Postgres) -> set[str]:
    return {game_id for (game_id,) in await postgres.fetch(_ENDED)}


def misread(
    readings: Sequence[Sequence[str]], ended_before: Set[str], ended_after: Set[str]
) -> Iterator[Violation]:
    """The log is read before and after the readings, as a clock may still end a game."""
    latest = set(readings[-1])
    flaws = {
        "repeated": {id_ for each in readings for id_, times in Counter(each).items() if times > 1},
        "left out": ended_before - latest,
        "made up": latest - ended_after,
    }
    for flaw, games in flaws.items():
        for game_id in sorted(games):
            yield Violation(Kind.MISDELIVERED, f"the feed {flaw} the end of game {game_id}")
