import asyncio

import asyncpg
import pytest

from bench.statements import POSTGRES_SETTINGS, counting
from bench.storage import shared_servers


@pytest.mark.lengthy
def test_postgres_counts_the_statements_sent_during_the_block_and_those_inside_functions():
    async def count(storage):
        connection = await asyncpg.connect(storage.database_url)
        await connection.execute(
            "CREATE FUNCTION f() RETURNS void LANGUAGE plpgsql AS 'BEGIN PERFORM now(); END'"
        )
        async with counting(storage) as statements, connection.transaction():
            for _ in range(3):
                await connection.fetch("SELECT f()")
        await connection.close()
        return statements

    with shared_servers(POSTGRES_SETTINGS) as storage:
        statements = asyncio.run(count(storage))

    assert statements.sent == {"BEGIN": 1, "SELECT f()": 3, "COMMIT": 1}
    assert statements.nested == {"SELECT now()": 3}
