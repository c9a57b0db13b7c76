from playwright.async_api import expect

from tests.browser.visitors import PHONE
from tests.support.labyrinth_match import Match

ACCOUNT = "{ me { name } myAccount { blocked { id } } }"


async def test_a_player_blocks_another_at_the_table_and_unblocks_them_in_the_profile(
    visit, server, ann, bob, cleo
):
    match = await Match.started(ann, bob, cleo)
    name = (await cleo.data(ACCOUNT))["me"]["name"]
    child = await visit(f"{server.address}games/{match.id}", **PHONE)
    await child.signs_in_as(ann)

    await child.press("Block somebody")
    await expect(child("dialog .sunny")).to_have_count(2)
    await child.finds_it_accessible()
    await child("dialog .sunny").last.press("Enter")

    await child.sees(f"You have blocked {name}.")
    assert (await ann.data(ACCOUNT))["myAccount"]["blocked"] == [{"id": cleo.id}]

    await child.press("Home")
    await child(".me").click()
    await expect(child.button(f"Unblock {name}")).to_be_visible()
    await child.finds_it_accessible()
    await child.press(f"Unblock {name}")

    await child.sees("You have blocked nobody.")
    assert (await ann.data(ACCOUNT))["myAccount"]["blocked"] == []
