"""Gives each request and socket an id, which its answer and every line of its log carry."""

import re
import secrets
import time
from collections.abc import Awaitable, Callable
from typing import Any

import structlog

from infra.monitoring.logs import request_id

log = structlog.get_logger()

HEADER = "X-Request-Id"

_NAME = HEADER.lower().encode()
_ACCEPTABLE = re.compile(r"[0-9A-Fa-f-]{16,36}")  # as proxies make them; no token looks so

Application = Callable[[Any, Any, Any], Awaitable[None]]


def adopt(given: str) -> str:
    """That id or a new one, for this task and those that it starts."""
    chosen = given if _ACCEPTABLE.fullmatch(given) else secrets.token_hex(8)
    request_id.set(chosen)
    return chosen


def with_request_ids(application: Application) -> Application:
    async def identified(scope: Any, receive: Any, send: Any) -> None:
        given = next((value for name, value in scope["headers"] if name == _NAME), b"")
        chosen = adopt(given.decode("latin-1"))
        began = time.monotonic()

        async def send_with_id(message: dict[str, Any]) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], (_NAME, chosen.encode())]
                seconds = round(time.monotonic() - began, 4)
                # Not the address: a query string or a path may hold an invite code.
                log.debug(
                    "Answered", method=scope["method"], status=message["status"], seconds=seconds
                )
            await send(message)

        await application(scope, receive, send_with_id)

    return identified
