"""GraphQL errors as clients get them: each with a code and a reason, never an exception's text."""

from collections.abc import Iterable
from typing import Any, Self

import structlog
from graphql import FieldNode, GraphQLError

from infra.errors import Unavailable
from infra.monitoring.logs import request_id
from services.runtime.errors import DATABASE_DOWN, Refused

log = structlog.get_logger()

Formatted = dict[str, Any]

STATUS_OF_CODE = {
    "REQUEST_TIMEOUT": 408,
    "REQUEST_TOO_LARGE": 413,
    "RATE_LIMITED": 429,
    "UNAVAILABLE": 503,
}


class Rejected(Exception):
    """The operation failed as a whole, and has no data."""

    def __init__(self, errors: list[Formatted]) -> None:
        super().__init__(errors)
        self.errors = errors

    @property
    def code(self) -> str:
        code: str = self.errors[0]["extensions"]["code"]
        return code

    @classmethod
    def because(cls, code: str, message: str, **details: int) -> Self:
        return cls([{"message": message, "extensions": {"code": code, "reason": code, **details}}])

    @classmethod
    def with_code(cls, code: str, errors: Iterable[GraphQLError]) -> Self:
        return cls([_formatted(error, code, error.message) for error in errors])


def present(error: GraphQLError) -> Formatted:
    """For an error that arose in execution."""
    match error.original_error:
        case Refused(refusal=refusal):
            formatted = _formatted(error, refusal.code, refusal.message, refusal.reason)
            if refusal.retry_after_seconds is not None:
                formatted["extensions"]["retryAfterSeconds"] = refusal.retry_after_seconds
            if refusal.limit is not None:
                formatted["extensions"]["limit"] = refusal.limit
            return formatted
        case Unavailable():
            return _formatted(
                error, DATABASE_DOWN.code, DATABASE_DOWN.message, DATABASE_DOWN.reason
            )
        case GraphQLError() | None if _blames_the_request(error):
            return _formatted(error, "INVALID_INPUT", error.message)
        case cause:
            log.error("A resolver failed", path=error.path, exc_info=cause or error)
            message = f"The server failed. Its log has the cause, under {request_id.get()}."
            return _formatted(error, "INTERNAL_ERROR", message)


def present_exception(exception: Exception) -> Formatted:
    return present(GraphQLError("", original_error=exception))


def is_outage(error: GraphQLError) -> bool:
    return isinstance(error.original_error, Unavailable)


def _blames_the_request(error: GraphQLError) -> bool:
    """An error in an argument or a variable points at it; an error in a result, at its field."""
    return bool(error.nodes) and not any(isinstance(node, FieldNode) for node in error.nodes or ())


def _formatted(error: GraphQLError, code: str, message: str, reason: str = "") -> Formatted:
    extensions = {"code": code, "reason": reason or code}
    return {**error.formatted, "message": message, "extensions": extensions}
