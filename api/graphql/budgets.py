"""Memory budgets for requests, answers and subscriptions: in total, and for each address."""

import math
import time
from typing import Self

import structlog

from api.graphql.errors import Rejected
from infra.monitoring import metrics
from infra.settings import Settings
from services.runtime.rate_limits import network_of

log = structlog.get_logger()

# So much is part of what a connection costs. A move never needs more, so no budget refuses it.
SMALL_BYTES = 16 * 1024
NO_ADDRESS = ""  # counts only in the total

OPEN_PART = 3 / 4  # of a total; the rest is kept for the addresses that hold little
LITTLE_PART = 1 / 8  # of what an address may hold
RETRY_SECONDS = 2
WARNING_SECONDS = 60


class Budget:
    """`shed` is its label in `tablee_shed_total`, and `code` refuses an address that is full."""

    def __init__(
        self, unit: str, most: int, per_address: int | None, shed: str, code: str = "RATE_LIMITED"
    ) -> None:
        self._unit = unit
        self._most = most
        self._per_address = per_address
        self._shed = shed
        self._code = code
        self._total = 0
        self._by_key: dict[str, int] = {}
        self._warned_at = -math.inf

    def key_of(self, address: str) -> str:
        return network_of(address) if address and self._per_address else NO_ADDRESS

    def address_has_room(self, key: str, amount: int) -> bool:
        return not (key and self._per_address) or self._held(key) + amount <= self._per_address

    def has_room(self, key: str, amount: int) -> bool:
        if not (key and self._per_address):
            return self._total + amount <= self._most
        is_little = self._held(key) + amount <= self._per_address * LITTLE_PART
        # One address alone can always take all that it may hold.
        most = self._most if is_little else max(self._most * OPEN_PART, self._per_address)
        return self._total + amount <= min(most, self._most) and self.address_has_room(key, amount)

    def check(self, key: str, amount: int) -> None:
        if self.has_room(key, amount):
            return
        if self.address_has_room(key, amount):
            metrics.SHED[self._shed].inc()
            code, message = "UNAVAILABLE", f"The server has no room for more {self._unit}."
        else:
            self._warn()
            code = self._code
            message = f"The limit is {self._per_address:,} {self._unit} for one address."
        raise Rejected.because(code, f"{message} Try again.", retryAfterSeconds=RETRY_SECONDS)

    def add(self, key: str, amount: int) -> None:
        """Checks nothing. A negative amount is given back."""
        self._total += amount
        if held := self._by_key.pop(key, 0) + amount:
            self._by_key[key] = held

    def _held(self, key: str) -> int:
        return self._by_key.get(key, 0)

    def _warn(self) -> None:
        if time.monotonic() - self._warned_at > WARNING_SECONDS:
            self._warned_at = time.monotonic()
            log.warning(
                "An address is at its limit. If it is a proxy's, set TABLEE_TRUSTED_PROXIES",
                limit=f"{self._per_address} {self._unit}",
            )


class Reservation:
    """One holder's part of a budget. It takes nothing while it is no larger than `free`."""

    __slots__ = ("_address", "_budget", "_free", "_key", "_taken", "size")

    def __init__(self, budget: Budget, address: str, free: int = SMALL_BYTES) -> None:
        self.size = 0
        self._budget = budget
        self._address = address
        self._free = free
        self._key = NO_ADDRESS
        self._taken = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.resize(0)

    def add(self, amount: int) -> None:
        self.resize(self.size + amount)

    def resize(self, size: int) -> None:
        """Raises Rejected, and stays as it was, if it cannot grow so far."""
        taken = size if size > self._free else 0
        if taken > self._taken:
            self._key = self._key or self._budget.key_of(self._address)
            self._budget.check(self._key, taken - self._taken)
        if taken != self._taken:
            self._budget.add(self._key, taken - self._taken)
        self.size, self._taken = size, taken


class Budgets:
    """Each is apart, so that uploads cannot take the room of answers or of subscriptions."""

    def __init__(self, settings: Settings) -> None:
        def if_limited(per_address: int) -> int | None:
            return per_address if settings.rate_limits == "on" else None

        def of_bytes(what: str, largest: int, shed: str, code: str = "RATE_LIMITED") -> Budget:
            most = max(settings.max_pending_bytes, largest)
            per_address = if_limited(max(settings.max_address_pending_bytes, largest))
            return Budget(f"bytes of {what}", most, per_address, shed, code)

        # Whatever the settings, the largest request or answer fits, with room for others beside it.
        self.requests = of_bytes("requests", 2 * settings.max_request_bytes, "mutation")
        # Not RATE_LIMITED, which would say that a mutation was not applied.
        self.answers = of_bytes(
            "answers", settings.max_answer_bytes * 3 // 2, "query", "UNAVAILABLE"
        )
        self.subscription_bytes = of_bytes("subscriptions", 0, "query")
        per_address = max(2 * settings.max_address_connections, settings.max_operations)
        most = max(4 * settings.max_connections, per_address)
        self.subscriptions = Budget("subscriptions", most, if_limited(per_address), "query")
