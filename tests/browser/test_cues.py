"""Sounds, the pointer of a first game, the tab's title and the screen's wake lock."""

from playwright.async_api import expect

from tests.browser.playing import answer, labyrinth_turn, mayage_until, towards_red
from tests.browser.tables import ANSWER, journey, seated_at
from tests.browser.visitors import PHONE
from tests.support.labyrinth_match import Match

# Each sound is known by its first note.
LISTENING = """
    window.notes = [];
    const { start } = OscillatorNode.prototype;
    OscillatorNode.prototype.start = function (time) {
        notes.push(this.frequency.value);
        start.call(this, time);
    };
    // A test plays faster than sounds end, and a sound that would come late is dropped.
    let seconds = 0;
    Object.defineProperty(AudioContext.prototype, "currentTime", { get: () => (seconds += 5) });
"""
TURN, FIND, DIE, RIGHT, WRONG = 587, 1976, 190, 523, 392
HIDEABLE = """
    let isHidden = false;
    Object.defineProperty(document, "hidden", { get: () => isHidden });
    window.locks = [];
    navigator.wakeLock.request = async () => {
        const lock = { released: false, release: async () => (lock.released = true) };
        locks.push(lock);
        return lock;
    };
    window.setHidden = (hidden) => {
        isHidden = hidden;
        if (hidden) locks.forEach((lock) => lock.release());
        document.dispatchEvent(new Event("visibilitychange"));
    };
"""
POINTED_AT = """(selector) => {
    const ring = document.querySelector(".pointer")?.getBoundingClientRect();
    return ring && [...document.querySelectorAll(selector)].find((control) => {
        const box = control.getBoundingClientRect();
        return ["x", "y", "width", "height"].every((key) => Math.abs(box[key] - ring[key]) < 2);
    });
}"""


async def until(visitor, condition):
    await visitor.page.wait_for_function(f"() => {condition}")


async def heard(visitor):
    return set(await visitor.page.evaluate("notes.splice(0)"))


async def pointed_at(visitor, selector):
    return (await visitor.page.wait_for_function(POINTED_AT, arg=selector)).as_element()


async def follows_the_pointer(visitor, *selectors):
    for selector in selectors:
        await (await pointed_at(visitor, selector)).click()


async def test_labyrinth_teaches_each_step_once(visit, server):
    child = await visit(server.address, **PHONE)
    await child.choose("labyrinth", "Play a bot")

    await pointed_at(child, ".arrow.open")
    await expect(child(".pointer .art")).to_have_css("animation-name", "none")
    await child.page.emulate_media(reduced_motion="no-preference")
    await expect(child(".pointer .art")).to_have_css("animation-name", "hop")
    await child.page.emulate_media(reduced_motion="reduce")
    await child.finds_it_accessible()
    await child.press("Give up")
    await expect(child(".pointer")).to_have_count(0)
    await child.press("Cancel")
    await follows_the_pointer(child, ".arrow.open", ".arrow.chosen")
    await child(".stop").first.wait_for()
    can_walk = await child(".stop").count() > 1
    await follows_the_pointer(child, ".stop:not(:has(.here))" if can_walk else ".stop")
    await pointed_at(child, ".spare")
    await child.page.reload()

    await follows_the_pointer(child, ".spare")  # and no longer at an arrow, which comes before it
    await expect(child(".pointer")).to_have_count(0)


async def test_labyrinth_sounds_a_turn_and_a_find_until_it_is_muted(visit, server):
    child = await visit(server.address, script=LISTENING)
    await child.choose("labyrinth", "Play a bot")
    while not await child(".holdings .arriving").count():
        await labyrinth_turn(child)
    await until(child, f"notes.includes({TURN}) && notes.includes({FIND})")

    await child.press("Turn sound off")
    await child.page.reload()
    await labyrinth_turn(child)
    await child.sees("Your turn!")
    assert await heard(child) == set()

    await child.press("Turn sound on")
    await labyrinth_turn(child)
    await until(child, f"notes.includes({TURN})")


async def test_mayage_teaches_its_steps_and_sounds_a_verdict_only_once_all_have_answered(
    visit, server, ann
):
    match = await journey(ann, ann)
    family = await seated_at(visit, server, ann, match.id, script=LISTENING)

    await follows_the_pointer(family, ".roll")
    await pointed_at(family, ".destination")
    assert DIE in await heard(family)
    await mayage_until(family, ".handover", towards_red)

    await heard(family)
    await follows_the_pointer(family, ".handover .go")
    await answer(family, ANSWER)
    await family.press("I’m ready")
    assert await heard(family) == set()
    await answer(family, "95")
    await family(".outcome").wait_for()
    assert RIGHT in await heard(family)

    await family.press("Carry on")
    await mayage_until(family, ".answer", towards_red)
    await heard(family)
    while not await family(".outcome").count():
        if await family(".handover").count():
            await family.press("I’m ready")
        await answer(family, "95")
        await family(".outcome, .handover").wait_for()
    assert await heard(family) & {RIGHT, WRONG} == {WRONG}


async def test_the_pointer_shows_a_cards_choices_together(visit, server, ann):
    match = await journey(ann, ann, sheet=f"question,answer,wrong 1\n6 x 7?,{ANSWER},41\n")
    family = await seated_at(visit, server, ann, match.id)

    await mayage_until(family, ".answer")

    form = await pointed_at(family, ".answer")
    assert len(await form.query_selector_all(".choices button")) == 2
    await expect(family(".pointer .art")).to_have_count(0)  # a hand would seem to pick one


async def test_a_hidden_tab_says_that_it_is_your_turn_and_the_screen_stays_on_in_play(
    visit, server, ann, bob
):
    held = "locks.filter((lock) => !lock.released).length"
    match = await Match.started(ann, bob, visibility="PRIVATE")
    child = await seated_at(visit, server, bob, match.id, script=HIDEABLE)
    await until(child, f"{held} === 1")

    await child.page.evaluate("setHidden(true)")
    assert "Your turn" not in await child.page.title()
    await match.play(2)
    await expect(child.page).to_have_title("🔔 Your turn! · Tablée")
    await child.page.evaluate("setHidden(false)")
    assert await child.page.title() == "Your turn! · Tablée"
    await until(child, f"{held} === 1")

    await ann.do("pauseGame", gameId=match.id)
    await until(child, f"{held} === 0")
    await ann.do("resumeGame", gameId=match.id)
    await until(child, f"{held} === 1")
    await child(".brand").click()
    await until(child, f"{held} === 0")
