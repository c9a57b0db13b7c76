"""Who tried each card that was settled, and how it went."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from domain.analysis import ActorKind, ActorKinds
from domain.colors import Color
from domain.game import Event
from domain.mayage.events import ActivityResolved, CardAnswered, ChallengeResolved, Drawn
from domain.mayage.options import MayageOptions


class Try(NamedTuple):
    color: Color
    actor_kind: ActorKind  # the clock's, if the seat ran out of time
    card: Drawn
    passed: bool


def tries(options: MayageOptions, log: Iterable[tuple[Event, ActorKinds]]) -> Iterator[Try]:
    """A seat that had not answered when a race ended has not tried."""
    answered: dict[tuple[int, Color], ActorKind] = {}
    for event, actor_kinds in log:
        if isinstance(event, CardAnswered):
            answered[event.card.draw, event.color] = actor_kinds[event.color]
        elif isinstance(event, ChallengeResolved):
            actor_kind = answered.get((event.card.draw, event.color), actor_kinds[event.color])
            yield Try(event.color, actor_kind, event.card, event.success)
        elif isinstance(event, ActivityResolved):
            for color, actor_kind in actor_kinds.items():
                answered_by, passed = answered.get((event.card.draw, color)), color in event.winners
                if answered_by or passed or not options.is_race:
                    yield Try(color, answered_by or actor_kind, event.card, passed)
