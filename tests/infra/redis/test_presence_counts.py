import asyncio
import secrets
from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

from infra.redis import client, presence_counts
from infra.redis.presence_counts import HEARTBEAT_LIFETIME_SECONDS, PresenceCounts
from tests.support.clients import eventually


async def test_a_count_outlives_a_loss_of_data_but_not_its_replica(embedded, monkeypatch):
    async def counts_them():
        return await survivor.read(name) == {"ann": 1}

    name, now, lost = secrets.token_hex(), [datetime.now(UTC)], asyncio.Event()
    heartbeats, clock = f"tablee:tally:{name}:replicas", SimpleNamespace(now=lambda: now[0])
    monkeypatch.setattr(presence_counts, "_HEARTBEATS", heartbeats)
    monkeypatch.setattr(presence_counts, "HEARTBEAT_SECONDS", 0)
    monkeypatch.setattr(presence_counts, "FLUSH_SECONDS", 0.01)
    async with client.connect(embedded.redis_url) as redis, asyncio.TaskGroup() as tasks:
        doomed, survivor = PresenceCounts(redis, clock), PresenceCounts(redis, clock)
        survivor.on_replica_lost(lost.set)
        doomed.add(name, "ann", 1)
        dying, surviving = (tasks.create_task(each.run()) for each in (doomed, survivor))
        await eventually(counts_them)

        await redis.run([("DEL", heartbeats, f"tablee:tally:{name}")])
        await eventually(counts_them)

        async def has_seen_both():
            return len(survivor._alive) == 2

        await eventually(has_seen_both)
        lost.clear()
        dying.cancel()
        await asyncio.wait([dying])
        now[0] += timedelta(seconds=HEARTBEAT_LIFETIME_SECONDS + 1)
        await lost.wait()

        assert await survivor.read(name) == {}
        surviving.cancel()


async def test_a_share_that_has_gone_from_redis_is_written_again_once_it_is_missed(embedded):
    """Release 1 gives the whole count ten seconds to live, and then its own client leaves."""
    name, clock = secrets.token_hex(), SimpleNamespace(now=lambda: datetime.now(UTC))
    key = f"tablee:tally:{name}"
    async with client.connect(embedded.redis_url) as redis:
        counts = PresenceCounts(redis, clock)
        counts.add(name, "ann", 1)
        await counts.flush()
        (written,) = await redis.run([("HKEYS", key)])
        await redis.run([("EXPIRE", key, 0)])

        assert await counts.read(name) == {"ann": 1}
        await counts.flush()

        assert len(written) == 1
        assert await redis.run([("HKEYS", key)]) == [written]
