"""What the routes outside GraphQL share: load shedding, and a refusal as a status."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from litestar import Request, Response

from domain.refusals import RefusalCode
from services.runtime.errors import DATABASE_DOWN, Refused
from services.runtime.overload import LoadShedder

_STATUSES = {
    RefusalCode.NOT_SIGNED_IN: 401,
    RefusalCode.NOT_ALLOWED: 403,
    RefusalCode.NOT_FOUND: 404,
    RefusalCode.WRONG_PHASE: 409,
    RefusalCode.RATE_LIMITED: 429,
    RefusalCode.UNAVAILABLE: 503,
}


def address_of(request: Request[Any, Any, Any]) -> str:
    return request.client.host if request.client else ""


@contextmanager
def unless_busy(load: LoadShedder) -> Iterator[None]:
    """Counts as a large query, which is among the first things to be refused."""
    if refusal := load.begin_operation(is_query=True, is_bulky=True):
        raise Refused(refusal)
    try:
        yield
    finally:
        load.end_operation()


def answer_refused(_request: Request[Any, Any, Any], error: Exception) -> Response[Any]:
    """For `Refused` and `Unavailable`."""
    refusal = error.refusal if isinstance(error, Refused) else DATABASE_DOWN
    headers = {}
    if refusal.retry_after_seconds is not None:
        headers["Retry-After"] = str(refusal.retry_after_seconds)
    if refusal.code is RefusalCode.NOT_SIGNED_IN:
        headers["WWW-Authenticate"] = "Bearer"
    body = {"code": refusal.code, "reason": refusal.reason, "message": refusal.message}
    return Response(
        body if refusal.limit is None else {**body, "limit": refusal.limit},
        status_code=_STATUSES.get(refusal.code, 400),
        headers=headers,
    )
