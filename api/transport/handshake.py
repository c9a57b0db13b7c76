"""The HTTP request that opens a WebSocket, and the little that is kept of it."""

from collections.abc import Sequence
from http import HTTPStatus
from logging import Logger
from typing import NamedTuple

from websockets.http11 import Request
from websockets.server import ServerProtocol
from websockets.typing import Subprotocol

from api.transport.messages import SUBPROTOCOL
from api.transport.request_ids import HEADER

KEPT_CHARACTERS = 256  # of a header: far more than a token or an id has


class Handshake(NamedTuple):
    authorization: str
    request_id: str
    speaks_graphql: bool


def answer_handshake(received: bytes, path: str, logger: Logger) -> tuple[bytes, Handshake | None]:
    """The response, and the handshake unless it is refused."""
    protocol = ServerProtocol(select_subprotocol=_ours_if_offered, logger=logger)
    protocol.receive_data(received)
    request = next(iter(protocol.events_received()), None)
    if not isinstance(request, Request):
        unreadable = protocol.reject(HTTPStatus.BAD_REQUEST, "That is no WebSocket handshake.\n")
        return b"".join(protocol.data_to_send()) or unreadable.serialize(), None
    if request.path.partition("?")[0].rstrip("/") != path:
        return protocol.reject(HTTPStatus.NOT_FOUND, f"Connect to {path}.\n").serialize(), None
    response = protocol.accept(request)
    if response.status_code != HTTPStatus.SWITCHING_PROTOCOLS:
        return response.serialize(), None
    authorization, request_id = (
        ", ".join(request.headers.get_all(name))[:KEPT_CHARACTERS]
        for name in ("Authorization", HEADER)
    )
    speaks_graphql = "Sec-WebSocket-Protocol" in response.headers
    return response.serialize(), Handshake(authorization, request_id, speaks_graphql)


def _ours_if_offered(_: ServerProtocol, offered: Sequence[Subprotocol]) -> Subprotocol | None:
    """Without it the socket opens all the same, as only a close code can tell a browser why not."""
    return Subprotocol(SUBPROTOCOL) if SUBPROTOCOL in offered else None
