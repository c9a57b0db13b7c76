from playwright.async_api import expect

from tests.browser.visitors import PHONE
from tests.support.labyrinth_match import Match

WARNING = "The host chose this game’s seed"


async def test_a_guest_is_told_before_during_and_after_a_game_that_its_host_chose_the_seed(
    visit, server, ann
):
    match = await Match.seated(ann, visibility="PRIVATE", seed="5e" * 32)
    guest = await visit(f"{server.address}join/{match.invite_code}", **PHONE)
    await guest.sees(WARNING)

    await guest.press("Sit here")
    await guest.sees("On this device")
    await ann.do("startGame", gameId=match.id)
    await expect(guest(".status .seeded")).to_be_in_viewport(ratio=1)

    await ann.do("endGame", gameId=match.id)
    await guest.press("Replay", "Check the dice")
    await expect(guest(".audit")).to_contain_text(WARNING)
