"""A lesson, from the pupils' devices."""

import re

import pytest
from playwright.async_api import expect

from tests.browser.classroom import help_pupil, pick, tile
from tests.browser.playing import OPEN_ARROW, labyrinth_turn
from tests.browser.visitors import MARKUP, PHONE
from tests.support.lessons import Classroom, change_class

PAWNS = "[...document.querySelectorAll('.board .pawn')].map((pawn) => pawn.style.transform)"
ALL_THAT_IT_KEEPS = """() => JSON.stringify([
    { ...localStorage }, { ...sessionStorage }, document.title, document.body.textContent,
])"""


async def test_a_device_stays_in_its_lesson_then_keeps_no_name_and_remembers_its_pupils(
    visit, room
):
    await change_class(room.teacher, "updateClass", classId=room.class_id, name=MARKUP)
    await room.open()
    device = await room.tablet(visit, **PHONE)
    await device.sees(MARKUP)
    await device.finds_it_accessible()
    await pick(device, "Anouk", "Basile")
    await device.sees("Wait for your teacher")

    await room.do("startLesson")
    await labyrinth_turn(device)
    for elsewhere in ("", "me", "match/labyrinth", "lessons/new"):
        await device.page.goto(room.address + elsewhere)
        await expect(device(".seat b")).to_contain_text([re.compile("Anouk|Basile")] * 2)
    await expect(device(".seat .pupil-picture")).to_have_count(2)
    await expect(device("#app a")).to_have_count(0)
    await expect(device(".menu button")).to_have_text(
        ["Change who is here", "Turn sound off", "Français", "About this site", "Back to the game"]
    )
    await labyrinth_turn(device)
    await room.do("pauseLesson")
    await expect(device(".pause-overlay")).to_have_text("The game is paused")

    await room.do("endLesson")
    await expect(device(".ending")).to_contain_text("Anouk")
    await expect(device("#app .ending a")).to_have_count(0)
    await device.press("Goodbye")
    await device.sees("The lesson is over")
    assert not re.search("Anouk|Basile|Cléo", await device.page.evaluate(ALL_THAT_IT_KEEPS))
    await device.press("Home")
    await device.sees("What shall we play?")

    await room.open()
    await device.page.get_by_label("Invite code").fill(room.code.lower())
    await device.press("Join", "Same as last time")
    await expect(device(".at-device .first-name")).to_have_text(["Anouk", "Basile"])


async def test_a_pupil_picked_meanwhile_a_fifth_pupil_and_a_lock_are_each_refused(visit, room):
    names = ["Anouk", "Basile", "Cléo", "Driss", "Elsa", "Farid"]
    await room.open()
    device = await room.tablet(visit)
    for name in names[:4]:
        await tile(device, name).click()
    await expect(tile(device, "Elsa")).to_be_disabled()

    await room.device("Anouk")
    await device.press("That’s us")
    await expect(device(".notice")).to_be_visible()
    await expect(tile(device, "Anouk")).to_be_disabled()
    await expect(device(".joining .first-name")).to_have_text(names[1:4])

    await room.do("lockLesson")
    await device.press("That’s us")
    await device.sees("You can’t join just now")
    await room.do("unlockLesson")
    await device.press("Try again", "That’s us")
    await expect(device(".at-device .first-name")).to_have_text(names[1:4])


async def test_pupils_play_on_from_another_tablet_in_a_locked_lesson(visit, room):
    await room.open()
    old = await room.tablet(visit, "Anouk", "Basile")
    teacher = await room.teachers_screen(visit, **PHONE)
    await teacher.press("Start", "Lock")
    await labyrinth_turn(old)
    await old(OPEN_ARROW).first.wait_for()
    before = await old.page.evaluate(PAWNS)

    await help_pupil(teacher, "Anouk", "Send the device away", "Yes")
    await old.press("Home")
    await old.sees("What shall we play?")
    await expect(teacher(".needing-help .tag")).to_have_text(["No device"] * 2)

    new = await visit(room.address)
    await new.page.get_by_label("Invite code").fill(await teacher(".freed-code").text_content())
    await new.press("Join")
    await expect(new(".pupil-tile .first-name")).to_have_text(["Anouk", "Basile"])
    await pick(new, "Anouk", "Basile")
    await new(OPEN_ARROW).first.wait_for()
    assert await new.page.evaluate(PAWNS) == before
    await labyrinth_turn(new)
    await expect(teacher(".needing-help")).to_have_count(0)


async def test_a_pupil_who_is_freed_after_the_names_were_read_can_be_picked(visit, room):
    await room.start("Anouk Basile")
    device = await room.tablet(visit, **PHONE)
    await expect(tile(device, "Anouk")).to_be_disabled()

    await room.do("freePupil", "Anouk")
    await device.press("Look again")
    await pick(device, "Anouk")
    await device(".table").wait_for()


async def test_a_device_left_in_a_forgotten_lesson_takes_the_next_classs_code(visit, room, http):
    await room.open()
    device = await room.tablet(visit, "Anouk", **PHONE)
    following = await Classroom.created(http, room.teacher.server, size=2)
    await following.open()

    await device.press("Change who is here")
    await device.page.get_by_text("Join another lesson").click()
    await device.finds_it_accessible()
    await device.page.get_by_label("Invite code").fill(following.code)
    await device.page.keyboard.press("Enter")
    await expect(device(".picker .pupil-tile")).to_have_count(2)
    await pick(device, "Basile")
    await device.page.goto(room.address)
    await expect(device.page).to_have_url(f"{room.address}lessons/{following.id}")


async def test_a_device_with_a_latecomer_shows_whichever_table_waits_for_it(visit, room):
    await room.open(tableSize=2)
    device = await room.tablet(visit, "Anouk")
    await room.device("Basile")
    await room.do("startLesson")
    await device(".table").wait_for()

    await room.device("Driss")
    await device.press("Change who is here")
    await expect(tile(device, "Anouk")).to_be_disabled()
    await pick(device, "Cléo")

    teacher = await room.teachers_screen(visit)
    await expect(teacher(".lesson-table")).to_have_count(2)
    for mine, other in [("Anouk", "Basile"), ("Cléo", "Driss")]:
        if await teacher(".awaited", has_text=other).count():
            await help_pupil(teacher, other, "Pass the turn")
        await expect(teacher(".awaited", has_text=mine)).to_have_count(1)
    for _ in range(2):
        await labyrinth_turn(device)
    await expect(teacher(".awaited .first-name")).to_have_text(["Basile", "Driss"])


@pytest.mark.lengthy
async def test_a_device_follows_its_pupils_to_their_next_table_after_losing_the_network(
    visit, room, http
):
    await room.open()
    device = await room.tablet(visit, "Anouk", "Basile")
    await room.do("startLesson")
    await labyrinth_turn(device)
    api = await device.through_the_api(http, room.teacher.server)
    first_game = await room.game_of(api)

    await room.end_game(api)
    await device.sees("The next game is coming")
    device.expects_outage = True
    await device.page.context.set_offline(True)
    await room.until(lambda lesson: first_game not in [t["gameId"] for t in lesson["tables"]])
    await device.page.context.set_offline(False)

    await device(OPEN_ARROW).first.wait_for()
    version = int(await device.version())
    await labyrinth_turn(device)
    (table,) = (await room.lesson())["tables"]
    assert table["gameId"] != first_game
    assert table["game"]["version"] > version


async def test_a_device_that_slept_through_the_end_is_released(visit, room):
    await room.open()
    device = await room.tablet(visit, "Anouk")
    await device.page.goto("about:blank")

    await room.do("endLesson")
    await device.page.goto(room.address)

    await device.sees("The lesson is over")
    await device.press("Home")
    await device.sees("What shall we play?")
    for address in ("lessons/nonsense", f"lessons/{room.id}x?code={room.code}"):
        await device.page.goto(room.address + address)
        await expect(device("h1")).to_contain_text(re.compile("not open to you|can’t join"))
