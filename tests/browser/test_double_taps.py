"""A double tap acts once, and never on the control that its first tap brought up."""

from playwright.async_api import expect

from tests.browser.playing import OPEN_ARROW
from tests.browser.tables import SMALL_PHONE, journey, seated_at
from tests.browser.visitors import PHONE

CHOICES = """question,answer,wrong 1,wrong 2,wrong 3
Which is blue?,The sky at noon,Fresh grass,A ripe tomato,A lemon
"""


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
    await child.button("Stay here").wait_for()
    await expect(child("#announcer p", has_text="pushes")).to_have_count(1)


async def test_a_second_tap_neither_answers_a_card_nor_asks_to_finish(visit, server, ann):
    match = await journey(ann, ann, sheet=CHOICES)
    await match.umbrella_card()
    family = await seated_at(visit, server, ann, match.id, **SMALL_PHONE)

    await family.double_taps(family.button("I’m ready"), 300, onto=family(".choices button"))
    await family.page.set_viewport_size({"width": 1280, "height": 720})
    await family.double_taps(
        family.button("Pause"),
        120,
        onto=family(".actions:not(:has([href='#pause'])) button:visible"),
    )

    await family.sees("The game is paused")
    await expect(family("dialog")).to_have_count(0)
    assert {"__typename": "CardAnswered"} not in (
        await ann.game(match.id, "{ events { __typename } }")
    )["events"]
