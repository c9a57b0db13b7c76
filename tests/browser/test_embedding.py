"""The embedded board, framed by a page of another origin. Nothing else may be framed."""

import json
import threading
from html import escape
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import quote, unquote

import pytest
from playwright.async_api import expect

from tests.browser.visitors import LOOPBACK
from tests.support import mayage_match
from tests.support.labyrinth_match import Match
from tests.support.lessons import Classroom

# Counts every use of the browser's real storage, in any frame.
WATCH_STORAGE = """{
    window.storageUses = 0;
    for (const name of ["getItem", "setItem", "removeItem", "key"]) {
        const real = Storage.prototype[name];
        Storage.prototype[name] = function (...given) {
            window.storageUses++;
            return real.apply(this, given);
        };
    }
}"""
OUTSIDE_THE_FRAME = """() => [...document.querySelectorAll(
    ".status, .board, .seat, .tool, .overlay > *, .actions > *",
)].filter((part) => {
    const { top, left, right, bottom } = part.getBoundingClientRect();
    return Math.min(top, left, innerWidth - right, innerHeight - bottom) < -1;
}).map((part) => part.getAttribute("class"))"""
SIZES = [(640, 420), (300, 400), (320, 240), (400, 400), (360, 640), (1200, 700)]


class Echo(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(200)
        self.send_header("Content-Type", "text/html; charset=utf-8")
        self.end_headers()
        self.wfile.write(unquote(self.path[1:]).encode())

    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")
def blog():
    """Gives the address of a page with that HTML. Only its port differs from the server's, so
    the browser lets a frame have the visitor's real storage.
    """
    with ThreadingHTTPServer((LOOPBACK, 0), Echo) as site:
        threading.Thread(target=site.serve_forever, daemon=True).start()
        yield lambda html: f"http://{LOOPBACK}:{site.server_port}/{quote(html, safe='')}"
        site.shutdown()


def framing(*addresses):
    return "".join(
        f'<iframe src="{escape(each)}" width="640" height="420" style="border: 0"></iframe>'
        for each in addresses
    )


def embedded(server, game_id, query=""):
    return framing(f"{server.address}games/{game_id}/embed{query}")


async def assert_fits(page):
    for width, height in SIZES:
        await page.locator("iframe").evaluate(
            "(frame, size) => Object.assign(frame, size)", {"width": width, "height": height}
        )
        frame = page.frames[1]
        await expect(frame.locator("html")).to_have_js_property("clientWidth", width)
        assert await frame.evaluate(OUTSIDE_THE_FRAME) == [], (width, height)
        assert (await frame.locator(".board").bounding_box())["height"] > 0.4 * min(width, height)


async def test_a_player_sees_their_own_game_as_a_stranger_would(visit, blog, server, ann, bob):
    match = await Match.started(ann, bob, rules={"expert": True})
    visitor = await visit(server.address, script=WATCH_STORAGE)
    await visitor.signs_in_as(ann)
    page, sent = visitor.page, []
    await page.goto(blog("Nothing yet"))
    page.on("request", lambda request: sent.append(json.dumps(request.headers)))
    page.on("websocket", lambda socket: socket.on("framesent", lambda text: sent.append(text)))

    await page.goto(blog(embedded(server, match.id, "?lang=fr")))
    frame = page.frame_locator("iframe")
    *_, moved = await match.play(4)

    await expect(frame.locator(".table")).to_have_attribute("data-version", str(moved["version"]))
    await expect(frame.locator("html")).to_have_attribute("lang", "fr")
    await expect(frame.locator("button:enabled, [role=button]")).to_have_count(0)
    await assert_fits(page)

    await bob.do("leaveGame", gameId=match.id)
    await expect(frame.locator(".told")).to_contain_text("abandonne")
    assert await page.frames[1].evaluate("storageUses") == 0
    assert any("connection_init" in each for each in sent)
    assert not any(ann.token in each for each in sent)


async def test_the_replay_page_offers_a_snippet_that_works(visit, blog, server, ann, bob):
    match = await mayage_match.Match.started(ann, bob, visibility="PUBLIC")
    await match.next_card()
    await bob.do("leaveGame", gameId=match.id)
    visitor = await visit(f"{server.address}games/{match.id}/replay")
    page = visitor.page
    await visitor("summary", has_text="another site").click()
    snippet = await page.get_by_label("Paste this").input_value()

    await page.goto(blog(snippet))
    frame = page.frame_locator("iframe")
    await expect(frame.locator(".told")).to_contain_text("The game starts.")
    await frame.get_by_role("slider").press("End")
    await expect(frame.locator(".told")).to_contain_text("gives up")
    await frame.get_by_role("slider").press("ArrowLeft")
    await expect(frame.locator(".overlay .card")).to_be_visible()
    await assert_fits(page)

    async with page.expect_popup() as opening:
        await frame.get_by_role("link").click()
    assert (await opening.value).url == f"{server.address}games/{match.id}/replay"
    await page.goto(page.frames[1].url)
    await expect(visitor(".table")).to_be_visible()
    await visitor.finds_it_accessible()


async def test_a_private_game_needs_its_code_and_a_lessons_has_none(
    visit, blog, http, server, ann, bob
):
    match = await Match.seated(ann, bob, visibility="PRIVATE")
    room = await Classroom.created(http, server, size=2)
    (device,) = await room.start("Anouk Basile")
    in_lesson = embedded(server, await room.game_of(device), f"?code={room.code}")
    visitor = await visit(server.address)
    frame = visitor.page.frame_locator("iframe")

    for member, html in [(ann, embedded(server, match.id)), (room.teacher, in_lesson)]:
        await visitor.page.goto(server.address)
        await visitor.signs_in_as(member)
        await visitor.page.goto(blog(html))
        await expect(frame.locator("h1")).to_have_text("This game is private, or does not exist.")

    await visitor.page.goto(blog(embedded(server, match.id, f"?code={match.invite_code}")))
    await expect(frame.locator("h1")).to_have_text("The game has not started yet.")
    await ann.do("startGame", gameId=match.id)
    await expect(frame.locator(".board")).to_be_visible()

    await bob.do("leaveGame", gameId=match.id)
    await visitor.page.goto(f"{server.address}games/{match.id}/replay?code={match.invite_code}")
    await expect(visitor(".player")).to_be_visible()
    await expect(visitor("summary", has_text="another site")).to_have_count(0)


async def test_nothing_else_can_be_framed(page, blog, server, ann, bob):
    game = f"games/{(await Match.started(ann, bob)).id}"
    others = ["", "me", "classes", game, f"{game}/replay", f"{game}/embed/more", "nowhere"]
    others += ["graphql", "graphql?query={now}", "graphql?query={", f"{game}/log.ndjson"]
    others += ["healthz", "static/any/icon.svg", "static/any/main.js", "static/qr.svg"]
    others += ["static/any/on-demand/embed/page.html", "x" * 3000]
    addresses = [server.address + path for path in [f"{game}/embed", *others]]

    await page.goto(blog(framing(*addresses)))

    shown = [frame.url for frame in page.frames[1:]]
    assert shown == [addresses[0], *["chrome-error://chromewebdata/"] * len(others)]
