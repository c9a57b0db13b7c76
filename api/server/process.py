"""One serving process."""

import asyncio
import gc
import signal
import socket
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any

import uvicorn
import uvloop

from api.context import Context
from api.graphql.engine import Engine
from api.routes.app import GRAPHQL, create_app
from api.schema import schema
from api.schema.private_site import PrivateSiteGuard
from api.schema.scopes import ScopeGuard
from api.transport.addresses import Addresses
from api.transport.connections import Connections
from api.transport.framing import refusing_frames
from api.transport.graphql_ws import socket_handler
from api.transport.http_protocol import HttpProtocol, ProcessState
from api.transport.request_ids import with_request_ids
from api.transport.write_batcher import WriteBatcher
from api.transport.ws_protocol import Socket
from infra.open_files import raise_open_files_limit
from infra.settings import Settings
from services import wiring
from services.wiring import Services

STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)
GRACE_SECONDS = 5
# More objects than a busy turn of the loop holds, so that few are scanned alive. Collections are
# then rare, so the older generations follow sooner than by default.
GC_THRESHOLDS = (100_000, 3, 3)


def serve(settings: Settings, listener: socket.socket, on_ready: Callable[[], None]) -> None:
    """Returns after a stop signal, once the commands in flight are done."""
    raise_open_files_limit()
    uvloop.run(_serve(settings, listener, on_ready))


async def _serve(settings: Settings, listener: socket.socket, on_ready: Callable[[], None]) -> None:
    async with wiring.replica(settings) as services:
        await _Server(services, settings, on_ready).serve([listener])


def configure(services: Services, settings: Settings) -> uvicorn.Config:
    load = services.runtime.load
    guard = PrivateSiteGuard(schema) if services.site.is_private else ScopeGuard(schema)
    engine = Engine(schema, lambda: Context(services), settings, load, guard)
    handler = socket_handler(engine, services, settings)
    sockets: Any = partial(Socket, GRAPHQL, handler, settings, WriteBatcher(), engine.budgets)
    addresses = Addresses(settings.trusted_proxies.networks)
    shared = ProcessState(
        GRAPHQL.encode(), settings, engine.limits, engine.budgets, Connections(settings), addresses
    )
    return uvicorn.Config(
        with_request_ids(refusing_frames(create_app(engine, services, settings))),
        lifespan="off",
        log_config=None,
        access_log=False,
        server_header=False,
        proxy_headers=bool(settings.trusted_proxies.networks),
        forwarded_allow_ips=settings.trusted_proxies.networks,
        http=partial(HttpProtocol, shared),  # type: ignore[arg-type]
        ws=sockets,
        timeout_graceful_shutdown=GRACE_SECONDS,
    )


class _Server(uvicorn.Server):
    def __init__(
        self, services: Services, settings: Settings, on_ready: Callable[[], None]
    ) -> None:
        super().__init__(configure(services, settings))
        self._drain_seconds = settings.drain_seconds
        self._services = services
        self._on_ready = on_ready

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        gc.freeze()  # all that exists now lives as long as the process, and need not be scanned
        gc.set_threshold(*GC_THRESHOLDS)
        self._on_ready()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        """Uvicorn's own closes every WebSocket at once, with the answers that are due on it."""
        self._services.runtime.health.is_stopping = True
        await asyncio.sleep(self._drain_seconds)  # for the balancer to notice
        with suppress(TimeoutError):
            async with asyncio.timeout(GRACE_SECONDS):
                await self._services.runtime.load.settle()
        await super().shutdown(sockets)

    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        """Uvicorn's own raises the signal again, before our services have stopped."""
        for number in STOP_SIGNALS:
            if signal.getsignal(number) is not signal.SIG_IGN:
                asyncio.get_running_loop().add_signal_handler(number, self._stop)
        yield

    def _stop(self) -> None:
        self.should_exit = True
