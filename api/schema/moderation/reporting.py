"""Reporting a player, and reading one's own sanctions."""

from collections.abc import AsyncGenerator
from typing import Annotated

import strawberry

from api.context import Info
from api.schema.accounts.account import DoneResult, done_unless
from api.schema.common.descriptions import argument, resolver, subscription
from api.schema.common.guards import NOT_SIGNED_IN, signed_in
from api.schema.common.presented import presented
from api.schema.moderation.conduct import SENT_PREFIX, Conduct
from infra.stores.reports import ReportReason
from services.runtime.errors import Refused
from services.runtime.rate_limits import ACCOUNT_CHANGES


@strawberry.type
class ConductQueries:
    @resolver
    async def my_conduct(self, info: Info) -> Conduct | None:
        """Null without a valid token. A banned player can read it too, over HTTP."""
        identity = await info.context.identity_even_if_banned()
        news = info.context.services.safety.news
        return Conduct.of(await news.conduct_of(identity.player)) if identity else None


@strawberry.type
class ConductMutations:
    @resolver
    async def report(
        self,
        info: Info,
        game_id: Annotated[strawberry.ID, argument("The game, running or ended. Not a lesson's.")],
        player_id: Annotated[strawberry.ID, argument("Whom to report.")],
        reason: Annotated[ReportReason, argument("What for.")],
    ) -> DoneResult:
        """By a member of that game, about another, who never learns of it. Sent again, it counts
        once.
        """
        report, address = info.context.services.safety.reporting.report, info.context.address
        return done_unless(
            await signed_in(
                info, ACCOUNT_CHANGES, lambda me: report(me, address, game_id, player_id, reason)
            )
        )

    @resolver
    async def acknowledge_conduct(
        self,
        info: Info,
        ids: Annotated[list[strawberry.ID], argument("Up to 100, from `myConduct`.")],
    ) -> DoneResult:
        """Sets `isSeen` on the viewer's sanctions, and on their reports that were dealt with."""
        acknowledge = info.context.services.safety.reporting.acknowledge
        stored = [each.removeprefix(SENT_PREFIX) for each in ids]
        return done_unless(
            await signed_in(
                info, ACCOUNT_CHANGES, lambda me: acknowledge(me, stored), even_if_banned=True
            )
        )


@strawberry.type
class ConductSubscriptions:
    @subscription
    async def conduct_updates(self, info: Info) -> AsyncGenerator[Conduct, None]:
        """`myConduct`, at once and then whenever it changes. A ban then closes the socket."""
        viewer = await info.context.viewer()
        if viewer is None:
            raise Refused(NOT_SIGNED_IN)
        return presented(info.context.services.safety.news.follow_conduct(viewer), Conduct.of)
