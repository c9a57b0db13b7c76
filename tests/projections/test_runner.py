import asyncio
from unittest.mock import AsyncMock

import pytest

from domain.table.commands import Join
from infra.postgres.database import connect
from projections import runner as running
from projections.runner import Runner
from tests.support.background import open_transaction, until_blocked, working
from tests.support.clients import eventually
from tests.support.logs import Script, new_id
from tests.support.rewinding import lost_afterwards


class Tally:
    """Notes each position that it is given, so that a skip or a repeat shows."""

    def __init__(self, name="tally", fails_at=None):
        self.name = name
        self.fails_at = fails_at

    async def create_tables(self, transaction, schema):
        await transaction.execute(f"CREATE TABLE {schema}.seen (number serial, position bigint)")

    async def fold(self, transaction, schema, entries):
        for position, _ in entries:
            await transaction.execute(f"INSERT INTO {schema}.seen (position) VALUES ($1)", position)
            if position == self.fails_at:
                raise ValueError(f"cannot fold {position}")


@pytest.fixture(autouse=True)
def batches_of_two(monkeypatch):
    monkeypatch.setattr(running, "BATCH", 2)


async def installed(database, projection):
    runner = Runner(database, projection)
    await runner.install()
    return runner


async def create_games(database, count):
    for _ in range(count):
        await Script().store(database)


async def seen(database, name="tally"):
    rows = await database.fetch(f"SELECT position FROM {name}.seen ORDER BY number")
    return [position for (position,) in rows]


async def checkpoint(database, name="tally"):
    (row,) = await database.fetch(
        "SELECT position, failure FROM checkpoints WHERE projection = $1", name
    )
    return tuple(row)


async def test_a_runner_finds_new_entries_without_being_told(database, monkeypatch):
    monkeypatch.setattr(running, "POLL_SECONDS", 0.01)
    runner = await installed(database, Tally())
    async with working(runner.run):
        game = await Script().store(database)
        assert await eventually(lambda: seen(database)) == [1]

        game.do(new_id(), Join())
        await game.store(database)

        await eventually(lambda: database.fetch_value("SELECT position = 2 FROM checkpoints"))
    assert await seen(database) == [1, 2]


async def test_two_runners_fold_each_entry_once(database, database_url):
    await create_games(database, 21)
    async with connect(database_url) as other_replica:
        runners = await asyncio.gather(
            installed(database, Tally()), installed(other_replica, Tally())
        )

        await asyncio.gather(*(runner.catch_up() for runner in runners))

    assert await seen(database) == list(range(1, 22))


async def test_writes_are_lost_with_their_checkpoint_and_made_again(database, database_url):
    await create_games(database, 2)
    runner = await installed(database, Tally())
    async with open_transaction(database_url) as obstacle:
        await obstacle.execute("LOCK checkpoints IN SHARE MODE")  # lets it fold, but not save
        folding = asyncio.create_task(runner.catch_up())
        await until_blocked(database)
        assert await seen(database) == []
        folding.cancel()
        await asyncio.wait([folding])
    assert await checkpoint(database) == (0, None)

    await runner.catch_up()

    assert await seen(database) == [1, 2]
    assert await checkpoint(database) == (2, None)


async def test_a_failing_projection_stops_alone_and_visibly_and_never_skips(database):
    await create_games(database, 6)
    faulty = Tally(fails_at=4)
    stopped, sound = await installed(database, faulty), await installed(database, Tally("sound"))

    for runner in (stopped, sound, stopped):
        await runner.catch_up()

    assert (stopped.has_failed, sound.has_failed) == (True, False)
    assert await checkpoint(database) == (2, "ValueError('cannot fold 4')")
    assert await seen(database) == [1, 2]
    assert await seen(database, "sound") == [1, 2, 3, 4, 5, 6]

    faulty.fails_at = None
    await stopped.catch_up()

    assert not stopped.has_failed
    assert await checkpoint(database) == (6, None)
    assert await seen(database) == [1, 2, 3, 4, 5, 6]


async def test_a_rebuild_that_fails_leaves_the_live_tables_and_can_be_run_again(database):
    await create_games(database, 5)
    live = await installed(database, Tally())
    await live.catch_up()

    with pytest.raises(ValueError, match="cannot fold 3"):
        await Runner(database, Tally(fails_at=3)).rebuild()
    assert await seen(database) == [1, 2, 3, 4, 5]

    assert await Runner(database, Tally()).rebuild() == 5
    assert await seen(database) == [1, 2, 3, 4, 5]
    assert await database.fetch_value("SELECT array_agg(projection) FROM checkpoints") == ["tally"]


async def test_a_rebuild_never_takes_the_tables_back_in_time(database, database_url):
    await create_games(database, 1)
    live = await installed(database, Tally())
    has_begun, may_go_on = asyncio.Event(), asyncio.Event()

    class Slow(Tally):
        async def fold(self, *arguments):
            has_begun.set()
            await may_go_on.wait()
            await super().fold(*arguments)

    rebuilding = asyncio.create_task(Runner(database, Slow()).rebuild())
    await has_begun.wait()
    await create_games(database, 4)
    await live.catch_up()
    may_go_on.set()

    assert await rebuilding == 5
    assert await seen(database) == [1, 2, 3, 4, 5]


async def test_a_reader_that_waits_for_the_switch_reads_the_new_tables(database, database_url):
    await create_games(database, 3)
    live = await installed(database, Tally())
    async with open_transaction(database_url) as slow_reader:
        await slow_reader.execute("SELECT FROM tally.seen")
        rebuilding = asyncio.create_task(live.rebuild())
        await until_blocked(database)
        reading = asyncio.create_task(seen(database))
        await until_blocked(database, statements=2)

    assert await rebuilding == 3
    assert await reading == [1, 2, 3]


async def test_two_rebuilds_at_once_both_succeed_and_clear_what_a_killed_one_left(database):
    await create_games(database, 7)
    live = await installed(database, Tally())
    await database.fetch("CREATE SCHEMA tally_scratch_1000000000_abcd1234")

    assert await asyncio.gather(live.rebuild(), Runner(database, Tally()).rebuild()) == [7, 7]

    assert await seen(database) == list(range(1, 8))
    assert not await database.fetch("SELECT FROM pg_namespace WHERE nspname ~ 'scratch'")


async def test_entries_lost_while_it_was_about_to_fold_them_are_no_failure(
    database, database_url, monkeypatch
):
    runner = await installed(database, Tally())
    async with lost_afterwards(database_url):
        await create_games(database, 1)
        before_the_loss = await running.advance_feed_for(database, runner.name)
    heads = [before_the_loss, await running.advance_feed_for(database, runner.name)]
    monkeypatch.setattr(running, "advance_feed_for", AsyncMock(side_effect=heads))

    await runner.catch_up()

    assert not runner.has_failed
    assert await checkpoint(database) == (0, None)
