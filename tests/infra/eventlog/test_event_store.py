import asyncio
import json

import asyncpg
import pytest
from msgspec.structs import replace

from infra.eventlog.event_store import Append, EventStore
from infra.eventlog.feed import advance_feed
from tests.support.background import insert_uncommitted, open_transaction, until_blocked
from tests.support.logs import NOON, new_id, opaque


@pytest.fixture
def store(database):
    return EventStore(database)


async def test_a_record_is_read_as_it_was_appended(store):
    record = replace(opaque(new_id(), events=2).record, command_key=b"\0k", request_hash=b"\xffh")

    assert await store.append([Append(record, enters_feed=False)]) == {record.stream_id}

    (read,) = await store.read({record.stream_id: 0})
    assert json.loads(read.events) == json.loads(record.events)
    assert replace(read, events=record.events) == record


async def test_each_game_is_read_in_order_from_its_own_version(store):
    one, other = new_id(), new_id()
    for version in range(3):
        await store.append([opaque(one, version), opaque(other, version)])

    records = await store.read({one: 0, other: 2, new_id(): 0})

    assert [record.version for record in records if record.stream_id == one] == [1, 2, 3]
    assert [record.version for record in records if record.stream_id != one] == [3]


async def test_only_a_command_that_follows_the_last_is_appended(store):
    previous_versions = {"first": 0, "stale": 2, "mid-command": 3, "last": 5, "future": 6}
    games = {name: new_id() for name in previous_versions}
    await store.append([opaque(game, 0, events=2) for game in games.values()])
    await store.append([opaque(game, 2, events=3) for game in games.values()])

    appended = await store.append(
        [opaque(games[name], after) for name, after in previous_versions.items()]
        + [opaque(new_id(), after=1)]
    )

    assert appended == {games["last"]}
    tails = await store.read(dict.fromkeys(games.values(), 3))
    assert [(record.stream_id, record.version) for record in tails] == [(games["last"], 6)]


async def test_of_two_writers_at_one_version_the_later_loses(store, database, database_url):
    game = new_id()
    async with open_transaction(database_url) as rival:
        await insert_uncommitted(rival, game)
        appending = asyncio.create_task(store.append([opaque(game, events=2, enters_feed=True)]))
        await until_blocked(database)
        await rival.execute("COMMIT")

    assert await appending == set()
    assert [record.version for record in await store.read({game: 0})] == [1]
    assert await advance_feed(database) == 1


async def test_two_writers_with_opposite_orders_do_not_deadlock(store, database, database_url):
    games = sorted(new_id() for _ in range(3))
    batch = [opaque(game) for game in games]
    # Both are held in mid-batch, where each would hold the row that the other needs last.
    async with open_transaction(database_url) as obstacle:
        await insert_uncommitted(obstacle, games[1])
        writers = asyncio.gather(store.append(batch), store.append(batch[::-1]))
        await until_blocked(database, statements=2)

    one, other = await writers

    assert sorted([*one, *other]) == games


async def test_the_database_refuses_to_change_the_log_or_the_feed(store, database):
    game = new_id()
    await store.append([opaque(game, enters_feed=True)])
    await advance_feed(database)

    for table in ("commands", "feed"):
        for change in ("UPDATE {} SET game_id = game_id", "DELETE FROM {}", "TRUNCATE {}"):
            with pytest.raises(asyncpg.RestrictViolationError, match="append-only"):
                await database.fetch(change.format(table))
        assert await database.fetch_value(f"SELECT game_id FROM {table}") == game
    with pytest.raises(asyncpg.ObjectNotInPrerequisiteStateError):
        await database.fetch("DELETE FROM events")


async def test_the_events_view_has_a_row_for_each_event(store, database):
    game = new_id()
    await store.append([opaque(game, 0, events=2)])
    await store.append([opaque(game, 2, events=1)])

    rows = await database.fetch("SELECT * FROM events ORDER BY version")

    assert [tuple(row) for row in rows] == [
        (game, 1, NOON, b"{}", "Tick", b'{"number": 0}'),
        (game, 2, NOON, b"{}", "Tick", b'{"number": 1}'),
        (game, 3, NOON, b"{}", "Tick", b'{"number": 0}'),
    ]
