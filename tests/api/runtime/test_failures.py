"""What clients and probes see when the server itself is in trouble."""

import json
from urllib.parse import urlsplit

import asyncpg
import pytest
from websockets import ConnectionClosed

from tests.api.transports import over_sse
from tests.support.clients import Client, eventually
from tests.support.documents import BRIEF_UPDATE
from tests.support.labyrinth_match import Match


async def run_sql(url, *statements):
    connection = await asyncpg.connect(url)
    for statement in statements:
        await connection.execute(statement)
    await connection.close()


async def test_an_exception_reaches_the_log_and_no_client(own_server, database_url, http):
    ann = await Client(http, own_server).sign_in()
    match = await Match.seated(ann, visibility="PRIVATE")
    async with ann.socket() as socket:
        await run_sql(database_url, "DROP TABLE players, invites CASCADE")

        answers = [await ann.request("{ me { name } }")]
        answers.append(await over_sse(http, ann, {"query": "{ me { name } }"}))
        operations = [
            await socket.start("{ me { name } }"),
            await socket.start("mutation { signInAsGuest { __typename } }"),
            await socket.watch(match.id, "{ game { host { name } } }"),
        ]
        answers += [(await operation.message())["payload"] for operation in operations]
        at_the_source = await socket.watch(match.id, BRIEF_UPDATE, inviteCode=match.invite_code)
        answers.append({"errors": (await at_the_source.message())["payload"]})

    await run_sql(database_url, "DROP TABLE tokens")
    with pytest.raises(ConnectionClosed) as closed:
        async with ann.socket():
            pass

    for answer in answers:
        assert [error["extensions"] for error in answer["errors"]] == [
            {"code": "INTERNAL_ERROR", "reason": "INTERNAL_ERROR"}
        ]
    assert closed.value.rcvd.code == 4500
    assert "does not exist" not in json.dumps(answers) + closed.value.rcvd.reason
    logged = "".join(json.loads(line).get("exception", "") for line in own_server.log.splitlines())
    for table in ("players", "invites", "tokens"):
        assert f'relation "{table}" does not exist' in logged
    assert ann.token not in own_server.log
    assert match.invite_code not in own_server.log


async def test_a_replica_without_postgres_is_alive_but_not_ready(
    own_server, embedded, database_url, http
):
    name = urlsplit(database_url).path.lstrip("/")

    async def probe(path):
        return (await http.get(own_server.address + path)).status_code

    async def is_ready():
        return await probe("readyz") == 200

    assert await is_ready()
    await run_sql(
        embedded.database_url,
        f"ALTER DATABASE {name} ALLOW_CONNECTIONS false",
        f"SELECT pg_terminate_backend(pid, 9000) FROM pg_stat_activity WHERE datname = '{name}'",
    )
    assert (await probe("healthz"), await probe("readyz")) == (200, 503)

    await run_sql(embedded.database_url, f"ALTER DATABASE {name} ALLOW_CONNECTIONS true")
    assert await eventually(is_ready)
