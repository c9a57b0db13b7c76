"""Holds back new guests who come from the address of a fresh ban. Off, it stores nothing."""

import hmac
from datetime import timedelta

from cachetools import TTLCache

from infra.redis.client import RedisClient
from infra.redis.commands import RedisCommand
from services.runtime.rate_limits import network_of

ADDRESSES_KEPT = 3  # of each player
ADDRESS_SECONDS = 24 * 60 * 60
NOTED_SECONDS = 600  # for which a player's address is not written again
MAX_NOTED = 20_000


class BannedAddresses:
    """Redis has keyed hashes, which all expire. While it is away, nobody is held back."""

    def __init__(self, redis: RedisClient, installation_key: bytes, hold_seconds: int) -> None:
        self._redis = redis
        self._key = installation_key
        self._hold_seconds = hold_seconds
        self._noted: TTLCache[str, str] = TTLCache(MAX_NOTED, NOTED_SECONDS)
        self.is_on = hold_seconds > 0

    async def note(self, player: str, address: str) -> None:
        if not self.is_on or self._noted.get(player) == (digest := self._digest(address)):
            return
        self._noted[player] = digest
        await self._redis.run(_push(_seen_at(player), digest, ADDRESS_SECONDS))

    async def note_new_guest(self, guest: str, address: str) -> None:
        if not self.is_on:
            return
        await self.note(guest, address)
        digest = self._digest(address)
        if seconds := await self._seconds_barred(digest):
            await self._redis.run(_push(_held_for(guest), digest, seconds))

    async def bar(self, player: str, ban_seconds: int | None) -> None:
        seconds = min(self._hold_seconds, ban_seconds or self._hold_seconds)
        for digest in await self._digests(_seen_at(player)):
            if seconds > await self._seconds_barred(digest):
                key = _barred(digest)
                await self._redis.run([("INCRBY", key, 1), ("EXPIRE", key, seconds)])

    async def release(self, player: str) -> None:
        for digest in await self._digests(_seen_at(player)):
            await self._redis.run([("EXPIRE", _barred(digest), 0)])

    async def forget(self, player: str) -> None:
        """A barred address stays so, or erasing oneself would be the way back in."""
        if self.is_on:
            await self._redis.run(
                [("EXPIRE", _seen_at(player), 0), ("EXPIRE", _held_for(player), 0)]
            )

    async def hold_on(self, guest: str) -> timedelta | None:
        """What is left of it."""
        for digest in await self._digests(_held_for(guest)):
            if seconds := await self._seconds_barred(digest):
                return timedelta(seconds=seconds)
        return None

    def _digest(self, address: str) -> str:
        return hmac.digest(self._key, f"address:{network_of(address)}".encode(), "sha256")[
            :12
        ].hex()

    async def _digests(self, key: str) -> set[str]:
        replies = await self._redis.run([("LRANGE", key, 0, -1)]) if self.is_on else None
        return {digest.decode() for digest in replies[0]} if replies else set()

    async def _seconds_barred(self, digest: str) -> int:
        (milliseconds,) = await self._redis.run([("PTTL", _barred(digest))]) or [0]
        return max(0, int(milliseconds) // 1000)


def _push(key: str, digest: str, seconds: int) -> list[RedisCommand]:
    return [("RPUSH", key, digest), ("LTRIM", key, -ADDRESSES_KEPT, -1), ("EXPIRE", key, seconds)]


def _seen_at(player: str) -> str:
    return f"tablee:address:of:{player}"


def _held_for(guest: str) -> str:
    return f"tablee:address:holding:{guest}"


def _barred(digest: str) -> str:
    return f"tablee:address:barred:{digest}"
