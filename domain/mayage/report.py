"""What a host learns from a game: how each seat did at each skill."""

from collections import defaultdict
from collections.abc import Iterable

from msgspec import Struct

from domain.analysis import ActorKind, ActorKinds
from domain.colors import Color
from domain.game import Event
from domain.mayage.drawing import card_of
from domain.mayage.events import Drawn
from domain.mayage.options import MayageOptions
from domain.mayage.pack import Card, Pack
from domain.mayage.tries import Try, tries


class Miss(Struct, frozen=True):
    drawn: Drawn
    card: Card
    timed_out: bool


class SkillResult(Struct, frozen=True):
    skill: str | None  # None for the cards that name none
    tried: int
    missed: tuple[Miss, ...]

    @property
    def passed(self) -> int:
        return self.tried - len(self.missed)


def report(
    options: MayageOptions, log: Iterable[tuple[Event, ActorKinds]], pack: Pack
) -> dict[Color, list[SkillResult]]:
    """Only settled cards are in it. A seat that has tried none is left out."""
    grouped: dict[tuple[str, Color], list[Try]] = defaultdict(list)
    for tried in tries(options, log):
        grouped[card_of(tried.card, pack).skill or "", tried.color].append(tried)
    results = defaultdict(list)
    for (skill, color), group in sorted(grouped.items()):
        missed = tuple(
            Miss(
                tried.card, card_of(tried.card, pack), timed_out=tried.actor_kind is ActorKind.CLOCK
            )
            for tried in group
            if not tried.passed
        )
        results[color].append(SkillResult(skill or None, len(group), missed))
    return dict(results)
