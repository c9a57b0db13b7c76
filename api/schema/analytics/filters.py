"""Which games a statistic is about."""

from datetime import date

import strawberry

from api.schema.common.descriptions import argument, described
from api.schema.kinds import GameKind
from domain.mayage.options import UmbrellaAward
from projections.statistics.reading import Selection

FILTER = argument("Which games to count. Null is all that people have played among themselves.")


@strawberry.input(description="A table's options. Each one given implies its game.")
class VariantFilter:
    expert: bool | None = described("Labyrinth: the expert game, or the standard.", default=None)
    crossroads: int | None = described("Labyrinth: how many crossroads.", default=None)
    allow_reversal: bool | None = described("Labyrinth: with reversal, or not.", default=None)
    game_master: bool | None = described("Mayage: with a game master, or not.", default=None)
    umbrella_award: UmbrellaAward | None = described("Mayage: who wins umbrellas.", default=None)
    level: int | None = described("Mayage: the level of the cards.", default=None)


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
