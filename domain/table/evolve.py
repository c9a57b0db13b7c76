"""Folds events into a table. Nothing here validates, draws or judges: history is fact."""

from collections.abc import Iterable

from msgspec.structs import replace

from domain.game import Event
from domain.table.events import (
    BotTookOver,
    ClockExtended,
    GameAborted,
    GameCreated,
    GameFinished,
    GamePaused,
    GameResumed,
    GameStarted,
    HostChanged,
    PlayerResigned,
    RulesPinned,
    SeatFreed,
    SeatTaken,
    TurnTimedOut,
    is_table_event,
)
from domain.table.state import Seat, Status, Table


def fold(table: Table | None, events: Iterable[Event]) -> Table:
    for event in events:
        if table is None:
            assert isinstance(event, GameCreated), "a stream begins with GameCreated"
            table = _new_table(event)
        elif is_table_event(event):
            table = replace(_evolve(table, event), version=table.version + 1)
        else:
            play = table.rules.evolve(table.play, event)
            table = replace(table, play=play, version=table.version + 1)
    assert table is not None, "a stream is never empty"
    return table


def _new_table(created: GameCreated) -> Table:  # type: ignore[type-arg]
    return Table(
        version=1,
        terms=created.terms,
        options=created.options,
        rules_version=created.rules_version,
        material=created.material,
        commitment=created.commitment,
        seed=created.seed,
        host=created.host,
        rematch=created.rematch,
    )


def _evolve(table: Table, event: Event) -> Table:
    match event:
        case SeatTaken() | SeatFreed() | BotTookOver() | HostChanged():
            return _reseat(table, event)
        case GameStarted(opening):
            play = table.rules.begin(table.options, table.colors, opening)
            return replace(table, status=Status.PLAYING, play=play)
        case PlayerResigned(color):
            play = table.rules.withdraw(table.play, color)
            return replace(table, resigned=(*table.resigned, color), play=play)
        case GamePaused():
            return replace(table, is_paused=True, pauses=table.pauses + 1)
        case GameResumed():
            return replace(table, is_paused=False)
        case TurnTimedOut() | ClockExtended():
            return table  # they change only the timing
        case GameFinished(ranks=ranks):
            return replace(_ended(table), status=Status.FINISHED, ranks=ranks)
        case RulesPinned(version):
            return replace(table, table_rules_version=version)
        case GameAborted(reason):
            return replace(_ended(table), status=Status.ABORTED, abort_reason=reason)
        case _:
            raise TypeError(f"{type(event).__name__} cannot follow the opening of a table")


def _reseat(table: Table, event: SeatTaken | SeatFreed | BotTookOver | HostChanged) -> Table:
    match event:
        case SeatTaken(color, player, entropy_digest, bot_level, _, is_program):
            may_be_named = bot_level is None and not table.is_public  # now, or later
            nickname_version = table.version + 1 if may_be_named else None
            taken = Seat(color, player, entropy_digest, bot_level, nickname_version, is_program)
            return replace(table, seats=(*table.seats, taken))
        case SeatFreed(color, removed):
            barred = table.removed | {table.seat(color).player} if removed else table.removed
            seats = tuple(seat for seat in table.seats if seat.color != color)
            return replace(table, seats=seats, removed=barred)
        case BotTookOver(color, player, level):
            bot = Seat(color, player, table.seat(color).entropy_digest, level)
            return replace(
                table, seats=tuple(bot if seat.color == color else seat for seat in table.seats)
            )
        case HostChanged(host):
            return replace(table, host=host)


def _ended(table: Table) -> Table:
    return replace(table, play=table.play and replace(table.play, over=True), is_paused=False)
