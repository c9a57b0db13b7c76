"""The messages and close codes of `graphql-transport-ws`."""

from enum import IntEnum
from typing import Annotated, Any

from msgspec import Meta, Struct, json

from api.graphql.errors import Formatted
from api.graphql.operations import GraphQLRequest

SUBPROTOCOL = "graphql-transport-ws"
MAX_ID_CHARACTERS = 256  # an id is kept while its operation runs, and is in every answer

Id = Annotated[str, Meta(max_length=MAX_ID_CHARACTERS)]


class CloseCode(IntEnum):
    # The stock client reconnects after these three.
    TRY_AGAIN_LATER = 1013
    FORBIDDEN = 4403
    INIT_TIMEOUT = 4408
    # It gives up on these.
    BAD_REQUEST = 4400
    UNAUTHORIZED = 4401
    WRONG_SUBPROTOCOL = 4406
    ID_IN_USE = 4409
    SECOND_INIT = 4429
    INTERNAL_ERROR = 4500


class Init(Struct, tag="connection_init"):
    payload: dict[str, Any] | None = None


class Ping(Struct, tag="ping"):
    pass


class Pong(Struct, tag="pong"):
    pass


class Subscribe(Struct, tag="subscribe"):
    id: Id
    payload: GraphQLRequest


class Complete(Struct, tag="complete"):
    id: str


class _Identified(Struct):
    id: Id


def id_in(frame: bytes) -> str:
    """Builds nothing of the rest, however large."""
    return json.decode(frame, type=_Identified).id


Incoming = Init | Ping | Pong | Subscribe | Complete
_incoming: json.Decoder[Incoming] = json.Decoder(Incoming)
decode = _incoming.decode

ACK = b'{"type":"connection_ack"}'
PONG = b'{"type":"pong"}'
AFTER_RESULT = b"}"


def before_result(operation_id: str) -> bytes:
    """A `next` message is this, a result that many subscribers may share, and `AFTER_RESULT`."""
    return b'{"type":"next","id":%b,"payload":' % json.encode(operation_id)


def error(operation_id: str, errors: list[Formatted]) -> bytes:
    return json.encode({"type": "error", "id": operation_id, "payload": errors})


def complete(operation_id: str) -> bytes:
    return json.encode(Complete(operation_id))
