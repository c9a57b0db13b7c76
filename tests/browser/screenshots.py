"""Takes the manual's pictures, in real games and a real lesson. `scripts/screenshots` runs it."""

import asyncio
import io
import shutil
import sys
from functools import partial
from pathlib import Path

from PIL import Image
from playwright.async_api import async_playwright

from tests.browser.lesson_screenshots import lesson_screens
from tests.browser.playing import OPEN_ARROW, labyrinth_turn, mayage_step, mayage_until
from tests.browser.visitors import CHROMIUM_FLAGS, Visitor
from tests.support.clients import http_client
from tests.support.mayage_match import shipped_solution
from tests.support.servers import Server, enterable_folder

IMAGES = Path(__file__).parents[2] / "docs/images"
SCREEN = {"width": 1120, "height": 760}
LIT_WORLD = ".space.lit:has(.land)"
CARD_IN_PLAY = "{ waitingFor state { ... on MayageState { card { draw deck key prompt } } } }"


async def labyrinth(child):
    await child.choose("labyrinth", "Play together")
    await child.press("Add a bot", "Start")
    for _ in range(5):
        await labyrinth_turn(child)
    await child(OPEN_ARROW).first.wait_for()
    await child.press("Hint")


async def mayage(child, server, http):
    await child.choose("mayage", "Play together")
    await child.press("Add a bot", "Start")
    api = await child.through_the_api(http, server)
    while True:
        await mayage_until(child, ".answer, .destination[role=button]")
        if await child(".answer").count():
            await answer_rightly(api, child.game_id)
            await child(".outcome").wait_for()
        elif await child(".suitcase .arriving").count() >= 6 and await child(LIT_WORLD).count():
            return
        await mayage_step(child)


async def answer_rightly(api, game_id):
    game = await api.game(game_id, CARD_IN_PLAY)
    card = game["state"]["card"]
    answer = {"draw": card["draw"], "answer": shipped_solution("en", card)}
    for color in {"RED", "YELLOW"}.intersection(game["waitingFor"]):
        await api.do("answerCard", gameId=game_id, color=color, **answer)


async def photograph(child, name):
    await child.page.mouse.move(0, 0)
    picture = Image.open(io.BytesIO(await child.page.screenshot())).convert("RGB")
    few_colors = picture.quantize(255, Image.Quantize.FASTOCTREE)
    few_colors.save(IMAGES / f"{name}.png", optimize=True)


async def take_pictures(server, chromium):
    async with (
        http_client() as http,
        async_playwright() as playwright,
        await playwright.chromium.launch(executable_path=chromium, args=CHROMIUM_FLAGS) as browser,
    ):
        child = await Visitor.arriving(browser, server.address, viewport=SCREEN)
        await labyrinth(child)
        await photograph(child, "labyrinth")
        await child.page.goto(server.address)
        await mayage(child, server, http)
        await photograph(child, "mayage")
        visit = partial(Visitor.arriving, browser)
        for language in ("en", "fr"):
            async for name, visitor in lesson_screens(visit, http, server, language):
                await photograph(visitor, f"lesson-{name}.{language}")


if __name__ == "__main__":
    found = shutil.which("chromium") or sys.exit("Needs `chromium` on the PATH.")
    IMAGES.mkdir(exist_ok=True)
    with enterable_folder() as folder, Server(TABLEE_DATA_DIR=folder) as running:
        asyncio.run(take_pictures(running, found))
