"""The events of Mayage."""

from typing import Any

import strawberry

from api.context import Info
from api.schema.common.descriptions import resolver
from api.schema.common.enums import Color
from api.schema.common.events import GameEvent, from_event, shows
from api.schema.mayage.cards import Card, World, pack_of
from domain.mayage import events
from domain.mayage.drawing import card_of


async def _card(root: GameEvent, info: Info) -> Card:
    return Card.of(root.event.card, await pack_of(info, root.view.table))


def _its_card() -> Any:
    return strawberry.field(_card, description="The card.")


@shows(events.DieRolled, "The die was rolled.")
class DieRolled(GameEvent):
    color: Color = from_event("For whom.", "color")
    die: int = from_event("1 to 6.", "die")
    opening: bool = from_event("Whether it was one of the rolls for who starts.", "opening")


@shows(events.ExplorerWalked, "An explorer walked its roll.")
class ExplorerWalked(GameEvent):
    color: Color = from_event("The seat in turn.", "color")
    steps: list[str] = from_event("The spaces entered, in order.", "steps")
    used_umbrella: bool = from_event("Whether it spent an umbrella.", "used_umbrella")


@shows(events.CardDrawn, "A challenge or an umbrella card was drawn.")
class CardDrawn(GameEvent):
    color: Color = from_event("The seat in turn.", "color")
    card: Card = _its_card()


@shows(events.CardAnswered, "A seat used its try at a card.")
class CardAnswered(GameEvent):
    color: Color = from_event("The seat that answered.", "color")
    correct: bool | None = from_event(
        "Null until the card is settled, and for a person's answer that a game master judges."
        " A game master sees a bot's at once.",
        "correct",
    )

    @resolver
    def draw(self) -> int:
        """Which card it answered."""
        return int(self.event.card.draw)

    @resolver
    async def answer(self, info: Info) -> str | None:
        """Shown only to its author and to a game master, and typed text only while it is kept."""
        if self.seen.typed_text is not None:
            return await info.context.loaders.typed_texts.load(self.seen.typed_text)
        choice: int | None = self.event.choice
        if choice is None:
            return None
        return card_of(self.event.card, await pack_of(info, self.view.table)).choices[choice]


@shows(events.ChallengeResolved, "A world's card was settled.")
class ChallengeResolved(GameEvent):
    color: Color = from_event("The seat that tried it.", "color")
    success: bool = from_event("Whether it won the world's object.", "success")
    card: Card = _its_card()

    @resolver
    async def world(self, info: Info) -> World:
        """The world whose object was at stake."""
        return World.of(self.event.card.drawn_for, await pack_of(info, self.view.table))


@shows(events.ActivityResolved, "An umbrella card was settled.")
class ActivityResolved(GameEvent):
    winners: list[Color] = from_event("The seats that succeeded.", "winners")
    awarded: list[Color] = from_event("Those of them who got an umbrella.", "awarded")
    card: Card = _its_card()


@shows(events.DepartureAnnounced, "« Je pars voyager ! »: a seat holds all seven objects.")
class DepartureAnnounced(GameEvent):
    color: Color = from_event("That seat.", "color")
