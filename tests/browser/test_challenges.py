from playwright.async_api import expect

from tests.api.lobby.test_challenges import UPDATES, bot_of, challenge, meet
from tests.browser.visitors import PHONE
from tests.support.accounts import call
from tests.support.tables import next_where


async def name_of(player):
    return (await player.data("{ me { name } }"))["me"]["name"]


async def test_a_newcomer_plays_a_listed_bot_from_the_home_page(visit, server, ann):
    bot = await bot_of(ann)
    child = await visit(server.address, **PHONE)
    await child("main footer").scroll_into_view_if_needed()
    async with bot.socket() as socket:
        updates = await socket.start(UPDATES, kinds=["LABYRINTH"])
        await child.press(f"Invite {await name_of(bot)} to")
        await child.sees("Waiting for")
        await child.finds_it_accessible()
        (offer,) = await next_where(updates, bool)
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

    await challenge(cleo, ann, {"labyrinth": {"expert": True}})
    await child.page.get_by_label("Players I have met can invite me").click()
    await expect(child(".challenges")).to_contain_text("Expert")
    await child.press("Play!")
    await expect(child(".table")).to_be_visible()
    assert (await challenge(bob, ann))["reason"] == "CANNOT_CHALLENGE"
