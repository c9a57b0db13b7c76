"""Who acted for each seat, all through a game. It needs the events only, so a view will do."""

from collections.abc import Iterable, Iterator, Sequence

from domain.analysis import ActorKind, ActorKinds
from domain.colors import Color
from domain.game import Event
from domain.table.events import (
    EVENTS,
    BotTookOver,
    PlayerResigned,
    SeatFreed,
    SeatTaken,
    TurnTimedOut,
)

_OF_THE_TABLE = frozenset(EVENTS)


def with_actor_kinds(commands: Iterable[Sequence[Event]]) -> Iterator[tuple[Event, ActorKinds]]:
    """The game's own events, without the table's."""
    seated: dict[Color, ActorKind] = {}
    for events in commands:
        by_clock = isinstance(events[0], TurnTimedOut)
        for event in events:
            if type(event) in _OF_THE_TABLE:
                seated = _after(seated, event)
            else:
                yield event, dict.fromkeys(seated, ActorKind.CLOCK) if by_clock else seated


def _after(seated: dict[Color, ActorKind], event: Event) -> dict[Color, ActorKind]:
    match event:
        case SeatTaken(color, bot_level=None, is_program=False):
            return seated | {color: ActorKind.PERSON}
        case SeatTaken(color) | BotTookOver(color):
            return seated | {color: ActorKind.BOT}
        case SeatFreed(color) | PlayerResigned(color):
            return {other: kind for other, kind in seated.items() if other != color}
        case _:
            return seated
