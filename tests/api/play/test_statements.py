"""A longer page takes no more trips to Postgres."""

import json
import re
from contextvars import ContextVar

from api.context import Context
from api.graphql.engine import Engine
from api.graphql.operations import GraphQLRequest
from api.schema import schema
from infra.postgres import database
from infra.settings import read_settings
from services import wiring
from tests.support.clients import Client, eventually
from tests.support.labyrinth_match import Match
from tests.support.servers import Server

PAGE = """query ($first: Int!, $player: ID) {
    games(first: $first, filter: {playerId: $player}) { edges { node {
        id status inviteCode host { name }
        seats { color nickname ratingChange { after } player { id name isBot } }
    } } }
}"""
STARTED = "{ games(first: 50, filter: {status: PLAYING}) { edges { cursor } } }"

# asyncpg learns of types once on each connection.
DRIVERS_OWN = re.compile(r"'jit'|typeinfo_tree|pg_catalog")

# Unset in the workers, whose statements are not the page's.
statements = ContextVar("statements")


async def test_a_page_of_50_games_takes_as_many_statements_as_a_page_of_one(
    http, embedded, database_url, monkeypatch
):
    # A database of its own, in which no other game gives the projection something to fold.
    urls = {"DATABASE_URL": database_url, "REDIS_URL": embedded.redis_url}
    with Server(**urls) as server:
        ann = await Client(http, server).sign_in()
        for _ in range(50):
            await Match.started(await Client(http, server).sign_in(), ann)

        async def all_are_listed():
            return len((await ann.data(STARTED))["games"]["edges"]) == 50

        await eventually(all_are_listed)

    async def prepare_and_listen(connection):
        await prepare(connection)
        connection.add_query_logger(lambda logged: statements.get([]).append(logged.query))

    async def statements_for(first):
        """On a new replica, which has nothing in memory."""
        async with wiring.replica(settings, serves=False) as services:
            engine = Engine(schema, lambda: Context(services), settings, services.runtime.load)
            page = await engine.prepare(
                GraphQLRequest(PAGE, None, {"first": first, "player": ann.id})
            )
            counting = statements.set(sent := [])
            answer = await engine.execute(page, Context(services, authorization=authorization))
            statements.reset(counting)
        assert len(json.loads(answer)["data"]["games"]["edges"]) == first
        return [statement for statement in sent if not DRIVERS_OWN.search(statement)]

    prepare, settings = database._prepare, read_settings(urls)
    authorization = f"Bearer {ann.token}"
    monkeypatch.setattr(database, "_prepare", prepare_and_listen)

    for_one, for_fifty = await statements_for(1), await statements_for(50)

    assert for_one
    assert sorted(for_fifty) == sorted(for_one)
