import asyncio

from infra.eventlog.event_store import EventStore
from infra.eventlog.feed import advance_feed, read_feed
from tests.support.background import insert_uncommitted, open_transaction
from tests.support.logs import new_id, opaque


async def create_game(database):
    game = new_id()
    await EventStore(database).append([opaque(game, enters_feed=True)])
    return game


async def entries(database, after=0):
    await advance_feed(database)
    async with database.connection() as connection:
        return await read_feed(connection, after, limit=1000)


async def games_in_feed(database, after=0):
    return [(entry.position, entry.record.stream_id) for entry in await entries(database, after)]


async def test_a_command_that_commits_late_comes_after_the_checkpoint(database, database_url):
    late = new_id()
    async with open_transaction(database_url) as slow:
        await insert_uncommitted(slow, late)
        prompt = await create_game(database)
        assert await games_in_feed(database) == [(1, prompt)]

        await slow.execute("COMMIT")

    assert await games_in_feed(database, after=1) == [(2, late)]


async def test_a_rollback_leaves_no_gap(database, database_url):
    before = await create_game(database)
    async with open_transaction(database_url) as doomed:
        await insert_uncommitted(doomed, new_id())
        await doomed.execute("SELECT advance_feed()")
    after = await create_game(database)

    assert await games_in_feed(database) == [(1, before), (2, after)]


async def test_a_write_held_open_elsewhere_does_not_stall_the_feed(database, database_url):
    async with open_transaction(database_url) as elsewhere:
        await elsewhere.execute("INSERT INTO players (name) VALUES ('Slow Turtle')")
        game = await create_game(database)

        assert await games_in_feed(database) == [(1, game)]


async def test_many_writers_and_readers_agree_on_one_order_that_keeps_each_games(database):
    games = [new_id() for _ in range(6)]
    written = 15

    async def write(game):
        for version in range(written):
            await EventStore(database).append([opaque(game, version, enters_feed=True)])

    async def follow():
        seen = []
        while not writers.done():
            seen += await entries(database, after=seen[-1].position if seen else 0)
        return seen + await entries(database, after=seen[-1].position if seen else 0)

    writers = asyncio.gather(*map(write, games))
    one, *others = await asyncio.gather(follow(), follow(), follow())

    assert others == [one, one]
    assert [entry.position for entry in one] == list(range(1, len(games) * written + 1))
    for game in games:
        versions = [entry.record.version for entry in one if entry.record.stream_id == game]
        assert versions == list(range(1, written + 1))
