"""Which games a statistic is about."""

from datetime import date
from typing import Any

import strawberry

from api.schema.common.descriptions import argument, described
from api.schema.common.merging import merged_type
from api.schema.game_types import GameKind
from api.schema.registry import GAMES
from projections.statistics.reading import Selection

FILTER = argument("Which games to count. Null is all that people have played among themselves.")


VariantFilter: Any = merged_type(
    "VariantFilter",
    "A table's options. Each one given implies its game.",
    *(part for game in GAMES for part in game.variant_filters),
    is_input=True,
)


@strawberry.input(description="Which games to count. All the fields given must match.")
class StatisticsFilter:
    kind: GameKind | None = described("Only games of this kind.", default=None)
    variant: VariantFilter | None = described("Only games with these options.", default=None)
    since: date | None = described("The first day, in UTC, on which a game ended.", default=None)
    until: date | None = described("The last such day.", default=None)
    include_bots: bool = described(
        "Also counts bots' moves, and the results of games in which a bot had a seat.",
        default=False,
    )
    include_clock_moves: bool = described(
        "Also counts the moves that the clock made, and the cards that ran out of time.",
        default=False,
    )
    include_simulated: bool = described(
        "Also counts all of the games that `tablee simulate` has stored.", default=False
    )


def selection_of(given: StatisticsFilter | None) -> Selection:
    given = given or StatisticsFilter()
    options = {"kind": given.kind and given.kind.name, **vars(given.variant or VariantFilter())}
    return Selection(
        options={name: value for name, value in options.items() if value is not None},
        since=given.since,
        until=given.until,
        bots=given.include_bots,
        clock_moves=given.include_clock_moves,
        simulated=given.include_simulated,
    )
