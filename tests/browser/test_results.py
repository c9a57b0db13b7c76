"""Naming seats, and an end screen that explains itself."""

from playwright.async_api import expect

from tests.browser.test_waiting import SMALL, shows_without_scrolling
from tests.support.tables import start_table

WIDEST_NAME = "W" * 20


async def rename(visitor, nickname):
    await visitor.page.get_by_label("Nickname").fill(nickname)
    await visitor.page.keyboard.press("Enter")


async def test_seats_are_named_once_taken_and_the_ranking_says_who_gave_up(visit, server):
    family = await visit(server.address, **SMALL)
    await family.choose("labyrinth", "Play together")

    await family.press("Name: Red fox")
    await rename(family, "a\u202eb")
    await expect(family(".notice")).to_be_visible()
    await expect(family.page.get_by_label("Nickname")).to_have_value("a\u202eb")
    await rename(family, "Anna")
    await family.press("Name: Yellow chick")
    await rename(family, "Ben")
    await expect(family(".place.taken b")).to_have_text(["Anna", "Ben"])
    await family.finds_it_accessible()
    await family.page.get_by_role("radio", name="Anna").check()
    await family.press("Start", "Change a name")
    await family("dialog").get_by_text("Ben").click()
    await rename(family, WIDEST_NAME)
    await expect(family(".seat .who b")).to_have_text(["Anna", WIDEST_NAME])

    await family.press("Give up", "Yes")

    await expect(family(".ranks .who")).to_have_text([WIDEST_NAME, "AnnaGave up"])
    await family.sees("Whoever stops before the end comes last")
    await family.finds_it_accessible()
    await shows_without_scrolling(family, ".rematch .button")
    assert await family(".ending").evaluate("(panel) => panel.scrollWidth <= panel.clientWidth")


async def test_a_loss_on_time_and_a_rated_game_that_did_not_count_say_so(visit, server, ann, bob):
    game_id = await start_table(ann, bob, rated=True, turnSeconds=1)

    watcher = await visit(f"{server.address}games/{game_id}")

    await expect(watcher(".ranks .seat").last).to_contain_text("Ran out of time")
    await watcher.sees("does not count for ratings: it ended before everybody had played.")
    await expect(watcher(".rating")).to_have_count(0)
