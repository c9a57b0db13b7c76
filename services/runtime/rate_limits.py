"""Rate limits, for each player and each address."""

import hashlib
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from functools import lru_cache
from ipaddress import IPv6Address, ip_address, ip_network
from typing import NamedTuple

from domain.actors import PlayerId
from domain.refusals import Refusal, RefusalCode
from infra.redis.counters import Count, Counters
from infra.settings import Settings
from infra.settings.rates import Rate
from services.runtime.errors import Refused


class Caller(NamedTuple):
    player: PlayerId | None
    address: str


class RateLimit(NamedTuple):
    """What is counted, and which settings give its rates."""

    name: str
    per_player: Callable[[Settings], Rate] | None
    per_address: Callable[[Settings], Rate] | None
    other_way: str = ""  # advice besides waiting, for the refusal
    may_lag: bool = False  # counted in memory, so that nothing waits for Redis


NEW_GUESTS = RateLimit("new guests", None, lambda s: s.guests_per_address)
PASSWORDS = RateLimit("passwords", None, lambda s: s.passwords_per_address)
# Its player is the login tried.
WRONG_PASSWORDS = RateLimit("wrong passwords", lambda s: s.wrong_passwords_per_login, None)
WRONG_INVITE_CODES = RateLimit(
    "wrong invite codes", lambda s: s.wrong_codes_per_player, lambda s: s.wrong_codes_per_address
)
NEW_TABLES = RateLimit("new tables", lambda s: s.tables_per_player, lambda s: s.tables_per_address)
COMMANDS = RateLimit(
    "commands", lambda s: s.commands_per_player, lambda s: s.commands_per_address, may_lag=True
)
PHRASES = RateLimit("phrases", lambda s: s.phrases_per_player, None)
SHEETS = RateLimit("sheets", lambda s: s.sheets_per_player, lambda s: s.sheets_per_address)
ACCOUNT_CHANGES = RateLimit(
    "account changes", lambda s: s.changes_per_player, lambda s: s.changes_per_address
)
DOWNLOADS = RateLimit("downloads", lambda s: s.my_data_per_player, lambda s: s.my_data_per_address)
REVIEWS = RateLimit("reviews", lambda s: s.reviews_per_player, lambda s: s.reviews_per_address)
REPORTS = RateLimit("reports", lambda s: s.reports_per_player, lambda s: s.reports_per_address)
LOGS = RateLimit("logs", lambda s: s.logs_per_player, lambda s: s.logs_per_address)
QR_CODES = RateLimit("QR codes", None, lambda s: s.qr_codes_per_address)
PACK_BYTES = RateLimit(
    "bytes of packs from your address",
    None,
    lambda s: s.pack_bytes_per_address,
    "ask the operator to raise TABLEE_PACK_BYTES_PER_ADDRESS",
)
GUEST_PACK_BYTES = RateLimit(
    "bytes of packs from guests and new accounts at your address",
    None,
    lambda s: s.guest_pack_bytes_per_address,
    "use an account that is over a week old (TABLEE_GUEST_PACK_BYTES_PER_ADDRESS)",
)

BATCHES_PER_WINDOW = 50  # of a limit that may lag: each replica can miss that part of another's
REMEMBERED_ADDRESSES = 50_000

MAX_OPEN_TABLES = 20
MAX_UNFINISHED_GAMES = 60
MAX_UNFINISHED_WITH_RESIGNED = 500
MAX_SOCKETS_PER_PLAYER = 20
MAX_ANONYMOUS_SOCKETS_PER_ADDRESS = 500


class _Allowance(NamedTuple):
    counter: str
    rate: Rate


class RateLimiter:
    def __init__(self, counters: Counters, settings: Settings) -> None:
        self._counters = counters
        self._settings = settings
        self.is_on = settings.rate_limits == "on"

    async def spend(self, limit: RateLimit, caller: Caller, amount: int = 1) -> None:
        """A try that is refused costs nothing, so it keeps no window full for others."""
        allowances = self._allowances(limit, caller)
        for paid, allowance in enumerate(allowances, start=1):
            count = await self._add(limit, allowance, amount)
            if count.value > allowance.rate.count:
                for each in allowances[:paid]:
                    await self._add(limit, each, -amount)
                raise Refused(_refusal(limit, allowance.rate, count.seconds_left))

    async def refund(self, limit: RateLimit, caller: Caller, amount: int = 1) -> None:
        """For a guess that was right. Paying first keeps a burst of guesses within the limit."""
        for allowance in self._allowances(limit, caller):
            await self._add(limit, allowance, -amount)

    @asynccontextmanager
    async def spending(
        self, limit: RateLimit, caller: Caller, amount: int = 1
    ) -> AsyncIterator[None]:
        """Spends, unless the block is refused in its turn."""
        await self.spend(limit, caller, amount)
        try:
            yield
        except Refused:
            await self.refund(limit, caller, amount)
            raise

    async def _add(self, limit: RateLimit, allowance: _Allowance, amount: int) -> Count:
        counter, rate = allowance
        if limit.may_lag:
            batch = rate.count // BATCHES_PER_WINDOW or 1
            return self._counters.add_lazily(counter, amount, rate.seconds, batch)
        return await self._counters.add(counter, amount, rate.seconds)

    def _allowances(self, limit: RateLimit, caller: Caller) -> list[_Allowance]:
        if not self.is_on:
            return []
        allowances = []
        if limit.per_player and caller.player:
            counter = f"{limit.name}:{caller.player}"
            allowances.append(_Allowance(counter, limit.per_player(self._settings)))
        if limit.per_address:
            counter = f"{limit.name}:{network_of(caller.address)}"
            allowances.append(_Allowance(counter, limit.per_address(self._settings)))
        return allowances


def _refusal(limit: RateLimit, rate: Rate, wait: int) -> Refusal:
    otherwise = limit.other_way and f", or {limit.other_way}"
    message = (
        f"Too many {limit.name}: the limit is {rate.count:,} in {rate.seconds:,} seconds."
        f" Wait {wait} seconds{otherwise}."
    )
    return Refusal(RefusalCode.RATE_LIMITED, "RATE_LIMITED", message, wait)


@lru_cache(REMEMBERED_ADDRESSES)
def network_of(address: str) -> str:
    """A hash of the address. One IPv6 subscriber has a whole /64."""
    try:
        parsed = ip_address(address)
    except ValueError:
        return "unknown"
    if isinstance(parsed, IPv6Address):
        address = str(parsed.ipv4_mapped or ip_network((int(parsed), 64), strict=False))
    return hashlib.sha256(address.encode()).hexdigest()[:16]
