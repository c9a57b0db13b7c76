import asyncio
import random
import uuid

from redis.asyncio import Redis

from infra.redis import client
from tests.support.clients import PATIENCE, eventually


async def test_cancelling_many_requests_leaves_later_replies_right_and_the_pool_whole(
    embedded, monkeypatch
):
    monkeypatch.setattr(client, "PATIENCE_SECONDS", PATIENCE)
    chance, key = random.Random(0), uuid.uuid4().hex
    async with client.connect(embedded.redis_url) as shared:
        for wave in range(10):
            words = [f"{wave}.{number}".encode() for number in range(40)]
            requests = [asyncio.create_task(shared.run([("ECHO", word)] * 2)) for word in words]
            doomed = chance.sample(requests, 30)
            for request in doomed:
                await asyncio.sleep(0)
                request.cancel()
            await asyncio.wait(requests)

            assert any(request.cancelled() for request in doomed)
            for word, request in zip(words, requests, strict=True):
                assert (request in doomed and request.cancelled()) or request.result() == [word] * 2

        async with Redis.from_url(embedded.redis_url) as other:

            async def all_are_in_use():
                return (await other.info("clients"))["blocked_clients"] >= client.CONNECTIONS

            size = client.CONNECTIONS
            waiting = asyncio.gather(*(shared.run([("BLPOP", key, 0)]) for _ in range(size)))
            await eventually(all_are_in_use)
            await other.rpush(key, *range(size))
            assert all(await waiting)
