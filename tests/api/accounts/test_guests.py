import hashlib
from datetime import UTC, datetime, timedelta

import pytest
from websockets import ConnectionClosed

from tests.support.clients import Client, eventually
from tests.support.documents import BRIEF_UPDATE
from tests.support.labyrinth_match import Match
from tests.support.servers import Server

ME = "{ me { id name isBot } }"
SIGN_IN = "mutation { signInAsGuest { ... on SignedIn { token expiresAt player { id name } } } }"


async def test_a_guest_gets_a_generated_name_and_a_token_for_thirty_days(anybody, http, server):
    earliest = datetime.now(UTC)
    guest = (await anybody.data(SIGN_IN))["signInAsGuest"]

    me = (await Client(http, server, guest["token"]).data(ME))["me"]

    assert me == {**guest["player"], "isBot": False}
    assert [word.isalpha() and word.istitle() for word in me["name"].split()] == [True, True]
    assert earliest <= datetime.fromisoformat(guest["expiresAt"]) - timedelta(30)
    assert datetime.fromisoformat(guest["expiresAt"]) - timedelta(30) <= datetime.now(UTC)
    assert await anybody.data(ME) == {"me": None}


async def test_only_the_hash_of_a_token_is_stored(ann, sql):
    row = await sql.fetchrow(
        "SELECT * FROM tokens JOIN players ON id = player_id WHERE id = $1", ann.id
    )

    assert row["hash"] == hashlib.sha256(ann.token.encode()).digest()
    assert ann.token not in str(dict(row))


async def test_a_token_stops_working_when_it_expires(shared_urls, http):
    with Server(**shared_urls, TABLEE_TOKEN_SECONDS=1) as server:
        guest = await Client(http, server).sign_in()

        async def is_signed_out():
            return await guest.data(ME) == {"me": None}

        await eventually(is_signed_out)
        with pytest.raises(ConnectionClosed) as closed:
            async with guest.socket():
                pass

    assert closed.value.rcvd.code == 4403


async def test_an_open_socket_closes_at_expiry_with_a_code_that_clients_retry(ann, bob, sql):
    match = await Match.seated(bob)
    expires_at = datetime.now(UTC) + timedelta(seconds=2)
    await sql.execute("UPDATE tokens SET expires_at = $1 WHERE player_id = $2", expires_at, ann.id)

    async with ann.watch(match.id, BRIEF_UPDATE) as watcher:
        with pytest.raises(ConnectionClosed) as closed:
            await watcher.to_the_end()

    assert closed.value.rcvd.code == 4403
    assert datetime.now(UTC) > expires_at - timedelta(seconds=0.1)


async def test_a_name_changed_during_a_subscription_shows_in_the_next_update(ann, bob, sql):
    match = await Match.seated(ann)
    async with ann.watch(match.id, "{ game { host { name } } }") as watcher:
        await watcher.next()

        await sql.execute("UPDATE players SET name = 'New Name' WHERE id = $1", ann.id)
        await bob.do("joinGame", gameId=match.id)

        assert await watcher.next() == {"game": {"host": {"name": "New Name"}}}


async def test_neither_log_holds_a_name_a_token_or_an_invite_code(shared_urls, http, sql):
    with Server(**shared_urls, TABLEE_LOG_LEVEL="debug") as server:
        ann, bob = [await Client(http, server).sign_in() for _ in range(2)]
        match = await Match.started(ann, bob, visibility="PRIVATE")
        async with bob.watch(match.id, inviteCode=match.invite_code) as watcher:
            await bob.do("leaveGame", gameId=match.id)
            await watcher.to_the_end()
        names = [(await guest.data(ME))["me"]["name"] for guest in (ann, bob)]
        server.stop()
        printed = server.log

    stored = await sql.fetchval(
        "SELECT string_agg(commands::text, '') FROM commands WHERE game_id = $1", match.id
    )
    assert ann.id in stored
    assert "debug" in printed
    for secret in [*names, ann.token, bob.token, match.invite_code]:
        assert secret not in stored + printed
