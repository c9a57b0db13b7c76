"""The tutorial's game in the browser, on a copy of the project that has followed the tutorial."""

import pytest
from playwright.async_api import expect

from tests.browser.npm import require_node_modules
from tests.browser.visitors import PHONE
from tests.support.tutorial import project_with_connect_four

pytestmark = pytest.mark.lengthy

OPEN_COLUMN = ".column[role=button]"


@pytest.fixture(scope="module")
def project():
    with project_with_connect_four() as copy:
        yield copy


@pytest.fixture
def address(project, own_urls):
    with project.server(**own_urls) as server:
        yield server.address
        assert "Traceback" not in server.log, server.log


def test_the_client_passes_its_checks_with_the_game_in_it(project):
    require_node_modules()

    checked = project.run("npx", "--no", "--", "tsc", "--listFiles")

    assert "api/web/static/connect-four/descriptor.js" in checked
    project.run("npx", "--no", "--", "biome", "ci", "--error-on-warnings")


async def test_two_play_a_rated_game_to_the_end_replay_it_and_find_its_leaderboard(address, visit):
    ann, bob = await visit(address), await visit(address, **PHONE)
    await bob.sees("Drop your discs and line up four.")
    await bob.finds_it_accessible()
    await ann.choose("connect-four", "Make a table")
    await ann.page.get_by_role("group", name="Columns").get_by_label("9").check()
    await ann.page.get_by_role("radio", name="Anybody").check()
    await ann.page.get_by_label("Counts for the leaderboard").check()
    await ann.press("Open the table")
    await bob("a.entry", has_text="1 / 2").click()
    await bob.press("Sit here")
    await ann.press("Start")

    await expect(ann(".column")).to_have_count(9)
    first, second = (ann, bob) if await ann(".status.mine").count() else (bob, ann)
    await expect(second(".column[role=img]")).to_have_count(9)
    for player, column in [(first, 4), (second, 5)] * 3:
        await player.press(f"Column {column}")
    await expect(bob(".disc")).to_have_count(6)
    await expect(bob("#announcer")).to_contain_text("drops a disc in column 5.")
    await bob.finds_it_accessible()
    await first.press("Column 4")

    winner = (await first.session())["player"]["name"]
    await second.sees(f"Well done, {winner}!")
    await expect(bob(".ranks .rating")).to_contain_text(["(+", "(−"])
    await bob.press("Replay")
    await bob.sees("0 / 7")
    await bob.press("One step forward")
    await bob.sees(f"{winner} drops a disc in column 4.")
    await expect(bob(".disc")).to_have_count(1)
    await bob.page.get_by_role("slider").press("End")
    await expect(bob(".disc")).to_have_count(7)
    await bob.press("Check the dice")
    await expect(bob(".audit .entry").first).to_contain_text("1 of 1 match")
    await expect(bob(".audit .entry").last).to_have_text("The game’s own drawsNot checked")
    await bob.finds_it_accessible()

    await ann.press("Home")
    champions = ann("section", has_text="Champions")
    await champions.get_by_label("Connect Four").check()
    await expect(champions.locator(".entry")).to_have_count(2)
    await expect(champions.locator(".entry").first).to_contain_text(winner)
    await ann.press("Statistics")
    await ann.page.get_by_label("Connect Four").check()
    await expect(ann(".totals dd")).to_have_text(["1", "1", "0", "0"])


async def test_a_child_plays_a_bot_in_french_with_the_keyboard_alone(address, visit):
    child = await visit(address, locale="fr-FR")
    await child(".box.connect-four .go").press("Enter")
    await expect(child(f"{OPEN_COLUMN}:focus")).to_have_count(1)
    await child.sees("Touche une colonne")

    for key in ("ArrowRight", "ArrowRight", "Enter"):
        await child.page.keyboard.press(key)

    await expect(child(".disc.RED")).to_have_count(1)
    await expect(child.button("Colonne 3, depuis le bas")).to_be_visible()
    await expect(child(".column").nth(2).locator(".disc.RED")).to_have_count(1)
    await expect(child("#announcer")).to_contain_text("Petit robot lâche un jeton")
