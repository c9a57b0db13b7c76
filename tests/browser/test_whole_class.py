"""A teacher, eight tablets and 24 pupils, with nothing but the screens."""

import time
from collections import Counter

import pytest
from playwright.async_api import expect

from tests.browser.classroom import TABLET, TRIOS, over_plain_http, pick, signed_in
from tests.browser.playing import ANSWER, answer, mayage_until
from tests.browser.tables import NUMBERS
from tests.browser.visitors import together
from tests.support import accounts, mayage_match
from tests.support.clients import eventually
from tests.support.lessons import NAMES

PROGRESS = """{ myClasses { progress { pupil { name } tried passed unanswered } } }"""


async def type_the_code(tablet, code):
    await tablet.page.get_by_label("Invite code").fill(code)
    await tablet.press("Join")


async def arrive(tablet, code, trio):
    await type_the_code(tablet, code)
    await pick(tablet, *trio)


async def come_back(tablet, code):
    await tablet.press("Goodbye", "Home")
    await type_the_code(tablet, code)
    await tablet.press("Same as last time")


async def play_a_card(tablet, tried, passed):
    """Stops at a roll, with no card left open. About half of the answers are right."""
    await mayage_until(tablet, ".answer")
    while await tablet(".answer").count():
        name = await tablet(".answer .who").inner_text()
        (name,) = (each for each in NAMES if each in name)
        is_right = (NAMES.index(name) // 3 + tried[name]) % 2 == 0
        await answer(tablet, ANSWER if is_right else "7")
        tried[name] += 1
        passed[name] += is_right
        await mayage_until(tablet, ".answer, .roll:enabled")


async def start_and_see_every_table(teacher, tablets):
    await teacher.sees("24 of 24 here")
    await teacher.press("Start")
    await expect(teacher(".lesson-table .board")).to_have_count(len(tablets))
    for tablet, trio in zip(tablets, TRIOS, strict=True):
        await expect(tablet(".seat .who b")).to_have_text(trio)
        await expect(tablet(".roll")).to_be_enabled()


@pytest.mark.lengthy
@pytest.mark.timeout(400)
async def test_a_class_goes_from_a_pasted_list_to_its_progress_after_two_lessons(
    visit, server, ann
):
    address = over_plain_http(server)
    await accounts.register(ann)
    await mayage_match.upload(ann, NUMBERS, name="Times tables")
    teacher = await signed_in(visit, ann, address, "classes/new")
    tablets = [await visit(address, **TABLET) for _ in TRIOS]
    tried, passed = Counter(), Counter()

    began = time.monotonic()
    await teacher.page.get_by_label("Name of the class").fill("Year 2")
    await teacher("textarea").fill("\n".join(f"{name} DURAND" for name in NAMES))
    await teacher.press("Read the list", "Create the class", "Start a lesson")
    await teacher.page.get_by_label("Times tables").check()
    await teacher.press("Open the lesson")
    code = await teacher(".code").inner_text()
    await together(*(arrive(each, code, trio) for each, trio in zip(tablets, TRIOS, strict=True)))
    await start_and_see_every_table(teacher, tablets)
    print(f"From the list to every table playing: {time.monotonic() - began:.0f} s.")
    await together(*(play_a_card(tablet, tried, passed) for tablet in tablets))
    await teacher.press("End", "Yes", "Another lesson", "Open the lesson")

    code = await teacher(".code").inner_text()
    await together(*(come_back(tablet, code) for tablet in tablets))
    await start_and_see_every_table(teacher, tablets)
    await together(*(play_a_card(tablet, tried, passed) for tablet in tablets))
    await teacher.press("End", "Yes")

    async def progress():
        (taught,) = (await ann.data(PROGRESS))["myClasses"]
        rows = taught["progress"]
        return sum(row["tried"] for row in rows) >= tried.total() and rows

    rows = await eventually(progress)
    assert 0 < passed.total() < tried.total()
    assert {row.pop("pupil")["name"]: row for row in rows} == {
        name: {"tried": tried[name], "passed": passed[name], "unanswered": 0} for name in NAMES
    }
    await teacher.press("See the class’s progress")
    for name in tried:
        row = teacher("tbody tr", has_text=name).first
        await expect(row).to_contain_text(f"{passed[name]} of {tried[name]}")
