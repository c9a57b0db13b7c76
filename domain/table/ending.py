"""What follows a command by itself, up to the finish and the ranks."""

from domain.colors import Color
from domain.game import Event, Kit
from domain.table.events import FinishReason, GameFinished, RatedGame
from domain.table.evolve import fold
from domain.table.outcome import all_have_moved
from domain.table.state import Status, Table


def with_consequences(table: Table, events: list[Event], kit: Kit[object]) -> list[Event]:
    """The events, and all that then happens by itself."""
    decided: list[Event] = []
    while events:
        decided += events
        table = fold(table, events)
        if table.status is not Status.PLAYING:
            break
        reason = _reason_to_finish(table)
        events = [finish(table, reason)] if reason else table.rules.follow_up(table.play, kit)
    return decided


def finish(table: Table, reason: FinishReason) -> GameFinished:
    if not (table.terms.rated and all_have_moved(table)) or reason is FinishReason.ENDED_BY_HOST:
        return GameFinished(reason, _ranks(table))
    players = {color: table.seat(color).player for color in table.colors}
    return GameFinished(reason, _ranks(table), RatedGame(table.options.pool, players))


def _reason_to_finish(table: Table) -> FinishReason | None:
    assert table.play is not None
    if len(table.staying) == 1:
        return FinishReason.ONE_SEAT_LEFT
    if table.play.over:
        return FinishReason.PLAYED_OUT
    if table.play.turns.rounds_completed >= table.table_rules.max_rounds:
        return FinishReason.ROUND_LIMIT
    return None


def _ranks(table: Table) -> dict[Color, int]:
    scores = table.rules.scores(table.play)

    def merit(color: Color) -> tuple[int, ...]:
        if color in table.resigned:
            return (0, table.resigned.index(color))
        return (1, *scores[color])

    merits = {color: merit(color) for color in table.colors}
    return {
        color: 1 + sum(other > own for other in merits.values()) for color, own in merits.items()
    }
