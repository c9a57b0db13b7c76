import asyncio
from types import SimpleNamespace

import pytest

from infra.postgres.database import connect
from tests.services.analytics.past import games_of, store
from tests.support.clients import Client, eventually, http_client
from tests.support.servers import Server, create_database

_IS_FOLDED = "SELECT min(position) = advance_feed() FROM checkpoints"


@pytest.fixture(scope="session")
def past(embedded):
    """A server on a database that holds `games_of`. Shared: no test adds a game or changes one."""
    url = asyncio.run(create_database(embedded.database_url))
    urls = {"DATABASE_URL": url, "REDIS_URL": embedded.redis_url}

    async def fill(server):
        async with http_client() as http, connect(url) as database:
            people = [await Client(http, server).sign_in() for _ in range(3)]
            games = games_of(*(person.id for person in people))
            await store(database, *games.values())
            await eventually(lambda: database.fetch_value(_IS_FOLDED))
        return SimpleNamespace(server=server, url=url, urls=urls, people=people, games=games)

    with Server(**urls) as server:
        yield asyncio.run(fill(server))
        assert "Traceback" not in server.log, server.log


@pytest.fixture
def people(past, http):
    """Ann, Bob, Cleo, and somebody who has not signed in."""
    signed_in = [Client(http, past.server, person.token, person.id) for person in past.people]
    return [*signed_in, Client(http, past.server)]


@pytest.fixture
async def log(past):
    async with connect(past.url) as database:
        yield database
