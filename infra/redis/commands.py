"""Sending commands, and trying all those that Tablée uses."""

from collections.abc import Iterable
from typing import Any

from redis.asyncio import Redis
from redis.asyncio.client import PubSub
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff
from redis.exceptions import ReadOnlyError

RedisCommand = tuple[str | bytes | int, ...]

CLIENT_OPTIONS: dict[str, Any] = {
    "protocol": 2,
    "retry": Retry(NoBackoff(), 0),  # a silent reconnection would hide missed messages
    "socket_timeout": None,  # it uses `wait_for`, which in Python 3.11 can lose a cancellation
}

# The tags put one key in each third of a cluster's slots, so that some key is another node's.
_COUNT, _TALLY, _TALK = "tablee:count:probe{b}", "tablee:tally:probe{c}", "tablee:talk:probe{a}"
_SECONDS = 10
_MAKING_NO_KEY: list[RedisCommand] = [
    ("PUBLISH", "tablee:game:probe-unheard", b""),
    ("EXPIRE", _COUNT, _SECONDS, "NX"),
    ("PTTL", _COUNT),
    ("HGETALL", _TALLY),
    ("HDEL", _TALLY, "probe"),
    ("LRANGE", _TALK, 0, -1),
    ("LTRIM", _TALK, -1, -1),
]
_MAKING_KEYS: list[RedisCommand] = [
    ("INCRBY", _COUNT, 0),
    ("HSET", _TALLY, "probe", b""),
    ("RPUSH", _TALK, b""),
    *(("EXPIRE", key, _SECONDS) for key in (_COUNT, _TALLY, _TALK)),
]


async def run_all(redis: Redis, commands: Iterable[RedisCommand]) -> list[Any]:
    """In one round trip. Raises the first error as Redis gave it: the client would add the
    command's arguments, such as a player's address."""
    pipeline = redis.pipeline(transaction=False)
    for command in commands:
        pipeline.execute_command(*command)
    replies: list[Any] = await pipeline.execute(raise_on_error=False)
    if error := next((each for each in replies if isinstance(each, Exception)), None):
        if isinstance(error, ReadOnlyError):  # demoted: only a new connection finds the primary
            await redis.connection_pool.disconnect(inuse_connections=False)
        raise error
    return replies


async def probe(redis: Redis) -> None:
    """Raises unless Redis takes each command that Tablée uses, on each kind of its keys."""
    await run_all(redis, _MAKING_NO_KEY)  # first, or a key might be made that cannot expire
    await run_all(redis, _MAKING_KEYS)


async def probe_subscribing(pubsub: PubSub) -> None:
    channel = "tablee:game:probe"
    await pubsub.subscribe(channel)
    await pubsub.get_message(timeout=None)
    await pubsub.unsubscribe(channel)
    await pubsub.get_message(timeout=None)
    await pubsub.ping()
    await pubsub.get_message(timeout=None)
