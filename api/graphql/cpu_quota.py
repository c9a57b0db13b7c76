"""A quota of processor time for each caller. One who has used theirs waits, and nobody else does.

A long operation delays everybody's moves, so each caller has two token buckets: one for all their
time, and a far smaller one for what an operation takes beyond `BRIEF_SECONDS`. With the second
empty, light operations still run. A third, `_burst`, spaces out the spending of saved-up time.
"""

import asyncio
import math
import time
from collections.abc import Callable, Coroutine
from typing import Any, TypeVar

from cachetools import LRUCache

from api.graphql.errors import Rejected
from api.graphql.metering import Meter, processor_clock
from infra.settings import Settings
from services.runtime.rate_limits import network_of

T = TypeVar("T")

LIGHT_COST = 1_000
BRIEF_SECONDS = 0.02
LONG_PART = 1 / 20  # of a quota, for long operations
SAVED_SECONDS = 20  # for how long an unused quota adds up
LONG_SAVED_SECONDS = 100
BURST_RATE = 0.25  # of a core, while spending savings
SHARES_PER_ADDRESS = 5
AT_ONCE = 2  # light operations, such as a move and the update that it brings
# Ordinary operations. In a queue, a busy loop would start only a few a second.
ANONYMOUS_AT_ONCE = 20
PATIENCE_SECONDS = 2
MAX_WAITING = 100
POLL_SECONDS = 0.005
REMEMBERED_CALLERS = 50_000


class TokenBucket:
    """Seconds that come back at a steady rate. Work is paid for afterwards, even into debt."""

    __slots__ = ("_rate", "_seconds_to_fill", "empty_at")

    def __init__(self, rate: float, most: float) -> None:
        self._rate = rate
        self._seconds_to_fill = most / rate
        self.empty_at = -math.inf  # in debt while this is in the future

    def spend(self, seconds: float, now: float) -> None:
        when_full = now - self._seconds_to_fill
        if self.empty_at < when_full:
            self.empty_at = when_full
        self.empty_at += seconds / self._rate


class _Buckets:
    __slots__ = ("all_time", "long_time")

    def __init__(self, rate: float) -> None:
        self.all_time = TokenBucket(rate, rate * SAVED_SECONDS)
        self.long_time = TokenBucket(rate * LONG_PART, rate * LONG_PART * LONG_SAVED_SECONDS)


class CpuQuota:
    """A caller's right to run operations. This one has no bounds."""

    __slots__ = ()

    @property
    def must_wait(self) -> bool:
        """Even for the lightest work."""
        return False

    async def wait_for_turn(
        self, cost: int, before_waiting: Callable[[], None] = lambda: None
    ) -> None:
        """Waits until work of that cost may start."""

    async def wait_or_refuse(self, cost: int) -> None:
        """The same, for a caller who is waiting for an answer."""

    async def run(self, cost: int, work: Coroutine[Any, Any, T]) -> T:
        return await work

    def call(self, work: Callable[..., T], *arguments: object) -> T:
        """Like `run`, for work that never waits."""
        return work(*arguments)

    def charge(self, seconds: float) -> None:
        """For work that has been timed."""

    def charge_transport(self, seconds: float) -> None:
        """For receiving or sending a message. Anonymous callers have one for each person."""


UNBOUNDED = CpuQuota()


class BoundedCpuQuota(CpuQuota):
    __slots__ = (
        "_address",
        "_burst",
        "_free_cost",
        "_own",
        "_people",
        "_queues",
        "_running",
        "_waiting",
    )

    def __init__(self, own: _Buckets, address: _Buckets, max_cost: int, people: int) -> None:
        self._own = own
        self._address = address
        self._people = people
        self._burst = TokenBucket(BURST_RATE, BRIEF_SECONDS / 2)
        self._free_cost = max_cost  # bounds concurrent work, whose time is not known yet
        self._running = 0
        self._queues: dict[bool, asyncio.Lock] = {}  # by weight, once anything has had to wait
        self._waiting = 0

    @property
    def must_wait(self) -> bool:
        return self._wait(0) > 0 or self._is_queueing(is_heavy=False)

    async def wait_for_turn(
        self, cost: int, before_waiting: Callable[[], None] = lambda: None
    ) -> None:
        is_heavy = cost > LIGHT_COST
        if (self._people > 1 or not self._is_queueing(is_heavy)) and self._may_start_at_once(cost):
            return
        if self._is_queueing(is_heavy) or self._wait(cost) > 0:
            before_waiting()
        async with self._queues.setdefault(is_heavy, asyncio.Lock()):
            if is_heavy or (cost and self._running):
                await asyncio.sleep(0)  # lets other callers run between two of this one's
            while (seconds := self._wait(cost)) > 0:
                before_waiting()
                await asyncio.sleep(max(seconds, POLL_SECONDS))

    async def wait_or_refuse(self, cost: int) -> None:
        if self._may_start_at_once(cost):
            return
        if self._waiting >= MAX_WAITING and self._wait(cost) > PATIENCE_SECONDS:
            raise self._refusal(cost)
        self._waiting += 1
        try:
            # It waits even if it will be refused, as that slows a client that retries at once.
            async with asyncio.timeout(PATIENCE_SECONDS):
                await self.wait_for_turn(cost)
        except TimeoutError:
            raise self._refusal(cost) from None
        finally:
            self._waiting -= 1

    async def run(self, cost: int, work: Coroutine[Any, Any, T]) -> T:
        self._free_cost -= cost
        self._running += 1
        meter = Meter()
        try:
            return await meter.time(work)
        finally:
            self._free_cost += cost
            self._running -= 1
            self.charge(meter.seconds)

    def call(self, work: Callable[..., T], *arguments: object) -> T:
        began = processor_clock.mark()
        try:
            return work(*arguments)
        finally:
            self.charge(processor_clock.since(began))

    def charge(self, seconds: float) -> None:
        if seconds < BRIEF_SECONDS:
            self.charge_transport(seconds)
            return
        now = time.monotonic()
        self._burst.spend(BRIEF_SECONDS, now)
        for buckets in (self._own, self._address):
            buckets.all_time.spend(seconds, now)
            buckets.long_time.spend(seconds - BRIEF_SECONDS, now)

    def charge_transport(self, seconds: float) -> None:
        now = time.monotonic()
        self._burst.spend(seconds / self._people, now)
        self._own.all_time.spend(seconds, now)
        self._address.all_time.spend(seconds, now)

    def _is_queueing(self, is_heavy: bool) -> bool:
        return is_heavy in self._queues and self._queues[is_heavy].locked()

    def _may_start_at_once(self, cost: int) -> bool:
        is_free = self._running < AT_ONCE
        if self._people > 1:
            is_free = not cost or self._running < ANONYMOUS_AT_ONCE
        return is_free and cost <= LIGHT_COST * self._people and self._wait(cost) <= 0

    def _wait(self, cost: int) -> float:
        own, address, now = self._own, self._address, time.monotonic()
        until = max(self._burst.empty_at, own.all_time.empty_at, address.all_time.empty_at)
        if cost > LIGHT_COST:
            has_room_at = now + (POLL_SECONDS if cost > self._free_cost else 0)
            until = max(until, own.long_time.empty_at, address.long_time.empty_at, has_room_at)
        return until - now

    def _refusal(self, cost: int) -> Rejected:
        seconds = max(1, math.ceil(self._wait(cost)))
        message = f"You have used your share of the server. Wait {seconds} s, or ask for less."
        return Rejected.because("RATE_LIMITED", message, retryAfterSeconds=seconds)


class CpuQuotas:
    def __init__(self, settings: Settings) -> None:
        self._is_on = settings.rate_limits == "on"
        self._rate = settings.share_percent / 100
        self._max_cost = settings.max_cost
        self._quotas: LRUCache[int, CpuQuota] = LRUCache(REMEMBERED_CALLERS)
        self._addresses: LRUCache[str, _Buckets] = LRUCache(REMEMBERED_CALLERS)

    def quota_of(self, authorization: str, address: str) -> CpuQuota:
        """The token is not looked up: made-up ones all draw on their address's buckets."""
        if not self._is_on:
            return UNBOUNDED
        key = hash((authorization, address))
        if (quota := self._quotas.get(key)) is None:
            for_many = self._rate * SHARES_PER_ADDRESS
            of_address = self._addresses.setdefault(network_of(address), _Buckets(for_many))
            # A class that has not signed in yet is one caller, and all start at once.
            own = _Buckets(self._rate if authorization else for_many / 2)
            people = 1 if authorization else SHARES_PER_ADDRESS
            quota = self._quotas[key] = BoundedCpuQuota(own, of_address, self._max_cost, people)
        return quota
