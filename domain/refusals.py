"""Why a command changed nothing."""

from enum import StrEnum
from typing import Self

from msgspec import Struct

from domain.colors import Color


class RefusalCode(StrEnum):
    NOT_SIGNED_IN = "NOT_SIGNED_IN"
    NOT_FOUND = "NOT_FOUND"
    NOT_ALLOWED = "NOT_ALLOWED"
    INVALID_INPUT = "INVALID_INPUT"
    GAME_FULL = "GAME_FULL"
    COLOR_TAKEN = "COLOR_TAKEN"
    ALREADY_SEATED = "ALREADY_SEATED"
    TOO_FEW_PLAYERS = "TOO_FEW_PLAYERS"
    NOT_YOUR_TURN = "NOT_YOUR_TURN"
    WRONG_PHASE = "WRONG_PHASE"
    REVERSAL_FORBIDDEN = "REVERSAL_FORBIDDEN"
    UNREACHABLE = "UNREACHABLE"
    NO_UMBRELLA = "NO_UMBRELLA"
    ALREADY_ANSWERED = "ALREADY_ANSWERED"
    CARD_SETTLED = "CARD_SETTLED"
    VERSION_CONFLICT = "VERSION_CONFLICT"
    COMMAND_ID_REUSED = "COMMAND_ID_REUSED"
    RATE_LIMITED = "RATE_LIMITED"
    LIMIT_REACHED = "LIMIT_REACHED"
    LOGIN_TAKEN = "LOGIN_TAKEN"
    WRONG_CREDENTIALS = "WRONG_CREDENTIALS"
    UNAVAILABLE = "UNAVAILABLE"


class Refusal(Struct, frozen=True):
    """The code is the kind of refusal, and the reason is its exact cause, such as "GAME_PAUSED".

    Reasons have no central list. Write each as a literal: docs/refusals.md is made from them.
    The message says what to do instead, and never repeats a secret or a user's text.
    """

    code: RefusalCode
    reason: str
    message: str
    retry_after_seconds: int | None = None
    limit: int | None = None  # the number that a client needs to word the reason

    @classmethod
    def invalid(cls, reason: str, message: str, *, limit: int | None = None) -> Self:
        return cls(RefusalCode.INVALID_INPUT, reason, message, limit=limit)

    @classmethod
    def not_allowed(cls, reason: str, message: str) -> Self:
        return cls(RefusalCode.NOT_ALLOWED, reason, message)

    @classmethod
    def wrong_phase(cls, reason: str, message: str) -> Self:
        return cls(RefusalCode.WRONG_PHASE, reason, message)

    @classmethod
    def not_your_turn(cls, turn: Color) -> Self:
        return cls(
            RefusalCode.NOT_YOUR_TURN, "NOT_YOUR_TURN", f"It is {turn}'s turn. Wait for yours."
        )
