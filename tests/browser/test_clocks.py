"""What a table is told when the clock runs out, or when a command has to wait."""

from playwright.async_api import expect

from tests.browser.fitting import assert_fits
from tests.browser.playing import OPEN_ARROW
from tests.browser.tables import SMALL_PHONE
from tests.support.clients import eventually
from tests.support.labyrinth_match import Match

RECORD_WARNINGS = """(app) => {
    window.told = new Set();
    new MutationObserver(() => {
        for (const each of app.querySelectorAll(".notice, .warning"))
            if (each.checkVisibility()) told.add(each.textContent.replaceAll("\\u00a0", " "));
    }).observe(app, { childList: true, subtree: true, characterData: true });
}"""


class Network:
    """A page's connection, which can go silent once the game has started, and then be cut."""

    def __init__(self):
        self.is_cut = self._is_silent = False
        self._sockets = []

    async def carries(self, visitor):
        visitor.expects_outage = True
        await visitor.page.route("**/graphql", self._relay_request)
        await visitor.page.route_web_socket("**/graphql", self._relay_socket)
        await visitor.page.reload()

    async def cut(self):
        self.is_cut = True
        await self._sockets[-1].close(code=1012)

    def restore(self):
        self.is_cut = self._is_silent = False

    async def _relay_request(self, route):
        await (route.abort() if self.is_cut else route.continue_())

    async def _relay_socket(self, socket):
        def forward(message):
            if not self._is_silent:
                socket.send(message)
            self._is_silent |= "GameStarted" in message

        if self.is_cut:
            return await socket.close(code=1013)
        self._sockets.append(socket)
        return socket.connect_to_server().on_message(forward)


async def cut_off_in_her_turn(visit, server, match, client):
    child = await visit(f"{server.address}games/{match.id}", **SMALL_PHONE)
    await child.signs_in_as(client)
    await (network := Network()).carries(child)
    await child.button("Start").wait_for()
    await client.do("startGame", gameId=match.id, firstColor="RED")
    await child(OPEN_ARROW).first.click()
    await network.cut()
    await child(".arrow.chosen").click()
    await child.sees("No connection")
    return child, network


async def test_timeouts_are_shown_and_the_last_one_is_warned_of(visit, server, ann, bob):
    match = await Match.seated(ann, bob, turnSeconds=1)
    child = await visit(f"{server.address}games/{match.id}")
    await child.signs_in_as(ann)
    await child.button("Start").wait_for()
    await child("#app").evaluate(RECORD_WARNINGS)

    await ann.do("startGame", gameId=match.id, firstColor="RED")

    await child(".ending").wait_for()
    me, rival = [(await each.data("{ me { name } }"))["me"]["name"] for each in (ann, bob)]
    told = await child.page.evaluate("[...told]")
    assert set(told) == {  # a set, as two guests may have one name
        f"Time is up for {me}.",
        f"Time is up for {rival}.",
        f"Time is up for {me}. Miss one more turn, and you lose your seat.",
        "Play, or you lose your seat!",
        f"{me} has missed too many turns, and leaves the game.",
    }


async def test_a_move_that_the_clock_overtakes_is_said_to_be_lost(visit, server, ann, bob):
    async def has_timed_out():
        return {"__typename": "TurnTimedOut"} in (
            await ann.game(match.id, "{ events { __typename } }")
        )["events"]

    match = await Match.seated(ann, bob, turnSeconds=2)
    child, network = await cut_off_in_her_turn(visit, server, match, ann)
    await child.sees("The clock may run out before the connection is back.")
    await expect(child("#app")).not_to_contain_text("nothing is lost")
    await eventually(has_timed_out)
    await child("#app").evaluate(RECORD_WARNINGS)

    network.restore()

    lost = "Your move came too late, and was not played."
    await child.sees(lost)
    await child(".ending").wait_for()
    told = await child.page.evaluate("[...told]")
    notices = [each for each in told if "Time is up" in each or lost in each]
    first = next(index for index, each in enumerate(notices) if lost in each)
    assert all(lost in each for each in notices[first : first + 2]), "the next timeout hid it"


async def test_giving_up_waits_for_the_move_before_it_and_says_so(visit, server, ann, bob):
    match = await Match.seated(ann, bob, turnSeconds=600)
    child, network = await cut_off_in_her_turn(visit, server, match, ann)

    await child.press("Give up", "Yes")
    await child.sees("It will be sent as soon as the connection is back.")
    await assert_fits(child, "offline")
    network.restore()

    await child(".ending").wait_for()
    events = (await ann.game(match.id, "{ events { __typename } }"))["events"]
    assert [each["__typename"] for each in events[-3:]] == [
        "TileInserted",
        "PlayerResigned",
        "GameFinished",
    ]
