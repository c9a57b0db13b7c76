"""On a shared device, a secret is shown only on purpose, to its seat, and hides again."""

from playwright.async_api import expect

from tests.browser.playing import OPEN_ARROW
from tests.browser.tables import SMALL_PHONE, seated_at, shared_expert_maze

LEAKS = ".goal, .hinted, .target .arriving, .stop[aria-label*='the target']"
TO_FIND = "{ state { ... on LabyrinthState { turn phase pawns { color remaining } } } }"


async def test_a_target_shows_after_the_others_look_away_and_hides_again(visit, server, ann):
    match = await shared_expert_maze(ann, 2)
    family = await seated_at(visit, server, ann, match.id, **SMALL_PHONE)
    await family.page.clock.install()
    await family(OPEN_ARROW).first.wait_for()

    for control in ("Hint", "Show mine"):
        await family.press(control)
        await family.sees("Red fox, it’s your go. The others look away!")
        await expect(family(f"{LEAKS}, .arrow.chosen")).to_have_count(0)
        await family.press("Cancel")
        await expect(family(LEAKS)).to_have_count(0)

    await family.press("Show mine", "I’m ready")
    await expect(family(".target .arriving")).to_be_visible()
    await family.page.clock.fast_forward(8000)
    assert await family(LEAKS).count() == 0

    await family.press("Show mine", "I’m ready")
    await family.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    assert await family(LEAKS).count() == 0

    await family.press("Hint", "I’m ready", "Hide")
    await family(".arrow.chosen").click()
    await family(".stop").first.wait_for()
    assert await family(LEAKS).count() == 0  # no bulb, which would tell where the target lies

    await family.press("Hint", "I’m ready")
    await family(".stop.hinted").click()
    await family.sees("Yellow chick is playing")
    assert await family(LEAKS).count() == 0


async def test_a_seat_with_all_its_tokens_is_shown_its_home_without_asking(visit, server, ann):
    match = await shared_expert_maze(ann, 4)
    while True:
        state = (await ann.game(match.id, TO_FIND))["state"]
        if {"color": state["turn"], "remaining": 0} in state["pawns"]:
            break
        await match.play(2)

    family = await seated_at(visit, server, ann, match.id)

    await expect(family(".target b")).to_have_text("Your home")
    await family.press("Hint")
    await expect(family(".arrow.chosen")).to_be_visible()
    await expect(family(".goal")).to_be_visible()
