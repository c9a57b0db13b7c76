"""Why a command changed nothing."""

from typing import Annotated, Any, Self

import strawberry

from api.schema.common.descriptions import described
from domain import refusals

# The games add their values to this enum, so it is built after them.
RefusalCode: Any = Annotated["RefusalCode", strawberry.lazy("api.schema.game_types")]
SHARED_REFUSALS = {
    "NOT_SIGNED_IN": "The token is missing, unknown or expired.",
    "NOT_FOUND": "There is no such game, or it is private and closed to the viewer.",
    "NOT_ALLOWED": "The viewer lacks the seat or the role for this command.",
    "INVALID_INPUT": "A value is out of range, or contradicts another.",
    "GAME_FULL": "Every seat is taken.",
    "COLOR_TAKEN": "That seat is taken.",
    "ALREADY_SEATED": "The viewer has a seat at this table.",
    "TOO_FEW_PLAYERS": "Fewer than two seats are taken.",
    "NOT_YOUR_TURN": "The game is waiting for another seat.",
    "WRONG_PHASE": "The game is not at the point where this command applies.",
    "UNREACHABLE": "No legal path leads there.",
    "VERSION_CONFLICT": "The game is not at `expectedVersion`.",
    "COMMAND_ID_REUSED": "The `commandId` belongs to a different command.",
    "RATE_LIMITED": "Too many requests. Wait, then send it again.",
    "LIMIT_REACHED": "The viewer has as many of these as one may. Give one up.",
    "LOGIN_TAKEN": "Another player has that login.",
    "WRONG_CREDENTIALS": "The login, or its password or recovery code, is wrong.",
    "UNAVAILABLE": ("The outcome is unknown: send the command again with the same commandId."),
}


@strawberry.type(
    description="Why a command changed nothing. With UNAVAILABLE alone, the outcome is unknown."
)
class Refusal:
    code: RefusalCode = described("For programs: the kind of refusal.")
    reason: str = described(
        "For programs: the exact cause, such as `GAME_PAUSED`. docs/refusals.md lists them."
        " More may be added, so fall back on `code`."
    )
    message: str = described("For people, in English: what to do instead. Its words may change.")
    retry_after_seconds: int | None = described("For RATE_LIMITED: how long to wait.")
    limit: int | None = described("The number in the reason, if any, such as the longest nickname.")

    @classmethod
    def of(cls, refusal: refusals.Refusal) -> Self:
        return cls(
            code=refusal.code,
            reason=refusal.reason,
            message=refusal.message,
            retry_after_seconds=refusal.retry_after_seconds,
            limit=refusal.limit,
        )
