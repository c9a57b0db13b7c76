"""Events and actors as they are stored: JSON objects, tagged with their type."""

from collections.abc import Iterable, Sequence
from functools import reduce
from operator import or_
from typing import Any

from msgspec import Struct, json

from domain.actors import Actor
from domain.game import Event, Options
from domain.registry import GAMES
from domain.table import events as table


def _any_of(types: Iterable[Any]) -> Any:
    return reduce(or_, types)


EVENT_TYPES: tuple[type[Event], ...] = (
    *table.EVENTS,
    *(event for game in GAMES for event in game.events),
)


def require_distinct_tags(types: Iterable[type[Struct]]) -> None:
    """The log names a type by its tag alone, so two games cannot share one."""
    by_tag: dict[object, type[Struct]] = {}
    for each in types:
        tag = each.__struct_config__.tag
        if (other := by_tag.setdefault(tag, each)) is not each:
            raise TypeError(
                f"{other.__module__} and {each.__module__} both store a type as {tag!r}."
                " Rename the one that is not released yet."
            )


require_distinct_tags(EVENT_TYPES)
require_distinct_tags(game.options for game in GAMES)
require_distinct_tags(game.opening for game in GAMES)

# These two hold a part that belongs to the game, and which the decoder tells apart by its kind.
_GAME_PARTS: dict[Any, Any] = {
    table.GameCreated: _any_of(game.options for game in GAMES),
    table.GameStarted: _any_of(game.opening for game in GAMES),
}


def _decodable(event: Any) -> Any:
    return event[_GAME_PARTS[event]] if event in _GAME_PARTS else event


_AnyEvent = _any_of(map(_decodable, EVENT_TYPES))
_events = json.Decoder(tuple[_AnyEvent, ...])  # type: ignore[valid-type]
_actor: json.Decoder[Actor] = json.Decoder(Actor)


def encode_events(events: Sequence[Event]) -> bytes:
    return json.encode(events)


def decode_events(stored: bytes) -> tuple[Event, ...]:
    return _events.decode(stored)


def encode_actor(actor: Actor) -> bytes:
    return json.encode(actor)


def decode_actor(stored: bytes) -> Actor:
    return _actor.decode(stored)


def decode_options(stored: bytes) -> Options:
    options: Options = json.decode(stored, type=_GAME_PARTS[table.GameCreated])
    return options
