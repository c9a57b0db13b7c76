"""What the server must know of an aggregate to store, cache and replay its streams."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Generic, TypeVar

from domain.actors import Actor
from domain.game import Event

State = TypeVar("State")


@dataclass(frozen=True)
class Aggregate(Generic[State]):
    """`decide` is not here: each command's service calls it, with whatever else it must load."""

    stream_type: str  # stored with every command, so never renamed
    decode: Callable[[bytes], tuple[Event, ...]]  # one command's events, from their JSON
    # The state after one command's events, given who sent it and when. A new stream's is None.
    evolve: Callable[[State | None, Sequence[Event], Actor, datetime], State]
