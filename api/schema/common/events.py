"""The interface of events, and how to declare the GraphQL type of one."""

from collections.abc import Callable
from datetime import datetime
from typing import Any, ClassVar, TypeVar

import strawberry

from api.schema.common.descriptions import resolver
from domain.game import Event
from services.play.views import GameView, SeenEvent


@strawberry.interface(description="Something that happened. New types may appear in any release.")
class GameEvent:
    shown: ClassVar[type[Event]]
    seen: strawberry.Private[SeenEvent]
    view: strawberry.Private[GameView]

    @property
    def event(self) -> Any:
        return self.seen.event

    @resolver
    def version(self) -> int:
        """Its place in the game, from 1 and without gaps."""
        return self.seen.version

    @resolver
    def at(self) -> datetime:
        """When its command was accepted."""
        return self.seen.at


T = TypeVar("T", bound=type[GameEvent])


def shows(event: type[Event], description: str) -> Callable[[T], T]:
    """Declares the GraphQL type of an event."""

    def declare(cls: T) -> T:
        cls.shown = event
        return strawberry.type(cls, description=description)

    return declare


def from_event(description: str, attribute: str) -> Any:
    """A field that is an attribute of the event, as it is."""
    return strawberry.field(
        description=description, resolver=lambda root: getattr(root.event, attribute)
    )
