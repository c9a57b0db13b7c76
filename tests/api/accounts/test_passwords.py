"""Changing a password, making another recovery code, and what a guest has to lose."""

import asyncio

from tests.support.accounts import PASSWORD, call, holder_of, register, who
from tests.support.clients import Client
from tests.support.mayage_match import upload
from tests.support.servers import Server
from tests.support.tables import open_table

ANOTHER = "another password"


async def recovers(client, login, code):
    answer = await call(
        client, "recoverAccount", login=login, recoveryCode=code, newPassword=ANOTHER
    )
    return "token" in answer


async def test_a_new_password_ends_every_token_and_the_old_code(ann, anybody, other_server):
    login, old_code = await register(ann)
    signed_in = await call(anybody, "signIn", login=login, password=PASSWORD)
    elsewhere = holder_of(signed_in, anybody.through(other_server))

    changed = await call(ann, "changePassword", password=PASSWORD, newPassword=ANOTHER)

    assert [await who(each) for each in (ann, elsewhere)] == [None, None]
    assert await who(holder_of(changed, ann)) == ann.id
    assert "token" not in await call(anybody, "signIn", login=login, password=PASSWORD)
    assert "token" in await call(anybody, "signIn", login=login, password=ANOTHER)
    assert not await recovers(anybody, login, old_code)
    assert await recovers(anybody, login, changed["recoveryCode"])


async def test_the_token_that_registered_and_the_password_give_another_code(ann, anybody):
    login, lost = await register(ann)

    renewed = await call(ann, "renewRecoveryCode", password=PASSWORD)

    assert await who(ann) == ann.id
    assert not await recovers(anybody, login, lost)
    assert await recovers(anybody, login, renewed["recoveryCode"])


async def test_a_refused_change_says_why_and_changes_nothing(ann, bob, anybody):
    login, code = await register(ann)

    for client, password, reason in [
        (ann, "not the password", "WRONG_PASSWORD"),
        (ann, "\0" * 200, "WRONG_PASSWORD"),
        (bob, PASSWORD, "LOGIN_NEEDED"),
        (anybody, PASSWORD, "NOT_SIGNED_IN"),
    ]:
        changed = await call(client, "changePassword", password=password, newPassword=ANOTHER)
        renewed = await call(client, "renewRecoveryCode", password=password)
        assert changed["reason"] == renewed["reason"] == reason
    short = await call(ann, "changePassword", password=PASSWORD, newPassword="short")

    assert short["reason"] == "PASSWORD_TOO_SHORT"
    assert await who(ann) == ann.id
    assert await recovers(anybody, login, code)


async def test_of_two_changes_at_once_one_wins(ann, anybody):
    login, _ = await register(ann)
    wanted = [ANOTHER, ANOTHER.upper()]

    answers = await asyncio.gather(
        *(call(ann, "changePassword", password=PASSWORD, newPassword=new) for new in wanted)
    )

    (kept,) = (new for new, answer in zip(wanted, answers, strict=True) if "token" in answer)
    assert "token" in await call(anybody, "signIn", login=login, password=kept)


async def test_guesses_from_a_signed_in_device_count_as_guesses_at_signing_in(shared_urls, http):
    limits = {"TABLEE_RATE_LIMITS": "on", "TABLEE_WRONG_PASSWORDS_PER_LOGIN": "2/1h"}
    with Server(**shared_urls, **limits) as server:
        ann = await Client(http, server).sign_in()
        login, _ = await register(ann)
        await call(ann, "renewRecoveryCode", password="a guess")
        await call(ann, "changePassword", password="a guess", newPassword=ANOTHER)

        assert (await call(ann, "signIn", login=login, password=PASSWORD))["code"] == "RATE_LIMITED"


async def test_a_guest_has_something_to_lose_after_a_table_or_an_upload(ann, bob, cleo):
    await open_table(ann, visibility="PRIVATE")
    await upload(bob, "question,answer\n1 + 1?,2\n")

    accounts = [await each.data("{ myAccount { hasGamesOrUploads } }") for each in (ann, bob, cleo)]

    assert [each["myAccount"]["hasGamesOrUploads"] for each in accounts] == [True, True, False]
