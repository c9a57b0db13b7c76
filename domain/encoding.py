"""A table's events as they are stored: JSON objects, tagged with their type."""

from collections.abc import Iterable
from functools import reduce
from operator import or_
from typing import Any

from msgspec import Struct, ValidationError, json

from domain.game import Event, Options, Stored
from domain.registry import GAMES, game_of
from domain.table import events as table
from domain.table.versions import TABLE_RULES
from domain.vocabulary import with_nested


def _any_of(types: Iterable[Any]) -> Any:
    return reduce(or_, types)


EVENT_TYPES: tuple[type[Event], ...] = (
    *table.EVENTS,
    *(event for game in GAMES for event in game.events),
)

STORED_TYPES: tuple[type[Struct], ...] = (
    *EVENT_TYPES,
    *(part for game in GAMES for part in (game.options, game.opening)),
)


def check_stored_types(types: Iterable[type[Struct]]) -> None:
    """The log, the replicas and the SQL views know a type by its name or its tag alone."""
    seen: dict[object, type[Struct]] = {}
    for struct in with_nested(types):
        if not issubclass(struct, Stored):
            raise TypeError(f"{struct.__name__} is in the log: derive it from domain.game.Stored.")
        tag = (issubclass(struct, Options), struct.__struct_config__.tag or struct.__name__)
        for key in (struct.__name__, tag):
            if (other := seen.setdefault(key, struct)) is not struct:
                raise TypeError(
                    f"{other.__module__}.{other.__name__} and {struct.__module__}.{struct.__name__}"
                    " have the same name or tag. Rename the one that is not released yet."
                )


check_stored_types(STORED_TYPES)

AnyOptions = _any_of(game.options for game in GAMES)

# These two hold a part that belongs to the game, and which the decoder tells apart by its kind.
_GAME_PARTS: dict[Any, Any] = {
    table.GameCreated: AnyOptions,
    table.GameStarted: _any_of(game.opening for game in GAMES),
}


def _decodable(event: Any) -> Any:
    return event[_GAME_PARTS[event]] if event in _GAME_PARTS else event


_AnyEvent = _any_of(map(_decodable, EVENT_TYPES))
_events = json.Decoder(tuple[_AnyEvent, ...])  # type: ignore[valid-type]


def decode_events(stored: bytes) -> tuple[Event, ...]:
    """Raises `DecodeError` for a type, a field or a version that only a later release knows."""
    events = _events.decode(stored)
    if events and isinstance(events[0], table.GameCreated):
        _require_known_versions(events)
    return events


def _require_known_versions(events: Iterable[Event]) -> None:
    for event in events:
        match event:
            case table.GameCreated(options=options, rules_version=version):
                if version not in game_of(options).rules:
                    raise ValidationError(f"this release lacks version {version} of its rules")
            case table.RulesPinned(version) if version not in TABLE_RULES:
                raise ValidationError(f"this release lacks version {version} of the table's rules")


def decode_options(stored: bytes) -> Options:
    options: Options = json.decode(stored, type=AnyOptions)
    return options
