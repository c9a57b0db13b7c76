"""The checks before every mutation: sign-in, and a rate limit."""

from collections.abc import Awaitable, Callable
from typing import TypeVar

from api.context import Context, Info
from domain.actors import PlayerId
from domain.refusals import Refusal, RefusalCode
from infra.errors import Unavailable
from infra.stores.players import PlayerIsGone
from services.runtime.errors import SIGNED_OUT, Refused
from services.runtime.rate_limits import COMMANDS, Caller, RateLimit
from services.streams.committer import OUTCOME_UNKNOWN

T = TypeVar("T")

NOT_SIGNED_IN = Refusal(
    RefusalCode.NOT_SIGNED_IN,
    "NOT_SIGNED_IN",
    "Sign in first, and send the token as `Authorization: Bearer <token>`.",
)


async def signed_in(
    info: Info,
    limit: RateLimit,
    run: Callable[[PlayerId], Awaitable[T]],
    *,
    even_if_banned: bool = False,
) -> T | Refusal:
    return await refusing(_guarded(info.context, limit, run, even_if_banned))


async def _guarded(
    context: Context,
    limit: RateLimit,
    run: Callable[[PlayerId], Awaitable[T]],
    even_if_banned: bool,
) -> T | Refusal:
    # Game commands do not wait for Postgres here: none of them can extend access to an account.
    is_command, services = limit is COMMANDS, context.services
    if even_if_banned:
        identity = await context.identity_even_if_banned()
    else:
        identity = await (context.recent_identity() if is_command else context.identity())
    if identity is None:
        return NOT_SIGNED_IN
    # The token may have been revoked since the socket opened, or earlier in this request.
    holder_of = services.accounts.sessions.holder_of
    if not (is_command or await holder_of(identity.token_hash, even_if_banned=even_if_banned)):
        return SIGNED_OUT
    await services.runtime.limiter.spend(limit, Caller(identity.player, context.address))
    if services.safety.addresses.is_on:
        await services.safety.addresses.note(identity.player, context.address)
    return await run(identity.player)


async def refusing(work: Awaitable[T]) -> T | Refusal:
    """In a mutation, a limit or an outage is a refusal like any other."""
    try:
        return await work
    except Refused as refused:
        return refused.refusal
    except PlayerIsGone:
        return SIGNED_OUT
    except Unavailable:
        return OUTCOME_UNKNOWN
