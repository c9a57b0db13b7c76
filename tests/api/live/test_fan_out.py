import asyncio
import gc

import pytest
from websockets import ConnectionClosed

from api.transport.graphql_ws import Connection
from tests.support.clients import Client, eventually, versions_of
from tests.support.documents import BRIEF_UPDATE
from tests.support.in_process import serving_in_this_process
from tests.support.labyrinth_match import Match
from tests.support.servers import Server


async def test_a_watcher_that_stops_reading_is_closed_alone_and_can_resume(
    ann, bob, http, shared_urls, is_followed
):
    match = await Match.started(ann, bob)
    # An alias comes back in every update, so a long one soon fills the kernel's buffers.
    bulky = f"{{ version events {{ version }} {'a' * 90_000}: version }}"

    async def is_dropped():
        return not await is_followed(match.id)

    with Server(**shared_urls, TABLEE_STALL_SECONDS=1) as server:
        spectator = Client(http, server)
        async with spectator.socket(max_queue=1) as socket:
            slow = await socket.watch(match.id, bulky, afterVersion=0)
            received = [await slow.next()]
            for _ in range(60):
                await socket.watch(match.id, bulky)

            async with spectator.watch(match.id, BRIEF_UPDATE, afterVersion=0) as prompt:
                seen = []
                for _ in range(10):
                    (answer,) = await match.play(1, to_win=False)
                    seen += await prompt.until(answer["version"])
            await eventually(is_dropped)

            with pytest.raises(ConnectionClosed) as closed:  # noqa: PT012
                while True:
                    received.append(await slow.next())

        held = received[-1]["version"]
        async with spectator.watch(match.id, BRIEF_UPDATE, afterVersion=held) as resumed:
            received += await resumed.until(answer["version"])
        assert "Traceback" not in server.log

    assert closed.value.rcvd.code == 1013
    assert held < answer["version"]
    assert versions_of(received) == versions_of(seen) == list(range(1, answer["version"] + 1))


@pytest.mark.lengthy
async def test_a_thousand_dropped_sockets_leave_no_task_channel_or_memory(
    ann, http, shared_urls, is_followed
):
    games = [(await Match.seated(ann)).id for _ in range(10)]

    def serving_tasks():
        names = (getattr(task.get_coro(), "__qualname__", "") for task in asyncio.all_tasks())
        return [name for name in names if not name.startswith(("Bus.", "Event.", "Pool"))]

    def held_in_memory():
        gc.collect()
        return sum(type(each) is Connection for each in gc.get_objects())

    async def all_are_followed():
        return all([await is_followed(game_id) for game_id in games])

    async def all_is_released():
        followed = [await is_followed(game_id) for game_id in games]
        return not any(followed) and len(serving_tasks()) <= len(idle) and not held_in_memory()

    async def watch_and_vanish(server, game_id):
        async with Client(http, server).watch(game_id, "{ version }") as watcher:
            await watcher.next()
            await together.wait()
            await together.wait()
            watcher.socket.connection.transport.abort()

    async with serving_in_this_process(shared_urls) as server:
        await Client(http, server).data("{ now }")  # by when its own tasks have all started
        idle = serving_tasks()
        together = asyncio.Barrier(201)
        for _ in range(5):  # in waves, to stay under the usual limit on open files
            async with asyncio.TaskGroup() as wave:
                for game_id in games * 20:
                    wave.create_task(watch_and_vanish(server, game_id))
                await together.wait()
                await eventually(all_are_followed)
                assert held_in_memory() >= 200
                await together.wait()

        assert await eventually(all_is_released)
