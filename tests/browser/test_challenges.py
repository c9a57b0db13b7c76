from playwright.async_api import expect

from tests.api.lobby.test_challenges import UPDATES, bot_of, challenge, meet
from tests.browser.tournaments import shown_to
from tests.browser.visitors import PHONE
from tests.support.accounts import call
from tests.support.tables import next_where


async def name_of(player):
    return (await player.data("{ me { name } }"))["me"]["name"]


async def test_a_newcomer_invites_a_listed_bot_and_is_fetched_from_another_page(visit, server, ann):
    bot = await bot_of(ann)
    child = await visit(server.address, **PHONE)
    await child("main footer").scroll_into_view_if_needed()
    async with bot.socket() as socket:
        updates = await socket.start(UPDATES, kinds=["LABYRINTH"])
        await child.press(f"Invite {await name_of(bot)} to")
        await child.sees("Waiting for")
        await child.finds_it_accessible()
        (offer,) = await next_where(updates, bool)
        await child.press("How to play")
        await child.page.wait_for_url("**/how/*")
        accepted = await call(bot, "acceptChallenge", id=offer["id"])

    await expect(child(".table")).to_be_visible()
    assert child.game_id == accepted["gameId"]


async def test_a_player_is_declined_then_accepts_and_turns_challenges_off(
    visit, server, ann, bob, cleo
):
    if await name_of(cleo) == await name_of(bob):
        await call(cleo, "drawName", language="EN")
    await meet(ann, bob)
    await meet(ann, cleo)
    child = await visit(server.address, **PHONE)
    await child.signs_in_as(ann)

    await child("summary", has_text="Players you have met").click()
    await child.press(f"Invite {await name_of(bob)} to Mayage")
    await child.sees("Waiting for")
    (offer,) = (await bob.data("{ myChallenges { id } }"))["myChallenges"]
    await call(bob, "declineChallenge", id=offer["id"])
    await child.sees("can’t play just now.")

    await child("main footer").scroll_into_view_if_needed()
    await challenge(cleo, ann, {"labyrinth": {"expert": True}})
    await child.sees("Look at the top of the page")
    await child.page.get_by_label("Players I have met can invite me").click()
    await expect(child(".challenges")).to_contain_text("Expert")
    await child.press("Play!")
    await expect(child(".table")).to_be_visible()
    assert (await challenge(bob, ann))["reason"] == "CANNOT_CHALLENGE"


async def test_only_people_who_can_be_asked_are_offered_and_one_who_goes_is_not_awaited(
    visit, server, ann, bob, cleo
):
    await meet(await bot_of(bob), ann)
    await meet(ann, bob)
    await meet(ann, cleo)
    await call(ann, "blockPlayer", playerId=bob.id)
    child = await shown_to(visit, ann, server.address)

    await child("summary", has_text="Players you have met").click()
    await expect(child("details .challenge b")).to_have_text([await name_of(cleo)])

    await child("details .challenge button").first.click()
    await child.sees("Waiting for")
    await call(cleo, "deleteMe")
    await child.sees("can’t play just now.")
