"""The relay on a real bus, with polling off: all that arrives here is thanks to Redis."""

import asyncio
from contextlib import contextmanager

import pytest
from msgspec.structs import replace

from domain.table.aggregate import TABLE
from domain.table.commands import Join
from infra.eventlog.event_store import Append, EventStore
from infra.redis import bus
from services.streams import relay as relaying
from services.streams.histories import Histories
from services.streams.relay import Relay
from tests.support.background import working
from tests.support.clients import PATIENCE
from tests.support.logs import Script, new_id


class Replica:
    def __init__(self, redis, database):
        self.histories = Histories(TABLE, EventStore(database))
        self.relay = Relay(redis, self.histories, is_alone=lambda: False)

    @contextmanager
    def following(self, game):
        history = self.histories.get(game.game_id)
        with self.relay.following(game.game_id):
            yield history


@pytest.fixture
async def replica(embedded, database, monkeypatch):
    monkeypatch.setattr(relaying, "POLL_SECONDS", 3600)
    async with bus.connect(embedded.redis_url) as redis:
        replica = Replica(redis, database)
        async with working(redis.run, replica.relay.run):
            yield replica


@pytest.fixture
async def game(database):
    return await Script().store(database)


async def until_level(history, game):
    async with asyncio.timeout(PATIENCE):
        await history.wait_beyond(game.version - 1)
    assert history.steps == game.steps


async def test_a_published_command_is_applied_once_without_reading_the_log(replica, game):
    with replica.following(game) as history:
        await until_level(history, game)
        first, second = game.do(new_id(), Join()), game.do(new_id(), Join())  # never stored

        for record in (first, first, second):
            replica.relay.publish(record, game.at)

        await until_level(history, game)


async def test_a_gap_is_filled_from_the_log(replica, game, database):
    with replica.following(game) as history:
        await until_level(history, game)
        _lost, published = game.do(new_id(), Join()), game.do(new_id(), Join())
        await game.store(database)

        replica.relay.publish(published, game.at)

        await until_level(history, game)


async def test_a_message_that_cannot_be_decoded_is_made_up_for_from_the_log(
    replica, game, database
):
    with replica.following(game) as history:
        await until_level(history, game)
        record = game.do(new_id(), Join())
        await game.store(database)

        replica.relay.publish(replace(record, events=b"not JSON"), game.at)

        await until_level(history, game)


@pytest.mark.parametrize("turns_of_the_loop", range(4))
async def test_a_follower_who_replaces_the_last_is_subscribed(
    replica, game, database, turns_of_the_loop
):
    with replica.following(game) as history:
        await until_level(history, game)
        game.do(new_id(), Join())
        await game.store(database)
    for _ in range(turns_of_the_loop):
        await asyncio.sleep(0)

    with replica.following(game) as history:
        await until_level(history, game)
        replica.relay.publish(game.do(new_id(), Join()), game.at)
        await until_level(history, game)


async def test_a_game_that_a_newer_release_wrote_does_not_hold_up_the_others(
    replica, game, database
):
    newer = Script()
    record = replace(newer.steps[0].commit.to_record(), version=1, events=b'[{"type": "Novel"}]')
    await EventStore(database).append([Append(record, enters_feed=False)])
    game.do(new_id(), Join())
    await game.store(database)

    with replica.following(newer) as unreadable, replica.following(game) as history:
        await until_level(history, game)

    assert unreadable.version == 0


async def test_the_check_names_only_the_streams_that_differ_from_the_log(replica, game, database):
    level, unread, unknown = (
        await Script().store(database),
        await Script().store(database),
        Script(),
    )
    await replica.histories.read_each([game.game_id, level.game_id])
    game.do(new_id(), Join())
    await game.store(database)

    ids = [each.game_id for each in (game, level, unread, unknown)]

    assert set(await replica.histories.out_of_date(ids)) == {game.game_id, unread.game_id}
