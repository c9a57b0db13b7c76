"""Plays both games by clicking."""

from playwright.async_api import expect

from tests.domain.mayage.trips import distances_from

ANSWER = "42"  # to every card of the sheets that these tests upload
WORLDS = {
    "numbers": "abacus",
    "words": "quill",
    "shapes": "set-square",
    "time": "hourglass",
    "nature": "magnifier",
    "body": "drum",
    "logic": "jigsaw",
}
OPEN_ARROW = ".arrow[aria-disabled=false]"
MAYAGE_CONTROLS = (
    ".roll:enabled, .destination[role=button], .answer, .handover, .outcome, .departure"
)
SPACES_AND_OBJECTS = """() => [
    [...document.querySelectorAll(".destination")].map((space) => space.dataset.space),
    [...document.querySelectorAll(".in-turn .arriving use")].map((e) => e.href.baseVal.slice(1)),
]"""


async def labyrinth_turn(player):
    """Follows the hint. Gives False once the game is over."""
    await player(f"{OPEN_ARROW}, .ending").first.wait_for()
    if await player(".ending").count():
        return False
    await player("button.tool:has([href='#bulb'])").click()
    await player(".arrow.chosen").click()
    await player(".stop.hinted").click()
    await expect(player(".stop")).to_have_count(0)
    return True


async def labyrinth_to_the_end(player):
    while await labyrinth_turn(player):
        pass


async def mayage_step(player):
    """Does the one thing that the screen asks for. Gives False once the game is over."""
    await player(f"{MAYAGE_CONTROLS}, .ending").first.wait_for()
    if await player(".ending").count():
        return False
    if await player(".outcome, .departure").count():
        # It also goes by itself, so there may be nothing left to click.
        await player(".card .go").evaluate_all("(all) => all.forEach((each) => each.click())")
    elif await player(".handover").count():
        await player(".handover button").click()
    elif await player(".answer").count():
        await answer(player, ANSWER)
    elif await player(".roll:enabled").count():
        await player(".roll").click()
    elif await player(".destination[role=button]").count():
        await walk(player)
    return True


async def mayage_to_the_end(player):
    while await mayage_step(player):
        pass


async def mayage_until(player, selector, cost=None):
    while True:
        await player(f"{MAYAGE_CONTROLS}, {selector}").first.wait_for()
        if await player(selector).count():
            return
        if cost and await player(".destination[role=button]").count():
            await walk(player, cost)
        else:
            await mayage_step(player)


async def answer(player, text):
    form = await player(".answer").element_handle()
    if await player(".pad").count():
        for digit in text:
            await player(".pad").get_by_text(digit).click()
        await player(".answer .go").click()
    elif await player(".answer input").count():
        await player(".answer input").fill(text)
        await player(".answer .go").click()
    else:
        right = player(".choices button").filter(has_text=text)
        await (right if await right.count() else player(".choices button")).first.click()
    await form.wait_for_element_state("hidden")


async def walk(player, cost=None):
    """By default, towards the nearest world whose object is missing."""
    lit, held = await player.page.evaluate(SPACES_AND_OBJECTS)
    best = min(lit, key=cost) if cost else nearest_to_a_missing_object(lit, held)
    await player(f"[data-space={best}]").click()


def nearest_to_a_missing_object(spaces, held):
    missing = [world for world, picture in WORLDS.items() if picture not in held] or list(WORLDS)
    return min(spaces, key=lambda space: min(map(distances_from(space).get, missing)))


def towards_red(space):
    reds = (steps for key, steps in distances_from(space).items() if key.endswith("rim-b"))
    return (space in WORLDS, min(reds))


async def upload(teacher, sheet):
    file = {"name": "week 12.csv", "mimeType": "text/csv", "buffer": sheet.encode()}
    await teacher("input[type=file]").set_input_files(file)
