"""What the server must know of an aggregate to store, replay and verify its streams."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import zip_longest
from typing import Generic, NamedTuple, TypeVar

from domain.actors import Actor
from domain.game import Event
from domain.refusals import Refusal

State = TypeVar("State")
Decided = Sequence[Event] | Refusal


@dataclass(frozen=True)
class Aggregate(Generic[State]):
    """`decide` is not here: each command's service calls it, with whatever else it must load."""

    stream_type: str  # stored with every command, so never renamed
    event_types: tuple[type[Event], ...]
    decode: Callable[[bytes], tuple[Event, ...]]  # one command's events, from their JSON
    # The state after one command's events, given who sent it and when. A new stream's is None.
    evolve: Callable[[State | None, Sequence[Event], Actor, datetime], State]


class Discrepancy(NamedTuple):
    """What the audit of one command found. Empty if the log is right."""

    fault: str | None = None
    offset: int = 0  # of the event at fault, in its command
    on_trust: str | None = None  # the kind of verdict in it that cannot be checked


def compare(events: Sequence[Event], decided: Decided) -> Discrepancy:
    """Names events and fields but no value, as the stream may still have secrets."""
    if isinstance(decided, Refusal):
        return Discrepancy(f"the rules refuse this {_name(events[0])} ({decided.code})")
    for offset, (found, expected) in enumerate(zip_longest(events, decided)):
        if type(found) is not type(expected):
            return Discrepancy(
                f"the log has {_name(found)}, the rules give {_name(expected)}", offset
            )
        if found != expected:
            fields = found.__struct_fields__
            wrong = (name for name in fields if getattr(found, name) != getattr(expected, name))
            return Discrepancy(
                f"the rules give this {_name(found)} another {', '.join(wrong)}", offset
            )
    return Discrepancy()


def _name(event: Event | None) -> str:
    return "nothing" if event is None else type(event).__name__
