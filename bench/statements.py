"""SQL statements, as Postgres itself counts them with `pg_stat_statements`."""

from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import NamedTuple

import asyncpg

from bench.storage import Storage

# Counting slows Postgres a little, so the other measures run on one that does not.
POSTGRES_SETTINGS = {
    "shared_preload_libraries": "pg_stat_statements",
    "pg_stat_statements.track": "all",
}

_COUNTED = """
    SELECT query, calls, toplevel FROM pg_stat_statements
    WHERE dbid = (SELECT oid FROM pg_database WHERE datname = $1)
"""


class Statements(NamedTuple):
    sent: Counter[str]  # by clients, with each BEGIN and COMMIT
    nested: Counter[str]  # run by functions and triggers


@asynccontextmanager
async def counting(storage: Storage) -> AsyncIterator[Statements]:
    """Those in that database during the block. They are filled in as it ends."""
    statements = Statements(Counter(), Counter())
    connection = await asyncpg.connect(storage.url_of("template1"))  # so as not to count its own
    try:
        await connection.execute("CREATE EXTENSION IF NOT EXISTS pg_stat_statements")
        await connection.execute("SELECT pg_stat_statements_reset()")
        yield statements
        for text, calls, is_sent in await connection.fetch(_COUNTED, storage.database_name):
            (statements.sent if is_sent else statements.nested)[" ".join(text.split())] += calls
    finally:
        await connection.close()
