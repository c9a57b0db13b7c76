"""Why a command changed nothing."""

from typing import Self

import strawberry

from api.schema.common.descriptions import described, publish_enum
from domain import refusals
from domain.refusals import RefusalCode

publish_enum(
    RefusalCode,
    "The kind of a refusal.",
    {
        RefusalCode.NOT_SIGNED_IN: "The token is missing, unknown or expired.",
        RefusalCode.NOT_FOUND: "There is no such game, or it is private and closed to the viewer.",
        RefusalCode.NOT_ALLOWED: "The viewer lacks the seat or the role for this command.",
        RefusalCode.INVALID_INPUT: "A value is out of range, or contradicts another.",
        RefusalCode.GAME_FULL: "Every seat is taken.",
        RefusalCode.COLOR_TAKEN: "That seat is taken.",
        RefusalCode.ALREADY_SEATED: "The viewer has a seat at this table.",
        RefusalCode.TOO_FEW_PLAYERS: "Fewer than two seats are taken.",
        RefusalCode.NOT_YOUR_TURN: "The game is waiting for another seat.",
        RefusalCode.WRONG_PHASE: "The game is not at the point where this command applies.",
        RefusalCode.REVERSAL_FORBIDDEN: "Labyrinth: the spare has just come out at that arrow.",
        RefusalCode.UNREACHABLE: "No legal path leads there.",
        RefusalCode.NO_UMBRELLA: "Mayage: the seat has no umbrella to spend.",
        RefusalCode.ALREADY_ANSWERED: "Mayage: the seat has had its try at this card.",
        RefusalCode.CARD_SETTLED: "Mayage: that card is no longer in play.",
        RefusalCode.VERSION_CONFLICT: "The game is not at `expectedVersion`.",
        RefusalCode.COMMAND_ID_REUSED: "The `commandId` belongs to a different command.",
        RefusalCode.RATE_LIMITED: "Too many requests. Wait, then send it again.",
        RefusalCode.LIMIT_REACHED: "The viewer has as many of these as one may. Give one up.",
        RefusalCode.LOGIN_TAKEN: "Another player has that login.",
        RefusalCode.WRONG_CREDENTIALS: "The login, or its password or recovery code, is wrong.",
        RefusalCode.UNAVAILABLE: (
            "The outcome is unknown: send the command again with the same commandId."
        ),
    },
)


@strawberry.type(
    description="Why a command changed nothing. With UNAVAILABLE alone, the outcome is unknown."
)
class Refusal:
    code: RefusalCode = described("For programs.")
    message: str = described("For people, in English: what to do instead. Its words may change.")
    retry_after_seconds: int | None = described("For RATE_LIMITED: how long to wait.")

    @classmethod
    def of(cls, refusal: refusals.Refusal) -> Self:
        return cls(
            code=refusal.code,
            message=refusal.message,
            retry_after_seconds=refusal.retry_after_seconds,
        )
