"""The check of Redis."""

import asyncio
from contextlib import suppress

from redis.asyncio import Redis
from redis.exceptions import ResponseError

from infra.doctor.findings import Finding, fail, ok
from infra.embedded.programs import OLDEST_REDIS
from infra.redis.bus import PATIENCE_SECONDS
from infra.redis.commands import CLIENT_OPTIONS, probe, probe_subscribing
from infra.redis.failures import FAILURES, advice_on, cause_of


async def check_redis(url: str) -> Finding:
    try:
        redis = Redis.from_url(url, **CLIENT_OPTIONS)
        try:
            async with asyncio.timeout(PATIENCE_SECONDS):
                return await _examine(redis)
        finally:
            with suppress(*FAILURES):
                await redis.aclose()
    except (*FAILURES, ValueError, TypeError) as error:
        return fail("redis", f"Cannot use it ({cause_of(error)}): {advice_on(error)}.")


async def _examine(redis: Redis) -> Finding:
    version = await _version(redis)
    if version and int(version.split(".")[0]) < OLDEST_REDIS:
        return fail("redis", f"Version {version} is too old: use {OLDEST_REDIS} or later.")
    await probe(redis)
    async with redis.pubsub() as pubsub:
        await probe_subscribing(pubsub)
    subject = f"Version {version}" if version else "It"
    return ok("redis", f"{subject} takes every command that Tablée uses.")


async def _version(redis: Redis) -> str | None:
    """None for a user who may not call INFO, which Tablée itself never does."""
    try:
        return str((await redis.info("server")).get("redis_version", "")) or None
    except ResponseError:
        return None
