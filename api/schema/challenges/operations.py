"""Sending, answering and following challenges."""

from collections.abc import AsyncGenerator, Awaitable, Callable
from typing import Annotated

import strawberry

from api.context import Info
from api.schema.accounts.account import DoneResult, done_unless
from api.schema.challenges.types import Challenge, ChallengeInput, ChallengeResult, OnlineBot
from api.schema.common.descriptions import argument, resolver, subscription
from api.schema.common.guards import NOT_SIGNED_IN, signed_in
from api.schema.common.presented import presented
from api.schema.common.refusals import Refusal
from api.schema.game_types import GameKind
from domain import refusals
from domain.actors import PlayerId
from services.challenges import challenge
from services.runtime.errors import Refused
from services.runtime.rate_limits import ACCOUNT_CHANGES, NEW_TABLES

_CHALLENGE = argument("The challenge.")


async def _answer(
    info: Info, run: Callable[[PlayerId], Awaitable[challenge.Challenge | refusals.Refusal]]
) -> ChallengeResult:
    outcome = await signed_in(info, NEW_TABLES, run)
    return Refusal.of(outcome) if isinstance(outcome, refusals.Refusal) else Challenge.of(outcome)


@strawberry.type
class ChallengeQueries:
    @resolver
    async def my_challenges(self, info: Info) -> list[Challenge]:
        """Those that the viewer has sent or received in the last three minutes, newest first."""
        viewer, updates = await info.context.viewer(), info.context.services.challenges.updates
        return Challenge.all_of(await updates.of(viewer) if viewer else [])

    @resolver
    async def takes_challenges(self, info: Info) -> bool:
        """Whether those whom the viewer has played may challenge them. A bot takes challenges while
        it follows `challengeUpdates`.
        """
        viewer, commands = await info.context.viewer(), info.context.services.challenges.commands
        return viewer is not None and await commands.takes_challenges(viewer)

    @resolver
    async def bots_online(self, info: Info) -> list[OnlineBot]:
        """Up to 50 bots that anybody can challenge."""
        return OnlineBot.all_of(await info.context.services.challenges.updates.bots())


@strawberry.type
class ChallengeMutations:
    @resolver
    async def challenge(
        self, info: Info, input: Annotated[ChallengeInput, argument("The offer.")]
    ) -> ChallengeResult:
        """Offers a game, which lapses after two minutes. A person who has not accepted cannot be
        asked again for ten more.
        """
        send = info.context.services.challenges.commands.send
        return await _answer(
            info, lambda me: send(me, input.player_id, input.to_command(), input.command_id)
        )

    @resolver
    async def accept_challenge(
        self, info: Info, id: Annotated[strawberry.ID, _CHALLENGE]
    ) -> ChallengeResult:
        """Starts its game. Sent again, it changes nothing."""
        accept = info.context.services.challenges.commands.accept
        return await _answer(info, lambda me: accept(me, id))

    @resolver
    async def decline_challenge(
        self, info: Info, id: Annotated[strawberry.ID, _CHALLENGE]
    ) -> ChallengeResult:
        """Declines one that the viewer has received, or cancels one that they have sent."""
        decline = info.context.services.challenges.commands.decline
        return await _answer(info, lambda me: decline(me, id))

    @resolver
    async def set_takes_challenges(
        self, info: Info, takes: Annotated[bool, argument("False turns them off.")]
    ) -> DoneResult:
        """Says whether those whom the viewer has played may challenge them."""
        change = info.context.services.challenges.commands.set_takes_challenges
        return done_unless(
            await signed_in(info, ACCOUNT_CHANGES, lambda me: change(me, takes=takes))
        )


@strawberry.type
class ChallengeSubscriptions:
    @subscription
    async def challenge_updates(
        self,
        info: Info,
        kinds: Annotated[
            list[GameKind] | None, argument("For a bot: the games that it plays. Null is all.")
        ] = None,
    ) -> AsyncGenerator[list[Challenge], None]:
        """`myChallenges`, at once and then whenever it changes. Meanwhile, a bot is in
        `botsOnline`.
        """
        identity = await info.context.identity()
        if identity is None:
            raise Refused(NOT_SIGNED_IN)
        played = {kind.name for kind in (GameKind if kinds is None else kinds)}
        updates = info.context.services.challenges.updates
        challenges = updates.follow(identity.player, played if identity.is_bot else ())
        return presented(challenges, Challenge.all_of)

    @subscription
    async def bots_online_updates(self, info: Info) -> AsyncGenerator[list[OnlineBot], None]:
        """`botsOnline`, at once and then whenever it changes, at most once a second."""
        return presented(info.context.services.challenges.updates.follow_bots(), OnlineBot.all_of)
