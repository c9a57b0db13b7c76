import asyncio
import random
from contextlib import AsyncExitStack
from importlib.resources import files

import asyncpg
import pytest

from infra import migrations
from infra.errors import StartupError, Unavailable
from infra.migrations import migrate
from infra.postgres.database import POOL_SIZE, connect
from infra.stores.installation import installation_key


async def assert_pool_is_whole(database):
    async with AsyncExitStack() as held:
        pool = [await held.enter_async_context(database.connection()) for _ in range(POOL_SIZE)]
        for number, connection in enumerate(pool):
            assert not connection.is_in_transaction()
            assert await connection.fetchval("SELECT $1::integer", number) == number


async def test_replicas_that_start_together_migrate_once(database_url):
    async with AsyncExitStack() as running:
        replicas = [await running.enter_async_context(connect(database_url)) for _ in range(4)]

        await asyncio.gather(*map(migrate, replicas))

        applied = await replicas[0].fetch("SELECT name || '.sql' FROM migrations")
    scripts = [file.name for file in files("infra.migrations").iterdir()]
    assert {name for (name,) in applied} == {name for name in scripts if name.endswith(".sql")}


async def test_migrating_again_keeps_the_data(database):
    key = await installation_key(database)

    await migrate(database)

    assert await installation_key(database) == key


async def test_a_migration_that_fails_names_the_cause_and_leaves_nothing(database_url, monkeypatch):
    faulty = migrations.scripts() | {"9000_faulty": "SELECT 1 / 0"}
    monkeypatch.setattr(migrations, "scripts", lambda: faulty)
    async with connect(database_url) as database:
        with pytest.raises(StartupError, match="division by zero"):
            await migrate(database)

        assert await database.fetch_value("SELECT to_regclass('commands')") is None


async def test_cancelling_many_requests_leaves_later_replies_right_and_the_pool_whole(database):
    async def echo(number):
        statement = "SELECT $1::integer FROM pg_sleep(0.002)"
        if number % 2:
            return await database.fetch_value(statement, number)
        async with database.transaction() as transaction:
            return await transaction.fetchval(statement, number)

    chance = random.Random(0)
    for _ in range(10):
        requests = [asyncio.create_task(echo(number)) for number in range(40)]
        doomed = chance.sample(requests, 30)
        for request in doomed:
            await asyncio.sleep(chance.choice([0, 0, 0.001]))
            request.cancel()
        await asyncio.wait(requests)

        for number, request in enumerate(requests):
            assert (request in doomed and request.cancelled()) or request.result() == number
    await assert_pool_is_whole(database)


async def test_a_statement_that_overstays_is_an_outage_and_costs_no_connection(database):
    with pytest.raises(Unavailable):
        async with database.transaction(seconds=0.05) as transaction:
            await transaction.execute("SELECT pg_sleep(60)")

    await assert_pool_is_whole(database)


async def test_a_connection_that_postgres_ends_is_an_outage_and_is_replaced(database):
    with pytest.raises(Unavailable):
        async with database.transaction() as transaction:
            await transaction.execute("SELECT pg_terminate_backend(pg_backend_pid())")

    await assert_pool_is_whole(database)


async def test_a_wrong_statement_is_no_outage(database):
    with pytest.raises(asyncpg.DivisionByZeroError):
        await database.fetch("SELECT 1 / 0")


@pytest.mark.parametrize("is_in_a_statement", [False, True])
async def test_a_cancellation_is_not_lost_to_a_rollback_that_fails(database, is_in_a_statement):
    """A worker takes `Unavailable` as a reason to try again, and its replica would never stop."""
    held = asyncio.Queue()

    async def work():
        async with database.transaction(60) as transaction:
            held.put_nowait(transaction)
            await (transaction.execute("SELECT pg_sleep(5)") if is_in_a_statement else held.join())

    worker = asyncio.create_task(work())
    transaction = await held.get()
    worker.cancel()
    transaction.terminate()
    with pytest.raises(asyncio.CancelledError):
        await worker
    await assert_pool_is_whole(database)


async def test_a_connection_cut_between_preparing_and_running_is_an_outage(database, monkeypatch):
    async def prepare_and_be_cut(connection, *arguments, **options):
        statement = await prepare(connection, *arguments, **options)
        connection.terminate()
        return statement

    prepare = asyncpg.Connection._get_statement
    with monkeypatch.context() as patched:
        patched.setattr(asyncpg.Connection, "_get_statement", prepare_and_be_cut)
        with pytest.raises(Unavailable):
            await database.fetch("SELECT 1")

    await assert_pool_is_whole(database)
