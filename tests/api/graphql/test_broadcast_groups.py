"""Watchers in step are served by one of them. Each must still get what it would have alone."""

import asyncio
import json
import random
from contextlib import AsyncExitStack, aclosing

from api.context import Context
from api.graphql.engine import Engine
from api.graphql.operations import GraphQLRequest
from api.schema import schema
from infra.monitoring import metrics
from infra.settings import Settings, read_settings
from services import wiring
from tests.support import documents
from tests.support.clients import eventually, versions_of
from tests.support.documents import BRIEF_UPDATE
from tests.support.labyrinth_match import Match


class Watcher:
    """Takes an offer only while `is_quick`, and notes which task made it."""

    def __init__(self, engine, services, game_id, after):
        self.after, self.updates, self.servers, self.is_quick = after, [], [], True
        variables = {"gameId": game_id, "afterVersion": after}
        request = GraphQLRequest(documents.game_updates(BRIEF_UPDATE), None, variables)
        self.task = asyncio.create_task(self._watch(engine, request, Context(services)))

    async def _watch(self, engine, request, context):
        results = engine.results(await engine.prepare(request), context, try_send=self._offer)
        async with aclosing(results):
            async for answer in results:
                self._keep(answer)
                await asyncio.sleep(0.02)

    def _offer(self, answer):
        if self.is_quick:
            self._keep(answer)
        return self.is_quick

    def _keep(self, answer):
        self.updates.append(json.loads(answer)["data"]["gameUpdates"])
        self.servers.append(asyncio.current_task())


async def all_have(watchers, version):
    async def have_it():
        return all(each.updates and each.updates[-1]["version"] == version for each in watchers)

    await eventually(have_it)


async def test_watchers_who_began_at_different_versions_are_served_by_one(ann, bob, shared_urls):
    match = await Match.started(ann, bob)
    async with wiring.replica(read_settings(shared_urls)) as services:
        engine = Engine(schema, lambda: Context(services), Settings(), services.runtime.load)
        watchers = [Watcher(engine, services, match.id, after) for after in range(4)]
        for _ in range(2):
            (answer,) = await match.play(1, to_win=False)
            await all_have(watchers, answer["version"])
        await bob.do("leaveGame", gameId=match.id)
        await asyncio.gather(*(each.task for each in watchers))

    assert len({each.servers[-1] for each in watchers}) == 1


async def test_whoever_comes_lags_or_leaves_each_gets_every_event_once(ann, bob, shared_urls):
    chance, match = random.Random(0), await Match.started(ann, bob)
    async with wiring.replica(read_settings(shared_urls)) as services:
        engine = Engine(schema, lambda: Context(services), Settings(), services.runtime.load)
        staying, gone, version = [], [], 0
        for _ in range(30):
            afters = [chance.randint(0, version) for _ in range(3)]
            staying += [Watcher(engine, services, match.id, after) for after in afters]
            # The oldest is the likeliest to lead.
            gone.append(staying.pop(chance.choice([0, chance.randrange(len(staying))])))
            gone[-1].task.cancel()
            for watcher in staying:
                watcher.is_quick = chance.random() < 0.8
            version = (await match.play(1, to_win=False))[0]["version"]
        last = (await bob.do("leaveGame", gameId=match.id))["version"]
        await asyncio.gather(*(each.task for each in staying))

    for watcher in staying:
        assert versions_of(watcher.updates) == list(range(watcher.after + 1, last + 1))
    for watcher in gone:
        seen = versions_of(watcher.updates)
        assert seen == list(range(watcher.after + 1, watcher.after + 1 + len(seen)))
    assert sum(server is not each.task for each in staying for server in each.servers) > 100
    assert not engine._groups


async def test_a_followers_sleep_counts_as_no_delay(ann, bob, shared_urls, monkeypatch):
    match, delays = await Match.started(ann, bob), []
    version = (await ann.game(match.id))["version"]
    async with wiring.replica(read_settings(shared_urls)) as services:
        engine = Engine(schema, lambda: Context(services), Settings(), services.runtime.load)
        watchers = []
        for _ in range(2):
            watchers.append(Watcher(engine, services, match.id, 0))
            await all_have(watchers, version)
        monkeypatch.setattr(metrics.FANOUT_DELAY, "observe", delays.append)

        watchers[0].task.cancel()

        await asyncio.wait([watchers[0].task])
        await asyncio.sleep(0)  # the follower wakes, and waits for the next event
        watchers[1].task.cancel()
        await asyncio.wait([watchers[1].task])

    assert delays == []


async def test_a_spectator_who_sits_down_gets_a_view_of_their_own(ann, bob, anybody):
    match, select = await Match.seated(ann), "{ game { myColors } }"
    async with AsyncExitStack() as watching:
        watchers = []
        for client in (anybody, bob):
            watchers.append(await watching.enter_async_context(client.watch(match.id, select)))
            await watchers[-1].next()

        await bob.do("joinGame", gameId=match.id)

        assert [(await each.next())["game"]["myColors"] for each in watchers] == [[], ["YELLOW"]]


async def test_players_who_are_served_together_each_get_their_own_view(ann, bob, cleo):
    """Ann leads. She gives up her seat, and reads on as a spectator."""
    match = await Match.started(ann, bob, cleo, botTakeover="EASY")
    select = "{ version game { inviteCode } changedTable { myColors } }"
    async with AsyncExitStack() as watching:
        watchers = []
        for client in (ann, bob, cleo):
            watchers.append(await watching.enter_async_context(client.watch(match.id, select)))
            await watchers[-1].next()
        await match.play(2, to_win=False)

        left = (await ann.do("leaveGame", BRIEF_UPDATE, gameId=match.id))["version"]
        seats = [(await each.until(left))[-1]["changedTable"]["myColors"] for each in watchers]
        (moved,) = await match.play(1, to_win=False)
        codes = [(await each.until(moved["version"]))[-1]["game"] for each in watchers]

    assert seats == [[], ["YELLOW"], ["GREEN"]]
    assert [game["inviteCode"] for game in codes] == [None, match.invite_code, match.invite_code]


async def test_a_variable_below_the_root_keeps_two_watchers_apart(ann, bob, anybody):
    match = await Match.started(ann, bob)
    document = """subscription ($id: ID!, $first: Int!) { gameUpdates(gameId: $id) { ...Page } }
        fragment Page on GameUpdate { game { events(first: $first) { version } } }"""
    async with anybody.socket() as socket:
        watchers = [await socket.start(document, id=match.id, first=first) for first in (1, 2)]
        for _ in range(2):
            assert [len((await each.next())["game"]["events"]) for each in watchers] == [1, 2]
            await match.play(1)
