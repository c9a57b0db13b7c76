"""Opens one connection to one host, with all that its URL asks for."""

import asyncio
import socket
from collections.abc import Callable
from typing import Any, TypeAlias

import asyncpg
from asyncpg.protocol import Protocol as DriverProtocol

from infra.postgres import sockets, tls
from infra.postgres.authentication import Authentication, demands_of
from infra.postgres.url import DatabaseUrl, Host

RawConnection: TypeAlias = "asyncpg.Connection[asyncpg.Record]"
_Factory: TypeAlias = Callable[[], asyncio.Protocol]
_Opened: TypeAlias = tuple[asyncio.Transport, asyncio.Protocol]

_OF_THE_TRANSPORT = frozenset(
    {"hostaddr", "keepalives", "requirepeer", "sslsni", "sslcrldir", "sslkeylogfile"}
    | sockets.TCP_OPTIONS.keys()
)


async def connect_to(host: Host, url: DatabaseUrl, **options: Any) -> RawConnection:
    """The options are those of `asyncpg.connect`."""
    given = url.parameters
    options |= {"host": host.name, "port": host.port, "server_settings": url.server_settings}
    if given.get("sslrootcert") == "system":
        options["ssl"] = await asyncio.to_thread(tls.context_with_system_roots, given)
    demands = " and ".join(demands_of(given))
    loop = _InterceptingLoop(host, given)
    if demands or given.keys() & _OF_THE_TRANSPORT:
        options["loop"] = loop
    try:
        connection: RawConnection = await asyncpg.connect(url.for_the_driver, **options)
    except (asyncpg.PostgresError, OSError):
        if refusal := loop.authentication and loop.authentication.refusal:
            raise ConnectionError(f"{demands} is not met: {refusal}") from None
        raise
    if demands and not (loop.authentication and loop.authentication.has_succeeded):
        connection.terminate()
        raise ConnectionError(f"{demands} cannot be honoured with asyncpg {asyncpg.__version__}")
    return connection


class _InterceptingLoop:
    """The running loop, but for the calls that open a transport.

    The driver takes no socket, and has no hook before it logs in. It does take a loop.
    """

    def __init__(self, host: Host, parameters: dict[str, str]) -> None:
        self._loop = asyncio.get_running_loop()
        self._address = host.address
        self._parameters = parameters
        self.authentication: Authentication | None = None

    def __getattr__(self, name: str) -> Any:
        if name == "start_tls":  # Without it, the driver starts TLS through `create_connection`.
            raise AttributeError(name)
        return getattr(self._loop, name)

    async def create_connection(
        self, factory: _Factory, host: str | None = None, port: int | None = None, **options: Any
    ) -> _Opened:
        if context := options.get("ssl"):
            tls.complete(context, self._parameters)
            name = options.get("server_hostname", host)
            options["server_hostname"] = "" if self._parameters.get("sslsni") == "0" else name
        if host:
            options |= {"host": self._address or host, "port": port}
        protocol = factory()
        transport, _ = await self._loop.create_connection(self._guarded(protocol), **options)
        try:
            if host and not transport.is_closing():
                sockets.tune(transport.get_extra_info("socket"), self._parameters)
        except BaseException:
            transport.abort()
            raise
        return transport, protocol

    async def create_unix_connection(self, factory: _Factory, path: str) -> _Opened:
        unix = socket.socket(socket.AF_UNIX)
        try:
            unix.setblocking(False)
            await self._loop.sock_connect(unix, path)
            if "requirepeer" in self._parameters:
                sockets.require_peer(unix, self._parameters["requirepeer"])
        except BaseException:
            unix.close()
            raise
        protocol = factory()
        transport, _ = await self._loop.create_unix_connection(self._guarded(protocol), sock=unix)
        return transport, protocol

    def _guarded(self, protocol: asyncio.Protocol) -> _Factory:
        """The driver's other protocols only ask for TLS, or cancel a statement."""
        if isinstance(protocol, DriverProtocol) and demands_of(self._parameters):
            protocol = self.authentication = Authentication(protocol, self._parameters)
        return lambda: protocol
