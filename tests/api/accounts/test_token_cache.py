"""Commands over HTTP trust a token for a second, and everything else asks Postgres."""

from datetime import UTC, datetime, timedelta

import pytest

from infra.stores import token_cache
from infra.stores.players import PlayerStore
from infra.stores.tokens import TokenStore
from tests.support.accounts import PASSWORD, call, register, who
from tests.support.clients import eventually
from tests.support.documents import BRIEF_UPDATE
from tests.support.logs import new_id

TOKEN = b"t" * 32
NOW = datetime.now(UTC)


async def is_signed_in(client):
    answer = await client.send("leaveGame", BRIEF_UPDATE, gameId=new_id())
    return {"NOT_FOUND": True, "NOT_SIGNED_IN": False}[answer["code"]]


async def recover(client):
    login, code = await register(client)
    assert await is_signed_in(client)
    await call(client, "recoverAccount", login=login, recoveryCode=code, newPassword=PASSWORD)


@pytest.mark.parametrize(
    "revoke",
    [
        lambda client: call(client, "signOut"),
        lambda client: call(client, "signOut", everywhere=True),
        lambda client: call(client, "deleteMe"),
        recover,
    ],
    ids=["signOut", "everywhere", "deleteMe", "recoverAccount"],
)
async def test_a_revoked_token_stops_at_once_on_the_replica_that_revoked_it(ann, revoke):
    assert await is_signed_in(ann)

    await revoke(ann)

    assert not await is_signed_in(ann)


async def test_on_another_replica_it_reads_nothing_more_and_soon_sends_nothing(ann, other_server):
    there = ann.through(other_server)
    assert await is_signed_in(there)

    async def is_refused():
        return not await is_signed_in(there)

    await call(ann, "signOut")

    assert await who(there) is None
    await eventually(is_refused)


@pytest.fixture
async def tokens(database, monkeypatch):
    """Holds a token that another process has since revoked."""
    monkeypatch.setattr(token_cache, "TRUSTED_SECONDS", 3600)
    await PlayerStore(database).add_guest("Ann", TOKEN, NOW + timedelta(days=1))
    store = TokenStore(database)
    assert await store.recent_grant(TOKEN, NOW)
    await TokenStore(database).revoke(TOKEN)
    return store


async def test_a_token_is_not_read_again_until_the_check_of_all(tokens):
    assert (await tokens.recent_grant(TOKEN, NOW)).expires_at > NOW

    await tokens.check_cached(NOW)

    assert (await tokens.recent_grant(TOKEN, NOW)).expires_at < NOW


async def test_a_token_is_read_again_if_the_check_is_late(tokens, monkeypatch):
    monkeypatch.setattr(token_cache, "TRUSTED_SECONDS", 0)

    assert (await tokens.recent_grant(TOKEN, NOW)).expires_at < NOW


async def test_a_token_that_was_prolonged_is_not_refused_by_its_old_date(tokens, database):
    later = NOW + timedelta(days=30)
    await database.fetch("UPDATE tokens SET expires_at = $1", later + timedelta(days=1))

    assert (await tokens.recent_grant(TOKEN, later)).expires_at > later
