"""Keeps other sites from framing an answer that is no page, such as an error or a file."""

from typing import Any

from api.transport.request_ids import Application

NO_FRAMES = (b"x-frame-options", b"DENY")


def refusing_frames(application: Application) -> Application:
    """A page has a policy of its own, which says whether it may be framed."""

    async def guarded(scope: Any, receive: Any, send: Any) -> None:
        async def send_unframed(message: dict[str, Any]) -> None:
            if message["type"] == "http.response.start":
                headers = list(message["headers"])
                has_policy = any(name == b"content-security-policy" for name, _ in headers)
                message["headers"] = headers if has_policy else [*headers, NO_FRAMES]
            await send(message)

        # A frame always asks for HTML. Moves and scripts are spared the header.
        accepted = next((value for name, value in scope["headers"] if name == b"accept"), b"")
        await application(scope, receive, send_unframed if b"text/html" in accepted else send)

    return guarded
