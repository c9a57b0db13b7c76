"""What a moderator may do. The services check the role."""

from collections.abc import Awaitable, Callable
from typing import Annotated

import strawberry

from api.context import Info
from api.schema.accounts.account import DoneResult, done_unless
from api.schema.common.descriptions import argument, resolver
from api.schema.common.guards import signed_in
from domain.refusals import Refusal
from infra.stores.sanctions import SanctionKind
from services.runtime.rate_limits import ACCOUNT_CHANGES
from services.safety.authority import Order

_PLAYER = argument("A person or a third party's bot. Not a moderator.")
_GAME = argument("A public game, or a reported one, in which the viewer had no part.")
_REASON = argument("For the record, in up to 300 characters.")
_TOLD_REASON = argument("For the player and the record, in up to 300 characters.")
_HOURS = argument("From 1 to 8,760.")


async def _act(
    info: Info, reason: str | None, run: Callable[[Order], Awaitable[Refusal | None]]
) -> DoneResult:
    return done_unless(await signed_in(info, ACCOUNT_CHANGES, lambda me: run(Order.of(me, reason))))


async def _impose(
    info: Info, kind: SanctionKind, player: str, reason: str, hours: int | None = None
) -> DoneResult:
    impose = info.context.services.safety.sanctions.impose
    return await _act(info, reason, lambda order: impose(order, kind, player, hours))


async def _lift(info: Info, kind: SanctionKind, player: str, reason: str | None) -> DoneResult:
    lift = info.context.services.safety.sanctions.lift
    return await _act(info, reason, lambda order: lift(order, kind, player))


@strawberry.type
class ModeratorMutations:
    @resolver
    async def dismiss_report(
        self,
        info: Info,
        report_id: Annotated[strawberry.ID, argument("The report.")],
        reason: Annotated[str, _REASON],
    ) -> DoneResult:
        """By a moderator. Closes a report without a sanction."""
        dismiss = info.context.services.safety.sanctions.dismiss
        return await _act(info, reason, lambda order: dismiss(order, report_id))

    @resolver
    async def warn(
        self,
        info: Info,
        player_id: Annotated[strawberry.ID, _PLAYER],
        reason: Annotated[str, _TOLD_REASON],
    ) -> DoneResult:
        """By a moderator. Like any sanction, it closes the open reports about the player."""
        return await _impose(info, SanctionKind.WARNING, player_id, reason)

    @resolver
    async def mute(
        self,
        info: Info,
        player_id: Annotated[strawberry.ID, _PLAYER],
        reason: Annotated[str, _TOLD_REASON],
        hours: Annotated[int | None, _HOURS] = None,
    ) -> DoneResult:
        """By a moderator. Stops the phrases of a player and their bots. Without `hours`, until it
        is lifted.
        """
        return await _impose(info, SanctionKind.MUTE, player_id, reason, hours)

    @resolver
    async def unmute(
        self,
        info: Info,
        player_id: Annotated[strawberry.ID, _PLAYER],
        reason: Annotated[str | None, _REASON] = None,
    ) -> DoneResult:
        """By a moderator. Lifts a mute, if there is one."""
        return await _lift(info, SanctionKind.MUTE, player_id, reason)

    @resolver
    async def ban(
        self,
        info: Info,
        player_id: Annotated[strawberry.ID, _PLAYER],
        reason: Annotated[str, _TOLD_REASON],
        hours: Annotated[int | None, _HOURS] = None,
    ) -> DoneResult:
        """By a moderator. Takes a player and their bots out of their games, and keeps them out.
        Without `hours`, until it is lifted. It replaces a ban that is in force.
        """
        return await _impose(info, SanctionKind.BAN, player_id, reason, hours)

    @resolver
    async def unban(
        self,
        info: Info,
        player_id: Annotated[strawberry.ID, _PLAYER],
        reason: Annotated[str | None, _REASON] = None,
    ) -> DoneResult:
        """By a moderator. Lifts a ban, if there is one."""
        return await _lift(info, SanctionKind.BAN, player_id, reason)

    @resolver
    async def abort_game(
        self, info: Info, game_id: Annotated[strawberry.ID, _GAME], reason: Annotated[str, _REASON]
    ) -> DoneResult:
        """By a moderator. Ends a game without ranks."""
        abort = info.context.services.safety.games.abort
        return await _act(info, reason, lambda order: abort(order, game_id))

    @resolver
    async def void_ratings(
        self, info: Info, game_id: Annotated[strawberry.ID, _GAME], reason: Annotated[str, _REASON]
    ) -> DoneResult:
        """By a moderator. Takes back what a finished game did to its players' ratings, for good."""
        void = info.context.services.safety.games.void_ratings
        return await _act(info, reason, lambda order: void(order, game_id))
