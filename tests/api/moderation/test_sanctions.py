"""Warnings, mutes and bans, and the record of them."""

import asyncio
import json

import asyncpg
import pytest

from tests.support.accounts import PASSWORD, call, holder_of, my_data, register, who
from tests.support.clients import PATIENCE, eventually
from tests.support.commands import attempt, tablee
from tests.support.moderation import CONDUCT, conduct, console, do, refused, report
from tests.support.tables import say, start_table

LAPSE = "UPDATE sanctions SET until = now() WHERE player_id = $1 AND ended_at IS NULL"


async def test_a_banned_player_is_told_and_the_ban_lapses_by_itself(
    ann, bob, anybody, moderator, http, sql
):
    login, _ = await register(bob)
    bot = await call(bob, "createBot", name="Mine")
    game_id = await start_table(ann, bob)
    await report(ann, game_id, bob)

    async with bob.socket() as socket:
        await do(moderator, "ban", playerId=bob.id, reason=" Stalling\nagain ", hours=1)
        async with asyncio.timeout(PATIENCE):
            await socket.connection.wait_closed()

    assert await ann.game(game_id, "{ status }") == {"status": "FINISHED"}
    assert (await conduct(ann))["reports"][0]["isDealtWith"]
    assert await refused(anybody, "signIn", login=login, password=PASSWORD) == "BANNED"
    signed_in = await call(anybody, "signIn", login=login, password=PASSWORD, evenIfBanned=True)
    elsewhere = holder_of(signed_in, anybody)
    (ban,) = (await conduct(elsewhere))["sanctions"]
    assert (ban["kind"], ban["reason"], ban["isInForce"]) == ("BAN", "Stalling again", True)
    assert ban["until"] > ban["at"]
    assert (await my_data(elsewhere))["sanctions"][0]["reason"] == "Stalling again"
    download = bob.server.url.replace("/graphql", "/games/my-data.json")
    headers = {"Authorization": f"Bearer {bob.token}"}
    assert (await http.get(download, headers=headers)).json()["id"] == bob.id
    # One field that admits them opens no other.
    answer = await elsewhere.request("{ myConduct { __typename } me { id } }")
    assert [error["extensions"]["reason"] for error in answer["errors"]] == ["BANNED"]
    assert await refused(elsewhere, "renewToken") == "BANNED"

    await sql.execute(LAPSE, bob.id)

    async def has_lapsed():
        return not (await conduct(bob))["sanctions"][0]["isInForce"]

    await eventually(has_lapsed)
    assert await who(bob) == bob.id
    program = bob.through(bob.server)
    program.token = bot["token"]
    assert await who(program) == bot["bot"]["player"]["id"]


async def test_a_warning_and_a_mute_are_told_live_on_another_replica(
    ann, bob, moderator, other_server
):
    game_id = await start_table(ann, bob)
    async with bob.through(other_server).socket() as socket:
        updates = await socket.start(f"subscription {{ conductUpdates {CONDUCT} }}")
        assert (await updates.next())["sanctions"] == []

        await do(moderator, "warn", playerId=bob.id, reason="Be kind.")
        assert (await updates.next())["sanctions"][0]["reason"] == "Be kind."
        assert "phrase" in await say(bob, game_id, "OOPS")
        await do(moderator, "mute", playerId=bob.id, reason="Too much.", hours=2)
        assert [each["isInForce"] for each in (await updates.next())["sanctions"]] == [True, False]

    muted = await call(bob, "say", gameId=game_id, phrase="OOPS")
    assert muted["reason"] == "MUTED"
    assert 7000 < muted["retryAfterSeconds"] <= 7200
    await do(moderator, "unmute", playerId=bob.id)
    assert "phrase" in await say(bob, game_id, "OOPS")


async def test_a_bad_order_changes_nothing(bob, moderator):
    for wrong, reason in [
        ({"hours": 0}, "INVALID_HOURS"),
        ({"hours": 2**31 - 1}, "INVALID_HOURS"),
        ({"reason": " "}, "INVALID_REASON"),
        ({"reason": "a\0"}, "INVALID_REASON"),
        ({"reason": "a" * 301}, "INVALID_REASON"),
        ({"playerId": "?"}, "NOBODY_TO_SANCTION"),
        ({"playerId": "11111111-1111-4111-8111-111111111111"}, "NOBODY_TO_SANCTION"),
    ]:
        order = {"playerId": bob.id, "reason": "x", **wrong}
        assert await refused(moderator, "ban", **order) == reason

    assert (await conduct(bob))["sanctions"] == []


async def test_a_ban_by_release_1_is_told_and_outlasts_an_older_timed_one(bob, moderator, sql):
    await do(moderator, "ban", playerId=bob.id, reason="x", hours=1)
    await sql.execute("UPDATE players SET banned_at = now() WHERE id = $1", bob.id)  # unban, ban

    assert [
        (each["until"] is None, each["isInForce"]) for each in (await conduct(bob))["sanctions"]
    ] == [
        (True, True),
        (False, False),
    ]
    await do(moderator, "unban", playerId=bob.id)
    assert await who(bob) == bob.id


async def test_erasure_leaves_the_record_without_the_name(bob, moderator, sql):
    name = (await bob.data("{ me { name } }"))["me"]["name"]
    await call(bob, "drawName")
    await do(moderator, "ban", playerId=bob.id, reason=f"{name} cheats.")

    await do(bob, "deleteMe")

    select = "record(first: 1) { kind reason moderator { id } player { id isErased } }"
    assert (await console(moderator, select))["record"] == [
        {
            "kind": "BAN",
            "reason": "… cheats.",
            "moderator": {"id": moderator.id},
            "player": {"id": bob.id, "isErased": True},
        }
    ]
    assert not await sql.fetch("SELECT FROM sanctions WHERE player_id = $1", bob.id)
    with pytest.raises(asyncpg.RestrictViolationError):
        await sql.execute("UPDATE moderation_record SET moderator_id = NULL")


@pytest.mark.lengthy
async def test_the_operator_appoints_recovers_exports_and_erases(
    ann, anybody, moderator, shared_urls
):
    login, _ = await register(ann)

    async def admin(*arguments):
        return await tablee("admin", *arguments, **shared_urls)

    await admin("grant", login.upper())
    assert await console(ann, "__typename")
    await admin("revoke", login)
    assert await console(ann, "__typename") is None
    code, exported, unknown, _ = await asyncio.gather(
        admin("recovery-code", login),
        admin("export", ann.id),
        attempt("admin", "grant", "nobody", **shared_urls),
        admin("ban", moderator.id, "--reason", "Rude", "--hours", "2"),
    )
    await admin("unban", moderator.id)

    assert (unknown.returncode, len(unknown.stderr.splitlines())) == (1, 1)
    assert json.loads(exported)["account"]["login"] == login
    await do(anybody, "recoverAccount", login=login, recoveryCode=code, newPassword=PASSWORD)
    record = (await console(moderator, "record(first: 4) { kind moderator { id } }"))["record"]
    assert record == [
        {"kind": kind, "moderator": None} for kind in ("UNBAN", "BAN", "REVOKE", "GRANT")
    ]
    await admin("erase", login, "--yes")
    assert await refused(anybody, "signIn", login=login, password=PASSWORD) == "WRONG_CREDENTIALS"
