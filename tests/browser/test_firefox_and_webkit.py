"""Both games from start to end in the other two engines. Chromium plays all the other tests."""

import json

import pytest
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.support.wait import WebDriverWait

from tests.browser.playing import SPACES_AND_OBJECTS, nearest_to_a_missing_object
from tests.browser.tables import ANSWER, journey
from tests.browser.visitors import HUMAN_PACE
from tests.browser.webdriver import firefox, webkit
from tests.support.clients import PATIENCE

pytestmark = pytest.mark.lengthy

CHOICES = f"question,answer,wrong 1\n6 x 7?,{ANSWER},41\n"
FAILURE = "#failure[data-cause]"
DESTINATION = ".destination[role=button]"
FIRST_MATCH = """for (const wanted of arguments[0]) {
    const [selector, words = ""] = wanted.split(" saying ");
    const all = [...document.querySelectorAll(selector)];
    const found = all.find((each) => each.textContent.includes(words));
    if (!found) continue;
    found.scrollIntoView({ block: "nearest" });
    const { x, y, width, height } = found.getBoundingClientRect();
    return [wanted, [Math.round(x + width / 2), Math.round(y + height / 2)]];
}"""


class Player:
    """Names an element by a CSS selector, which may end in ` saying WORDS`."""

    def __init__(self, driver):
        self.driver = driver

    def opens(self, address):
        self.driver.get(address)
        self.driver.execute_script(HUMAN_PACE)

    def finds(self, *wanted):
        """Waits for any of them. Gives the first that is there, and its centre."""
        found, centre = WebDriverWait(self.driver, PATIENCE, poll_frequency=0.02).until(
            lambda driver: driver.execute_script(FIRST_MATCH, [FAILURE, *wanted]),
            f"None of {wanted} came.",
        )
        assert found != FAILURE
        return found, centre

    def taps(self, wanted):
        self.taps_at(self.finds(wanted)[1])

    def taps_at(self, point):
        """By position, because WebDriver refuses to click a group in a drawing."""
        actions = ActionBuilder(self.driver, duration=0)
        actions.pointer_action.move_to_location(*point).click()
        actions.perform()


@pytest.fixture(scope="module", params=[firefox, webkit])
def player(request, tmp_path_factory):
    with request.param(tmp_path_factory.mktemp("home")) as driver:
        driver.set_window_size(1024, 768)
        yield Player(driver)


def test_labyrinth_against_a_bot_and_then_its_replay(player, server):
    player.opens(server.address)
    player.taps(".box.labyrinth button saying Play a bot")
    player.finds(".pointer")

    while player.finds(".ending", ".arrow.open")[0] != ".ending":
        player.taps("button.tool saying Hint")
        player.taps(".arrow.chosen")
        player.taps(".stop.hinted")

    player.taps("a saying Replay")
    player.finds(".chances")  # which moves the buttons down as it comes
    player.taps("button saying Check the dice")
    player.finds("main saying Every draw that could be recomputed matches")


async def test_mayage_for_two_on_one_device(player, server, ann):
    match = await journey(ann, ann, sheet=CHOICES)
    me = (await ann.data("{ me { id name } }"))["me"]
    session = json.dumps({"token": ann.token, "player": me, "renewAt": 2**52})
    player.opens(f"{server.address}how/mayage")
    player.driver.execute_script("localStorage['tablee.session'] = arguments[0]", session)
    player.opens(f"{server.address}games/{match.id}")

    while mayage_step(player):
        pass

    player.finds(".ranks .seat:first-child .suitcase .arriving:nth-child(8)")


def mayage_step(player):
    """Does what the screen asks for. Gives False once the game is over."""
    right = f".answer button:enabled saying {ANSWER}"
    asked, centre = player.finds(".ending", right, ".card .go", ".roll:enabled", DESTINATION)
    if asked == DESTINATION:
        lit, held = player.driver.execute_script(f"return ({SPACES_AND_OBJECTS})()")
        player.taps(f"[data-space={nearest_to_a_missing_object(lit, held)}]")
    elif asked != ".ending":
        player.taps_at(centre)
    return asked != ".ending"
