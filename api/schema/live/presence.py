"""Presence, preset phrases and offers of a rematch."""

from collections.abc import AsyncGenerator, Hashable
from contextlib import aclosing
from datetime import datetime
from typing import Annotated, Self

import strawberry

from api.context import Info
from api.schema.common.descriptions import argument, described, publish_enum, resolver, subscription
from api.schema.common.enums import Color
from api.schema.common.guards import signed_in
from api.schema.common.inputs import INVITE_CODE
from api.schema.common.refusals import Refusal
from api.schema.play.seats import Presence
from services.live import presence
from services.live.presence import Phrase
from services.runtime.rate_limits import PHRASES

GAME = argument("The game.")

publish_enum(
    Phrase,
    "All that can be said at a table. A client shows it in its own language.",
    {
        Phrase.HELLO: "Hello!",
        Phrase.GOOD_LUCK: "Good luck!",
        Phrase.WELL_DONE: "Well done!",
        Phrase.OOPS: "Oops!",
        Phrase.THINKING: "I'm thinking…",
        Phrase.THANK_YOU: "Thank you!",
        Phrase.GOOD_GAME: "Good game!",
        Phrase.PLAY_AGAIN: "Shall we play again?",
        Phrase.GOODBYE: "Goodbye!",
    },
)


@strawberry.type(description="A phrase that a seat has said.")
class Said:
    color: Color = described("The seat.")
    phrase: Phrase = described("What it said.")
    at: datetime = described("When.")

    @classmethod
    def of(cls, said: presence.Said) -> Self:
        return cls(color=said.color, phrase=said.phrase, at=said.at)


@strawberry.type(description="News from round a table.")
class TableUpdate:
    identity: strawberry.Private[Hashable]
    presence: Presence = described("Who is there now.")
    said: list[Said] = described("What has been said since the last update.")
    rematch_wanted_by: list[Color] | None = described(
        "The seats already taken at this game's rematch. Null if there is none."
    )


SayResult = Annotated[
    Said | Refusal, strawberry.union("SayResult", description="The answer to `say`.")
]


@strawberry.type
class PhraseMutations:
    @resolver
    async def say(
        self,
        info: Info,
        game_id: Annotated[strawberry.ID, GAME],
        phrase: Annotated[Phrase, argument("What to say.")],
        color: Annotated[Color | None, argument("Which of the viewer's seats says it.")] = None,
    ) -> SayResult:
        """Says a preset phrase to all who follow `tableUpdates`. It is not kept."""
        table_updates = info.context.services.live.table_updates
        said = await signed_in(
            info, PHRASES, lambda player: table_updates.say(player, game_id, phrase, color)
        )
        return Said.of(said) if isinstance(said, presence.Said) else Refusal.of(said)


@strawberry.type
class PresenceSubscriptions:
    @subscription
    async def table_updates(
        self,
        info: Info,
        game_id: Annotated[strawberry.ID, GAME],
        invite_code: Annotated[str | None, INVITE_CODE] = None,
    ) -> AsyncGenerator[TableUpdate, None]:
        """Presence, phrases and the rematch: at once, then on any change, also after the game has
        ended. Nothing here can be resumed.
        """
        viewer = await info.context.viewer()
        is_invited = await info.context.is_invited(game_id, invite_code)
        updates = info.context.services.live.table_updates.updates(
            game_id, viewer, is_invited=is_invited
        )
        async with aclosing(updates):
            async for update in updates:
                wanted_by = update.rematch_wanted_by
                yield TableUpdate(
                    identity=update,
                    presence=Presence.of(update.presence),
                    said=[Said.of(said) for said in update.said],
                    rematch_wanted_by=None if wanted_by is None else list(wanted_by),
                )
