"""Being matched with strangers."""

from collections.abc import AsyncGenerator, Hashable
from contextlib import aclosing
from datetime import datetime
from typing import Annotated, Self

import strawberry

from api.context import Info
from api.schema.accounts.account import Done
from api.schema.common.descriptions import argument, described, resolver, subscription
from api.schema.common.enums import BotLevel
from api.schema.common.guards import NOT_SIGNED_IN, signed_in
from api.schema.common.refusals import Refusal
from api.schema.game_types import RulesInput, chosen_rules
from api.schema.play.game import Game
from domain import refusals
from domain.actors import PlayerId
from domain.table.commands import Create, Join
from services.lobby.matchmaking import QueueStatus
from services.runtime.errors import Refused
from services.runtime.rate_limits import COMMANDS, NEW_TABLES


@strawberry.type(
    description="A place in the queue. It can be matched only while its player has `ticketUpdates`"
    " open, or has read `myTicket` in the last 4 seconds."
)
class Ticket:
    identity: strawberry.Private[Hashable]
    since: datetime = described("When the wait began.")
    bots_offered: bool = described(
        "Whether to suggest `playWithBots`: after a wait, and never for a race."
    )
    other_packs: list[str] = described(
        "The keys of other packs, such as another language's, with which somebody is waiting for an"
        " otherwise identical game. Ask for one with `quickMatch` to meet them."
    )
    game: Game | None = described("Set once matched. The game has then started.")

    @classmethod
    def of(cls, status: QueueStatus) -> Self:
        view = status.game
        return cls(
            identity=(
                status.since,
                status.is_offered_bots,
                status.other_materials,
                view and view.identity,
            ),
            since=status.since,
            bots_offered=status.is_offered_bots,
            other_packs=list(status.other_materials),
            game=Game(view=view) if view else None,
        )


TicketResult = Annotated[
    Ticket | Refusal, strawberry.union("TicketResult", description="The answer to a queue request.")
]
CancelResult = Annotated[
    Done | Ticket | Refusal,
    strawberry.union("CancelResult", description="Done, or the Ticket if it was matched first."),
]


@strawberry.input(description="What to be matched for. Players meet when these are the same.")
class QuickMatchInput:
    rules: RulesInput = described("The game, and its options.")
    players: int = described("The size of the table, 2 to 4.", default=2)


@strawberry.type
class QuickMatchQueries:
    @resolver
    async def my_ticket(self, info: Info) -> Ticket | None:
        """The viewer's place in the queue, or their last match."""
        viewer = await info.context.viewer()
        status = await info.context.services.lobby.matchmaking.look(viewer) if viewer else None
        return Ticket.of(status) if status else None


@strawberry.type
class QuickMatchMutations:
    @resolver
    async def quick_match(
        self, info: Info, input: Annotated[QuickMatchInput, argument("The game wanted.")]
    ) -> TicketResult:
        """Joins the queue for a public, rated game. Asking again is harmless: while the viewer
        still plays their last match, it gives that one. Bots meet only bots, unrated. A person
        leaves the queue when another game of theirs starts.
        """

        async def join(player: PlayerId) -> QueueStatus | refusals.Refusal:
            rules, seat = chosen_rules(input.rules), Join(is_program=await info.context.is_bot())
            table = Create(rules.to_options(), rules.material_id, input.players, seat=seat)
            return await info.context.services.lobby.matchmaking.join(player, table)

        status = await signed_in(info, NEW_TABLES, join)
        return Ticket.of(status) if isinstance(status, QueueStatus) else Refusal.of(status)

    @resolver
    async def play_with_bots(
        self,
        info: Info,
        level: Annotated[BotLevel, argument("How well they play.")] = BotLevel.EASY,
    ) -> TicketResult:
        """Ends the wait: bots take the other seats, and the game is unrated."""
        queue = info.context.services.lobby.matchmaking
        status = await signed_in(info, COMMANDS, lambda player: queue.accept_bots(player, level))
        return Ticket.of(status) if isinstance(status, QueueStatus) else Refusal.of(status)

    @resolver
    async def cancel_quick_match(self, info: Info) -> CancelResult:
        """Leaves the queue."""
        status = await signed_in(info, COMMANDS, info.context.services.lobby.matchmaking.cancel)
        if status is None:
            return Done()
        return Ticket.of(status) if isinstance(status, QueueStatus) else Refusal.of(status)


@strawberry.type
class QuickMatchSubscriptions:
    @subscription
    async def ticket_updates(self, info: Info) -> AsyncGenerator[Ticket, None]:
        """The viewer's ticket: at once, then on any change. The stream completes once it is
        matched, or if there is none.
        """
        viewer = await info.context.viewer()
        if viewer is None:
            raise Refused(NOT_SIGNED_IN)
        sent = None
        async with aclosing(info.context.services.lobby.matchmaking.follow(viewer)) as statuses:
            async for status in statuses:
                if status and status != sent:
                    yield Ticket.of(sent := status)
                if status is None or status.game:
                    return
