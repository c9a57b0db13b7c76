"""The points of a game (N3), and the standings (N4)."""

from collections.abc import Iterable, Sequence

from domain.colors import Color
from domain.table.outcome import ran_out_of_time
from domain.table.state import Status, Table
from domain.tournament.events import GameScored, Standing
from domain.tournament.state import Entrant, Tournament

FIRST_PLACE_POINTS = 12  # every share of it is whole, with one, two or three rivals
BYE_POINTS = 12
EARLY_TURNS = 3


def points_for(ranks: Sequence[int], have_moved: Sequence[bool]) -> tuple[int, ...]:
    merits = [(moved, -rank) for rank, moved in zip(ranks, have_moved, strict=True)]

    def points(merit: tuple[bool, int]) -> int:
        below, level = sum(other < merit for other in merits), merits.count(merit) - 1
        return FIRST_PLACE_POINTS * (2 * below + level) // (2 * (len(merits) - 1))

    return tuple(points(merit) if merit[0] else 0 for merit in merits)


def score(table_index: int, states: Sequence[Table], *, is_arena: bool) -> GameScored:
    """Given the game after each of its commands, up to its end."""
    game = states[-1]
    colors, moved = game.colors, game.timing.last_own_round if game.timing else {}
    timed_out = [color for color in colors if ran_out_of_time(game, color)]
    if game.status is Status.ABORTED:
        return GameScored(table_index, None, tuple(map(colors.index, timed_out)))
    early = [
        color
        for color in game.resigned
        if is_arena and color not in timed_out and _turns_taken(color, states) < EARLY_TURNS
    ]
    return GameScored(
        table_index,
        points_for([game.ranks[color] for color in colors], [color in moved for color in colors]),
        tuple(map(colors.index, timed_out)),
        tuple(map(colors.index, early)),
    )


def _turns_taken(color: Color, states: Iterable[Table]) -> int:
    """Those that the seat had finished when it resigned."""
    turns = [game.play.turns for game in states if game.play and color not in game.resigned]
    own = {each.rounds_completed for each in turns if each.current == color}
    return len(own) - (turns[-1].current == color)


def standings(tournament: Tournament) -> tuple[Standing, ...]:
    """Those who share a rank are in the order in which they entered."""
    points = [entrant.points for entrant in tournament.entrants]

    def merit_of(entrant: Entrant) -> tuple[int, float]:
        rivals_points = sum(map(points.__getitem__, entrant.rivals))
        return entrant.points, rivals_points / max(1, len(entrant.rivals))

    merits = [(merit_of(entrant), entrant) for entrant in tournament.entrants if entrant.is_listed]
    merits.sort(key=lambda each: each[0], reverse=True)
    ranks: dict[tuple[int, float], int] = {}
    return tuple(
        Standing(
            each.player, ranks.setdefault(merit, place), *merit, each.played, len(each.bye_rounds)
        )
        for place, (merit, each) in enumerate(merits, start=1)
    )
