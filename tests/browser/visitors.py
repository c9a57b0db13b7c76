"""People at the web client. They use what is on the screen, as a child would."""

import asyncio
import json
import re

from playwright.async_api import expect

from tests.browser.npm import NODE_MODULES, require_node_modules
from tests.support.clients import PATIENCE, Client

LOOPBACK = "127.0.0.1"
INSECURE_HOST = "classroom.test"  # not loopback by name, so the browser does not trust it
_FEATURES_OFF = [
    # The address bar's menus are pages too, and make a new window five times as costly.
    *("WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "WebUIOmniboxFullPopup"),
    "SpareRendererForSitePerProcess",
    # This list replaces Playwright's, so it repeats those that matter here.
    *("HttpsUpgrades", "HttpsFirstBalancedModeAutoEnable", "PaintHolding"),
    *("AvoidUnnecessaryBeforeUnloadCheckSync", "DestroyProfileOnBrowserClose"),
]
CHROMIUM_FLAGS = [
    f"--disable-features={','.join(_FEATURES_OFF)}",
    # Routes see neither WebSockets nor the browser's own requests. These flags stop those too.
    f"--host-resolver-rules=MAP {INSECURE_HOST} {LOOPBACK}, MAP * ~NOTFOUND, EXCLUDE {LOOPBACK}",
    "--no-proxy-server",
]
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True}
MARKUP = "<img src=x><b>Zoé"
# The client ignores a quick second tap on the same spot, and a test taps faster than anybody.
# So that no test has to wait, events are stamped as if a second passed before each tap.
HUMAN_PACE = """{
    let now = 0;
    // On each event, as Playwright's clock replaces the prototype's own getter.
    const stamp = (event) => Object.defineProperty(event, "timeStamp", { value: now });
    addEventListener("pointerdown", (event) => {
        now += window.millisecondsToNextTap ?? 1000;
        delete window.millisecondsToNextTap;
        stamp(event);
    }, true);
    addEventListener("click", stamp, true);
}"""

_LOST_CONNECTION = re.compile(r"net::ERR_|^WebSocket connection to")


class Visitor:
    def __init__(self, page):
        self.page = page
        self.errors = []
        self.expects_outage = False
        page.on("pageerror", self.errors.append)
        page.on("console", self._hear)

    @classmethod
    async def arriving(cls, browser, address, script="", **options):
        """`script` runs in each page before the client does."""
        page = await browser.new_page(**{"locale": "en-GB", "reduced_motion": "reduce"} | options)
        page.set_default_timeout(PATIENCE * 1000)
        await page.add_init_script(HUMAN_PACE + script)
        visitor = cls(page)
        await page.goto(address)
        return visitor

    def _hear(self, message):
        """The browser itself logs each connection that fails."""
        is_expected = self.expects_outage and _LOST_CONNECTION.search(message.text)
        if message.type == "error" and not is_expected:
            self.errors.append(message.text)

    def __call__(self, selector, **filters):
        return self.page.locator(selector, **filters)

    def button(self, words, **filters):
        """From the start of a word, or "Right" would also find a guest named Bright Seal.
        Never the visitor's own name in the header, or "Play" would find Playful Owl.
        """
        name = re.compile(rf"(?<!\w){re.escape(words)}", re.IGNORECASE)
        link = self.page.get_by_role("link", name=name, **filters).and_(self("a:not(.me)"))
        return self.page.get_by_role("button", name=name, **filters).or_(link)

    async def press(self, *names):
        """Opens a table's menu first, if that is where the button is."""
        for name in names:
            button = self.button(name)
            in_menu = self(".actions", has=self.button(name, include_hidden=True))
            menu = in_menu.locator(".menu-switch[aria-expanded=false]:visible")
            await button.or_(menu).first.wait_for()
            if not await button.count() and await menu.count():
                await menu.click()
            await button.first.click()

    async def hurries(self, milliseconds=200):
        """The next tap comes this long after the last one."""
        await self.page.evaluate("(gap) => { window.millisecondsToNextTap = gap; }", milliseconds)

    async def double_taps(self, control, milliseconds=200, *, onto=None):
        """Taps twice on one spot. `onto` finds the controls that the first tap brings up."""
        await control.scroll_into_view_if_needed()
        box = await control.bounding_box()
        await control.click()
        under = [box]
        if onto:
            await onto.first.wait_for()
            under = [await each.bounding_box() for each in await onto.all()]
        spot = next(filter(None, (_overlap(box, other) for other in under)), None)
        assert spot, "No such control has come under the finger."
        await self.hurries(milliseconds)
        has_touch = await self.page.evaluate("navigator.maxTouchPoints > 0")
        await (self.page.touchscreen.tap if has_touch else self.page.mouse.click)(*spot)

    async def choose(self, game, name):
        await self(f".box.{game}").get_by_text(name).click()

    async def sees(self, text):
        await expect(self("#app")).to_contain_text(text)

    async def invitation(self):
        return await self.page.get_by_label("Link to the table").input_value()

    async def session(self):
        return json.loads(await self.page.evaluate("localStorage['tablee.session']"))

    async def signs_in_as(self, client):
        """Takes over the session of somebody who has played through the API.
        Not on a page that is signing a guest in, whose answer would replace it.
        """
        player = (await client.data("{ me { id name } }"))["me"]
        session = json.dumps({"token": client.token, "player": player, "renewAt": 2**52})
        await self.page.evaluate("(text) => { localStorage['tablee.session'] = text; }", session)
        await self.page.reload()

    async def through_the_api(self, http, server):
        session = await self.session()
        return Client(http, server, session["token"], session["player"]["id"])

    @property
    def game_id(self):
        return re.search(r"/games/([^/?]+)", self.page.url)[1]

    async def version(self):
        return await self(".table").get_attribute("data-version")

    async def finds_it_accessible(self):
        """No serious finding of axe-core's, and nothing wider than the screen."""
        require_node_modules()
        if not await self.page.evaluate("'axe' in window"):
            await self.page.evaluate((NODE_MODULES / "axe-core/axe.min.js").read_text() + ";0")
        found = await self.page.evaluate(
            "axe.run({ resultTypes: ['violations'], preload: false }).then((r) => r.violations)"
        )
        serious = [
            (each["id"], [node["html"] for node in each["nodes"]])
            for each in found
            if each["impact"] in {"serious", "critical"}
        ]
        assert serious == []
        width = await self.page.evaluate("document.documentElement.scrollWidth")
        assert width <= self.page.viewport_size["width"]


def _overlap(one, other):
    """The middle of what two boxes share, if anything."""
    middle = []
    for start, size in (("x", "width"), ("y", "height")):
        low = max(box[start] for box in (one, other))
        high = min(box[start] + box[size] for box in (one, other))
        if low >= high:
            return None
        middle.append((low + high) / 2)
    return middle


async def together(*plays):
    """If one fails, the others stop too."""
    async with asyncio.TaskGroup() as tasks:
        for play in plays:
            tasks.create_task(play)
