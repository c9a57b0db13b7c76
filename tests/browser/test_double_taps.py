"""A double tap acts once, and never on the control that its first tap brought up."""

from playwright.async_api import expect

from tests.browser.playing import OPEN_ARROW
from tests.browser.visitors import PHONE


async def test_a_double_tap_acts_once_and_holds_back_neither_keys_nor_other_spots(visit, server):
    child = await visit(f"{server.address}new/labyrinth", **PHONE)
    expert = child.page.get_by_label("Expert game")
    await child.double_taps(expert, 120)
    await expect(expert).to_be_checked()
    await child.page.goto(server.address)
    await child.choose("labyrinth", "Play a bot")
    await child(OPEN_ARROW).first.wait_for()
    version = await child.version()

    await child.double_taps(child(".spare"), 120)  # meant to be tapped again and again
    await expect(child(".turning")).to_have_attribute("style", "transform: rotate(180deg);")

    await child.hurries(120)
    await child.double_taps(child(OPEN_ARROW).first, 300, onto=child(".arrow.chosen"))
    await child.hurries(120)
    await child(OPEN_ARROW).last.tap()
    await expect(child(OPEN_ARROW).last).to_contain_class("chosen")
    assert await child.version() == version

    await child.hurries(120)
    await child(".arrow.chosen").tap()
    await child(".arrow.chosen").press("Enter")
    await child.sees("Tap a lit tile")
    await expect(child("#announcer p", has_text="pushes")).to_have_count(1)
