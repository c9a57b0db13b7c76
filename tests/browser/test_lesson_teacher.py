"""A lesson, from the teacher's screen and the projector."""

from playwright.async_api import expect

from tests.browser.classroom import TO_PERFORM, help_pupil
from tests.browser.playing import answer, mayage_until
from tests.browser.tables import NUMBERS
from tests.browser.visitors import PHONE
from tests.support.accounts import call
from tests.support.lessons import ask
from tests.support.mayage_match import pack_input


async def test_a_lesson_opens_with_last_times_choices_and_only_once(visit, room, bob):
    form = f"lessons/new?class={room.class_id}"
    teacher = await room.teachers_screen(visit, form, **PHONE)
    await teacher.page.get_by_label("Review").check()
    await expect(teacher.page.get_by_label("race", exact=False)).to_have_count(0)
    await teacher.finds_it_accessible()
    choices = ["Labyrinth", "Cars 3", "30 min", "60 s"]
    for name in choices:
        await teacher.page.get_by_label(name).check()
    await teacher.press("Open the lesson")
    await teacher.sees("30 min left")
    await expect(teacher.button("Start")).to_be_disabled()

    lesson = teacher.page.url
    await teacher.page.goto(room.address + form)
    await expect(teacher.page).to_have_url(lesson)
    await teacher.press("End", "Yes", "Another lesson")
    for name in choices:
        await expect(teacher.page.get_by_label(name)).to_be_checked()

    await teacher.signs_in_as(bob)
    await teacher.sees("This class was not found")


async def test_last_times_topic_is_found_again_in_a_pack_that_has_been_edited(visit, room):
    header, halves = "question,answer,skill\n", "What is half of 8?,4,halves\n"
    await room.open_with_cards(header + halves, gameMaster=True, level=2, skills=[0])
    await room.do("endLesson")
    edited = pack_input(header + "What is 1 + 1?,2,addition\n" + halves)
    await call(room.teacher, "replacePack", key=room.pack, input=edited)

    teacher = await room.teachers_screen(visit, f"lessons/new?class={room.class_id}")
    await teacher(".topic summary").click()
    await expect(teacher.page.get_by_role("checkbox", name="halves")).to_be_checked()
    await teacher.press("Open the lesson")
    await teacher.sees("Scan, or type the code")

    select = "{ choices { rules { ... on MayageRules { pack gameMaster level skillNames } } } }"
    (lesson,) = await ask(room.teacher, "lessons", select, classId=room.class_id, first=1)
    assert lesson["choices"]["rules"] == {
        "pack": room.pack,
        "gameMaster": True,
        "level": 2,
        "skillNames": ["halves"],
    }


async def test_the_teacher_regroups_and_sees_who_is_offline_or_stuck(visit, room):
    await room.open()
    shared = await room.device("Anouk", "Basile")
    await room.device("Cléo")
    teacher = await room.teachers_screen(visit, **PHONE)
    await teacher.sees("3 of 6 here")
    await expect(teacher(".lesson-group")).to_have_count(1)
    await teacher.finds_it_accessible()

    await teacher(".lesson-device", has_text="Cléo").click()
    await teacher.press("A table of their own")
    await expect(teacher(".lesson-group", has_text="Cléo")).to_contain_text("Little bot")
    await teacher.press("Start")
    await expect(teacher(".lesson-table .board")).to_have_count(2)
    await expect(teacher(".needing-help .tag")).to_have_text(["Offline"] * 3)
    await teacher.finds_it_accessible()

    await help_pupil(teacher, "Cléo", "Has left the room", "Yes")
    await teacher.sees("2 of 6 here")
    async with shared.socket() as socket:
        await room.follow(socket)
        await expect(teacher(".needing-help")).to_have_count(0)
        now = await teacher.page.evaluate("Date.now() / 1000")
        await teacher.page.clock.set_fixed_time(now + 130)
        await expect(teacher(".needing-help .tag")).to_have_text(["Stuck for 2 min"])

        await teacher.press("Pause")
        await expect(teacher(".needing-help")).to_have_count(0)


async def test_a_pupil_who_is_let_in_is_shown_the_code_and_is_not_here_until_they_join(visit, room):
    await room.start("Anouk Basile")
    await room.do("lockLesson")
    teacher = await room.teachers_screen(visit, **PHONE)
    projector = await room.teachers_screen(visit, f"lessons/{room.id}?projector")
    await expect(projector(".lesson-table")).to_have_count(1)
    await expect(projector(".code")).to_have_count(0)

    await help_pupil(teacher, "Cléo", "Let in")
    for code in (teacher(".freed-code"), projector(".code")):
        await expect(code).to_have_text(f"{room.code[:4]}-{room.code[4:]}")
    await teacher.sees("2 of 6 here")

    await room.device("Cléo")
    await teacher.sees("3 of 6 here")
    await expect(projector(".code")).to_have_count(0)


async def test_a_card_to_perform_is_judged_from_the_queue(visit, room):
    await room.open_with_cards(TO_PERFORM, gameMaster=True, skills=[0])
    device = await room.tablet(visit, "Anouk", "Basile")
    teacher = await room.teachers_screen(visit, **PHONE)
    await teacher.press("Start")

    await mayage_until(device, ".card .prompt")
    card = teacher(".card-queue > li")
    await expect(card).to_contain_text("Mime a cat.")
    await teacher.finds_it_accessible()
    await card.get_by_role("button", name="Right").first.click()
    if await card.get_by_role("button", name="Give umbrellas").count():
        await teacher.press("Give umbrellas: 1")

    await expect(device(".outcome")).to_contain_text("Well done")
    await expect(card).to_have_count(0)
    await expect(teacher(".lesson-table .answer-mark.PASSED")).to_have_count(1)


async def test_an_answer_is_shown_to_the_teacher_who_overrules_it_and_never_projected(visit, room):
    await room.open_with_cards(NUMBERS)
    device = await room.tablet(visit, "Anouk")
    teacher = await room.teachers_screen(visit)
    projector = await room.teachers_screen(visit, f"lessons/{room.id}?projector")
    await expect(projector(".code")).to_have_text(f"{room.code[:4]}-{room.code[4:]}")
    await expect(projector(".present .first-name")).to_have_text(["Anouk"])
    await projector.finds_it_accessible()
    await teacher.press("Start")

    await mayage_until(device, ".answer")
    await answer(device, "41")
    await expect(teacher(".lesson-table .answer-mark.MISSED")).to_have_count(1)
    await help_pupil(teacher, "Anouk", "Count as right")
    await expect(teacher("dialog")).to_contain_text("Answered: 41")
    await expect(teacher(".lesson-table .answer-mark.PASSED")).to_have_count(1)
    await teacher.finds_it_accessible()

    await expect(projector(".lesson-table .board")).to_have_count(1)
    await expect(projector(".answer-mark, .holdings, .card, .alert")).to_have_count(0)
