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
    SeatMoved,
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
        organizer=created.organizer,
    )


def _evolve(table: Table, event: Event) -> Table:
    match event:
        case SeatTaken() | SeatFreed() | BotTookOver() | SeatMoved() | HostChanged():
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
        case GameFinished(reason, ranks):
            return replace(_ended(table), status=Status.FINISHED, ranks=ranks, finish_reason=reason)
        case RulesPinned(version):
            return replace(table, table_rules_version=version)
        case GameAborted(reason):
            return replace(_ended(table), status=Status.ABORTED, abort_reason=reason)
        case _:
            raise TypeError(f"{type(event).__name__} cannot follow the opening of a table")


def _with_seat(table: Table, taken: SeatTaken) -> Table:
    may_be_named = not (taken.bot_level or table.is_public or table.organizer)  # now, or later
    seat = Seat(
        taken.color,
        taken.player,
        taken.entropy_digest,
        taken.bot_level,
        nickname_version=table.version + 1 if may_be_named else None,
        is_program=taken.is_program,
        pupil=taken.pupil.id if taken.pupil else None,
    )
    pupils = (table.pupils or {}) | {taken.color: taken.pupil} if taken.pupil else table.pupils
    return replace(table, seats=(*table.seats, seat), pupils=pupils)


def _reseat(
    table: Table, event: SeatTaken | SeatFreed | BotTookOver | SeatMoved | HostChanged
) -> Table:
    match event:
        case SeatTaken():
            return _with_seat(table, event)
        case SeatFreed(color, removed):
            barred = table.removed | {table.seat(color).player} if removed else table.removed
            seats = tuple(seat for seat in table.seats if seat.color != color)
            return replace(table, seats=seats, removed=barred)
        case BotTookOver(color, player, level):
            return _replacing(table, Seat(color, player, table.seat(color).entropy_digest, level))
        case SeatMoved(color, player):
            return _replacing(table, replace(table.seat(color), player=player))
        case HostChanged(host):
            return replace(table, host=host)


def _replacing(table: Table, new: Seat) -> Table:
    seats = tuple(new if seat.color == new.color else seat for seat in table.seats)
    return replace(table, seats=seats)


def _ended(table: Table) -> Table:
    return replace(table, play=table.play and replace(table.play, over=True), is_paused=False)
