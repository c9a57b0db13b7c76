"""Counts every TCP connection from its start. At a limit, the longest idle is closed."""

import asyncio
import resource
from collections import OrderedDict

from api.graphql.budgets import NO_ADDRESS, Budget
from infra.settings import Settings

HTTP_CONNECTIONS = 20_000  # beside the WebSockets and event streams
OWN_FILES = 256  # kept for Postgres, Redis and the like


class Connections:
    def __init__(self, settings: Settings) -> None:
        most = settings.max_connections + HTTP_CONNECTIONS
        files, _ = resource.getrlimit(resource.RLIMIT_NOFILE)
        if files != resource.RLIM_INFINITY:
            most = min(most, max(files - OWN_FILES, files // 2))
        per_address = settings.max_address_connections if settings.rate_limits == "on" else None
        self.budget = Budget("connections", most, per_address, "connection")
        self._idle: OrderedDict[Permit, None] = OrderedDict()
        self._idle_by_key: dict[str, OrderedDict[Permit, None]] = {}

    def take(self, key: str) -> None:
        if not self.budget.has_room(key, 1):
            idle = self._idle_by_key.get(key) if key else None
            if not idle and self.budget.address_has_room(key, 1):
                idle = self._idle
            if idle:
                next(iter(idle)).revoke()
            else:
                self.budget.check(key, 1)
        self.budget.add(key, 1)

    def note_idle(self, permit: "Permit", key: str) -> None:
        if key not in self._idle_by_key:
            self._idle_by_key[key] = OrderedDict()
        self._idle[permit] = self._idle_by_key[key][permit] = None

    def note_busy(self, permit: "Permit", key: str) -> None:
        if permit in self._idle:
            del self._idle[permit], self._idle_by_key[key][permit]
            if not self._idle_by_key[key]:
                del self._idle_by_key[key]


class Permit:
    """One connection's place, which it keeps when it becomes a WebSocket.

    A connection is idle while it has no request under way, or no `connection_init` yet.
    """

    __slots__ = ("_connections", "_key", "_transport")

    def __init__(self, connections: Connections, transport: asyncio.Transport) -> None:
        self._connections = connections
        self._transport = transport
        self._key: str | None = None

    def assign(self, address: str = NO_ADDRESS) -> None:
        """Counts it as busy, against that address. Raises Rejected if there is no room."""
        key = self._connections.budget.key_of(address)
        self.release()
        self._connections.take(key)
        self._key = key

    def mark_idle(self) -> None:
        if self._key is not None:
            self._connections.note_idle(self, self._key)

    def mark_busy(self) -> None:
        if self._key is not None:
            self._connections.note_busy(self, self._key)

    def release(self) -> None:
        if self._key is not None:
            self.mark_busy()
            self._connections.budget.add(self._key, -1)
            self._key = None

    def revoke(self) -> None:
        self.release()
        self._transport.abort()
