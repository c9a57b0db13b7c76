import re
from datetime import UTC, datetime

from playwright.async_api import expect

from tests.browser.visitors import MARKUP, PHONE
from tests.support.accounts import PASSWORD, new_login
from tests.support.classes import (
    change,
    names,
    new_class,
    new_teacher,
    read_class,
    with_past_lessons,
)
from tests.support.clients import eventually


async def opened(visit, teacher, path, **options):
    visitor = await visit(f"{teacher.server.address}classes", **options)
    await visitor.signs_in_as(teacher)
    await visitor.page.goto(teacher.server.address + path)
    return visitor


def where_it_is_noon():
    """Near midnight, a lesson that began a day ago ends today, and "today" is about to change."""
    return f"Etc/GMT{datetime.now(UTC).hour - 12:+}"


async def progress_after(teacher, found, lessons, **options):
    """Once it counts them all: a read waits only a second for the projection."""
    answered = await with_past_lessons(teacher, found, lessons, **options)

    async def counted():
        rows = (await read_class(teacher, found["id"], "progress { tried passed }"))["progress"]
        return sum(row["tried"] for row in rows) == answered.total() and rows

    return await eventually(counted)


async def test_a_teacher_goes_from_no_login_to_a_class_with_a_corrected_list(visit, http, server):
    ann = await visit(f"{server.address}classes", **PHONE, timezone_id="Europe/Paris")
    await ann.sees("you need a login")
    await ann("input[name=login]").fill(new_login())
    await ann("input[name=newPassword]").fill(PASSWORD)
    await ann.page.keyboard.press("Enter")
    await ann.sees("recovery code")
    await ann.press("New class")

    await ann("textarea").fill("Class 2B\nOkafor Chidi\nNowak Chidi\nNowak Bartek\nNowak Bartek")
    await ann.press("Read the list")
    await ann.sees("Not taken for pupils: “Class 2B”")
    await ann.press("Swap first and last names")
    kept = ann(".list-preview b")
    await expect(kept).to_have_text(["Chidi O.", "Chidi N.", "Bartek Nowak", "Bartek Nowak"])
    await ann.finds_it_accessible()
    await ann.press("Create the class")
    await ann.sees("Give the class a name first")
    await ann.page.get_by_label("Name of the class").fill(MARKUP)
    await ann.press("Create the class")
    await ann.sees("Two pupils would have the same name")
    await ann.page.get_by_label("First name 4").fill("Ana Paula")
    await ann.press("Create the class")

    await expect(ann("h1")).to_have_text(MARKUP)
    await ann.finds_it_accessible()
    made = await read_class(await ann.through_the_api(http, server), ann.page.url.split("/")[-1])
    assert names(made) == ["Chidi O.", "Chidi N.", "Bartek", "Ana Paula"]
    assert made["timeZone"] == "Europe/Paris"
    await expect(ann.button("Start a lesson")).to_have_attribute(
        "href", f"/lessons/new?class={made['id']}"
    )


async def test_a_teacher_changes_pupils_and_colleagues_and_deletes_the_class(visit, http, server):
    teacher, colleague = await new_teacher(http, server), await new_teacher(http, server)
    made = await new_class(teacher, "Léa", "Tom")
    ann = await opened(visit, teacher, f"classes/{made['id']}")
    await ann.page.get_by_label("Level of Tom").select_option("2")
    await ann.press("Change Tom", "Change the picture")
    await ann.page.get_by_label("🚀").check()
    await ann.page.get_by_label("First name").fill("Thomas")
    await ann.finds_it_accessible()
    await ann.press("Save", "Change Léa", "Erase this pupil", "Erase for good")
    await ann.sees("Pupils: 1")

    await ann.press("Add pupils")
    sheet = {"name": "a.csv", "mimeType": "text/csv", "buffer": b"Nom;Pr\xe9nom\nROUX;Thomas"}
    await ann("input[type=file]").set_input_files(sheet)
    await ann.press("Add to the class")
    await ann.page.get_by_label("A colleague’s login").fill(colleague.login)
    await ann.press("Add a colleague")
    await ann.button(f"Remove {colleague.login}").wait_for()
    thomas, newcomer = (await read_class(colleague, made["id"]))["pupils"]
    assert (thomas["name"], thomas["picture"], thomas["level"]) == ("Thomas", "🚀", 2)
    assert newcomer["name"] == "Thomas R."

    await ann.press("Delete the class")
    await ann.page.get_by_label("to confirm").fill("ce1")
    await ann.press("Erase for good")
    await ann.sees("You have no class yet")
    await ann.page.goto(f"{server.address}classes/{made['id']}")
    await ann.sees("We can’t find this class")


async def test_progress_is_a_grid_that_opens_on_a_pupil_and_prints_a_page_each(visit, http, server):
    teacher = await new_teacher(http, server)
    made = await new_class(teacher, "Léa", "Tom", "Zoé", timeZone=where_it_is_noon())
    lea, *_ = await progress_after(teacher, made, lessons=6)
    ann = await opened(visit, teacher, f"classes/{made['id']}/progress", **PHONE)
    await expect(ann("tbody td").first).to_contain_text(f"{lea['passed']} of {lea['tried']}")
    await ann.finds_it_accessible()
    await ann.page.evaluate("window.print = () => { window.hasPrinted = true; }; 0")
    await ann.press("Print a page for each pupil")
    await ann.page.wait_for_function("() => window.hasPrinted")
    for paper in ("A4", "Letter"):
        margin = dict.fromkeys(("top", "bottom", "left", "right"), "12mm")
        printed = await ann.page.pdf(format=paper, margin=margin)
        assert len(re.findall(rb"/Type /Page\b", printed)) == 3
    async with ann.page.expect_download() as download:
        await ann.press("Download a sheet")
    assert f"Léa,,All skills,{lea['tried']}," in (await (await download.value).path()).read_text()

    await ann("tbody").get_by_text("Léa").click()
    await ann.press("Count as right")
    await ann.sees("Counted as right by a teacher")
    await expect(ann(".on-screen dd").nth(1)).to_have_text(str(lea["passed"] + 1))
    await ann.finds_it_accessible()

    await ann.page.go_back()
    await expect(ann("tbody td").first).to_contain_text(f"{lea['passed'] + 1} of {lea['tried']}")
    await ann.page.get_by_label("Today").check()
    await ann.sees("No card in this period")
    await ann.page.reload()
    await expect(ann.page.get_by_label("Today")).to_be_checked()


async def test_a_suggested_level_changes_nothing_until_it_is_accepted(visit, http, server):
    teacher = await new_teacher(http, server)
    made = await new_class(teacher, "Léa", "Tom")
    for pupil in made["pupils"]:
        await change(teacher, "setPupilLevel", pupilId=pupil["id"], level=2)
    await progress_after(teacher, await read_class(teacher, made["id"]), 2, success=1)
    ann = await opened(visit, teacher, f"classes/{made['id']}/progress")
    await ann.press("Accept level 3 for Tom")
    await ann.sees("Tom is now at level 3")
    assert [it["level"] for it in (await read_class(teacher, made["id"]))["pupils"]] == [2, 3]
