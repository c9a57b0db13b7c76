"""Adds up the counts of a range of days: whole months, and the days at either end."""

from collections import Counter
from datetime import date, timedelta
from typing import Any

from msgspec import Struct, json

from domain.analysis import ActorKind
from infra.postgres.database import Database
from projections.statistics.counting import SIMULATION

Counts = Counter[tuple[Any, ...]]

EARLIEST, LATEST = date(2000, 1, 1), date(2999, 12, 31)

_SUM = """
    SELECT key, sum(value::bigint)::bigint
    FROM unnest($5::boolean[], $6::date[], $7::date[]) AS span (of_months, since, before),
    LATERAL (
        SELECT counts FROM {schema}.counts
        WHERE player = $1 AND measure = $2
            AND is_month = of_months AND first_day >= since AND first_day < before
            AND source = ANY($3) AND options::jsonb @> $4
        OFFSET 0  -- keeps the planner on the index
    ) AS periods,
    jsonb_each(counts)
    GROUP BY key
"""


class Selection(Struct, frozen=True, kw_only=True):
    options: dict[str, object] = {}  # what a game's options must hold, its kind among them
    since: date | None = None
    until: date | None = None  # included
    bots: bool = False
    clock_moves: bool = False
    simulated: bool = False

    @property
    def sources(self) -> list[str]:
        asked = {
            ActorKind.BOT: self.bots,
            ActorKind.CLOCK: self.clock_moves,
            SIMULATION: self.simulated,
        }
        return [ActorKind.PERSON, *(source for source, wanted in asked.items() if wanted)]

    @property
    def days(self) -> tuple[date, date]:
        """The first and the last."""
        return min(max(self.since or EARLIEST, EARLIEST), LATEST), min(self.until or LATEST, LATEST)

    @property
    def spans(self) -> list[tuple[bool, date, date]]:
        """Whether it is made of months, its first day, and the day after its last."""
        since, until = self.days
        before = until + timedelta(days=1)
        months_since = ((since - timedelta(days=1)).replace(day=1) + timedelta(32)).replace(day=1)
        months_before = before.replace(day=1)
        if months_since >= months_before:
            return [(False, since, before)]
        return [
            (False, since, months_since),
            (True, months_since, months_before),
            (False, months_before, before),
        ]


class CountTable:
    def __init__(self, database: Database, schema: str) -> None:
        self._database = database
        self._sum = _SUM.format(schema=schema)

    async def sum(self, measure: str, selection: Selection, player: str = "") -> Counts:
        rows = await self._database.fetch(
            self._sum,
            player,
            measure,
            selection.sources,
            json.encode(selection.options),
            *zip(*selection.spans, strict=True),
        )
        return Counter({tuple(json.decode(key)): count for key, count in rows})
