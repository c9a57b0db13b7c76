"""Holds a server to `channel_binding` and `require_auth`, of which the driver knows nothing."""

import asyncio
import struct
from enum import IntEnum
from typing import cast

from scramp import ScramClient, ScramException  # type: ignore[import-untyped]

MECHANISM = b"SCRAM-SHA-256-PLUS"
MAX_MESSAGE_BYTES = 65_536

_HEADER = struct.Struct("!cI")  # a message's type, and its length from there on
_ANY_USER = "user"  # Postgres has the name already, and ignores this one.
_AUTHENTICATION, _ERROR, _NOTICE = b"R", b"E", b"N"


class AuthenticationRequest(IntEnum):
    OK = 0
    PASSWORD = 3
    MD5 = 5
    GSS = 7
    GSS_CONTINUE = 8
    SSPI = 9
    SASL = 10
    SASL_CONTINUE = 11
    SASL_FINAL = 12


_METHODS = {
    AuthenticationRequest.PASSWORD: "password",
    AuthenticationRequest.MD5: "md5",
    AuthenticationRequest.GSS: "gss",
    AuthenticationRequest.SSPI: "sspi",
    AuthenticationRequest.SASL: "scram-sha-256",
}
_NEXT = {
    None: {AuthenticationRequest.OK, *_METHODS},
    AuthenticationRequest.PASSWORD: {AuthenticationRequest.OK},
    AuthenticationRequest.MD5: {AuthenticationRequest.OK},
    AuthenticationRequest.GSS: {AuthenticationRequest.GSS_CONTINUE, AuthenticationRequest.OK},
    AuthenticationRequest.SSPI: {AuthenticationRequest.GSS_CONTINUE, AuthenticationRequest.OK},
    AuthenticationRequest.GSS_CONTINUE: {
        AuthenticationRequest.GSS_CONTINUE,
        AuthenticationRequest.OK,
    },
    AuthenticationRequest.SASL: {AuthenticationRequest.SASL_CONTINUE},
    AuthenticationRequest.SASL_CONTINUE: {AuthenticationRequest.SASL_FINAL},
    AuthenticationRequest.SASL_FINAL: {AuthenticationRequest.OK},
}


class Authentication(asyncio.Protocol):
    """Stands before the driver's protocol until the server has let us in, then steps aside.

    The driver sees only requests that are allowed, so it never sends a password in a weaker way.
    """

    _transport: asyncio.Transport

    def __init__(self, driver: asyncio.Protocol, parameters: dict[str, str]) -> None:
        self._driver = driver
        self._parameters = parameters
        self.refusal: str | None = None
        self._received = b""
        self._last: AuthenticationRequest | None = None
        self._scram: ScramClient | None = None

    @property
    def has_succeeded(self) -> bool:
        return self._last is AuthenticationRequest.OK

    @property
    def _is_under_way(self) -> bool:
        return not self.has_succeeded and self.refusal is None

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._driver.connection_made(transport)

    def connection_lost(self, error: Exception | None) -> None:
        self._driver.connection_lost(error)

    def data_received(self, data: bytes) -> None:
        self._received += data
        try:
            while self._is_under_way and (message := self._next_message()):
                self._handle(message)
        except (ValueError, ScramException) as refusal:
            self.refusal = str(refusal)
            self._transport.abort()
            return
        if self.has_succeeded:
            self._transport.set_protocol(self._driver)
            self._driver.data_received(self._received)

    def _next_message(self) -> bytes | None:
        if len(self._received) < _HEADER.size:
            return None
        kind, length = _HEADER.unpack_from(self._received)
        if kind not in (_AUTHENTICATION, _ERROR, _NOTICE) or not 8 <= length <= MAX_MESSAGE_BYTES:
            raise ValueError("the server skipped authentication")
        if len(self._received) <= length:
            return None
        message, self._received = self._received[: 1 + length], self._received[1 + length :]
        return message

    def _handle(self, message: bytes) -> None:
        if message.startswith(_AUTHENTICATION):
            body = message[_HEADER.size :]
            request = AuthenticationRequest(int.from_bytes(body[:4]))
            if request not in _NEXT[self._last]:
                raise ValueError("the server cut authentication short")
            if self._last is None:
                self._begin(_METHODS.get(request, "none"), body[4:])
            self._last = request
            if self._scram and request is not AuthenticationRequest.OK:
                self._answer(self._scram, request, body[4:])
                return
        self._driver.data_received(message)

    def _begin(self, method: str, offered: bytes) -> None:
        if not _allows(self._parameters.get("require_auth"), method):
            raise ValueError(f"the server's method is {method}")
        if self._parameters.get("channel_binding") != "require":
            return
        tls = self._transport.get_extra_info("ssl_object")
        if tls is None or method != "scram-sha-256" or MECHANISM not in offered.split(b"\0"):
            raise ValueError(
                "the server does not offer SCRAM-SHA-256-PLUS."
                " If it cannot, use sslmode=verify-full with an sslrootcert instead"
            )
        if "password" not in self._parameters:
            raise ValueError("the password must be in the URL or in PGPASSWORD")
        # The proof then covers the certificate, and so is of no use to somebody in the middle.
        binding = ("tls-server-end-point", tls)
        self._scram = ScramClient(
            [MECHANISM.decode()], _ANY_USER, self._parameters["password"], binding
        )

    def _answer(self, scram: ScramClient, request: AuthenticationRequest, data: bytes) -> None:
        if request is AuthenticationRequest.SASL:
            first = scram.get_client_first().encode()
            self._send(MECHANISM + b"\0" + len(first).to_bytes(4) + first)
        elif request is AuthenticationRequest.SASL_CONTINUE:
            scram.set_server_first(data.decode())
            self._send(scram.get_client_final().encode())
        else:
            scram.set_server_final(data.decode())

    def _send(self, body: bytes) -> None:
        self._transport.write(_HEADER.pack(b"p", 4 + len(body)) + body)


def demands_of(parameters: dict[str, str]) -> list[str]:
    """The parameters that need an `Authentication`, as an error would name them."""
    demands = ["channel_binding=require"] if parameters.get("channel_binding") == "require" else []
    if "require_auth" in parameters:
        demands.append(f"require_auth={parameters['require_auth']}")
    return demands


def _allows(listed: str | None, method: str) -> bool:
    if listed is None:
        return True
    methods = listed.split(",")
    return f"!{method}" not in methods if listed.startswith("!") else method in methods
