"""Which GraphQL type shows which event."""

from api.schema.common.events import GameEvent
from api.schema.play.table_events import TABLE_EVENTS
from api.schema.registry import GAMES
from services.play.views import GameView, SeenEvent

EVENT_TYPES: list[type[GameEvent]] = [
    *TABLE_EVENTS,
    *(event for game in GAMES for event in game.events),
]

_TYPE_OF = {event_type.shown: event_type for event_type in EVENT_TYPES}


def present_events(view: GameView, events: list[SeenEvent]) -> list[GameEvent]:
    return [_TYPE_OF[type(seen.event)](seen=seen, view=view) for seen in events]
