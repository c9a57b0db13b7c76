"""A teacher in the editor of packs."""

from playwright.async_api import expect


async def new_pack(visit, server, **options):
    teacher = await visit(f"{server.address}teacher", **options)
    await teacher.press("Write a new pack")
    await line(teacher, "Question").wait_for()
    return teacher


async def editing(visit, server, owner, key, **options):
    teacher = await visit(f"{server.address}teacher", **options)
    await teacher.signs_in_as(owner)
    await teacher.page.goto(f"{server.address}teacher?edit={key}")
    await teacher(".edited").first.wait_for()
    return teacher


def line(teacher, label):
    return teacher.page.get_by_role("textbox", name=label, exact=True)


async def write_card(teacher, question, right, *wrong):
    await line(teacher, "Question").fill(question)
    await line(teacher, "Right choice").fill(right)
    for number, text in enumerate(wrong, 1):
        await line(teacher, f"Wrong choice {number}").fill(text)


async def pick_picture(teacher, place, content, name="photo.png", button="Add a picture"):
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
    await teacher.page.get_by_label(f"{button}, {place}").set_input_files(file)


async def add_picture(teacher, place, content, description):
    await pick_picture(teacher, place, content)
    await line(teacher, f"What the picture shows, {place}").fill(description)


async def save_pack(teacher):
    """Gives the pack's key."""
    await teacher.press("Save")
    await expect(teacher(".save-bar > b")).to_have_text("Saved")
    return teacher.page.url.partition("edit=")[2]


async def lists(teacher, *questions):
    await expect(teacher(".summary b")).to_have_text(list(questions))


async def has_loaded(picture):
    await expect(picture).to_be_visible()
    await expect(picture).not_to_have_js_property("naturalWidth", 0)
