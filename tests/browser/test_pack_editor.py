"""The editor: nothing that a teacher writes is lost, overwritten or shown to somebody else."""

import json
import re

import pytest
from playwright.async_api import expect

from tests.api.mayage.editing import CAT, DOG, save, saved_draft
from tests.browser.editing import (
    add_picture,
    editing,
    has_loaded,
    line,
    lists,
    new_pack,
    pick_picture,
    save_pack,
    write_card,
)
from tests.browser.playing import upload
from tests.browser.visitors import MARKUP, PHONE, Visitor
from tests.services.packs.pictures import square

FULL_STORAGE = """{
    const { setItem } = Storage.prototype;
    Storage.prototype.setItem = function (key, value) {
        if (key.includes("draft")) throw new DOMException("", "QuotaExceededError");
        setItem.call(this, key, value);
    };
}"""


async def questions_of(owner, key):
    return [card["question"] for card in (await saved_draft(owner, key))["cards"]]


async def test_cards_are_copied_removed_restored_and_mended_and_download_as_a_sheet(visit, server):
    teacher = await new_pack(visit, server, **PHONE)
    await write_card(teacher, f"{MARKUP} barks?", "a dog", "a cat")
    await expect(teacher(".as-played .prompt")).to_have_text(f"{MARKUP} barks?")
    await expect(teacher(".as-played .choices button")).to_have_text(["a dog", "a cat"])
    await teacher.press("Copy the card")
    await write_card(teacher, "Who purrs?", "a cat")
    await teacher.press("Remove the card")
    await lists(teacher, f"{MARKUP} barks?")
    await teacher.press("Undo", "Add a card", "Save")

    await expect(teacher(".edited.open")).to_contain_text("Who purrs?")
    await expect(teacher(".edited.open .problem")).to_contain_text("a cat")
    await expect(teacher(".save-bar")).to_contain_text("Cards to mend: 1")
    await teacher.finds_it_accessible()
    await line(teacher, "Wrong choice 1").fill("a hen")
    await teacher.press("Close")
    await expect(teacher(".problem")).to_have_count(0)
    await save_pack(teacher)

    async with teacher.page.expect_download() as download:
        await teacher.press("Download")
    assert (await download.value).suggested_filename == "My cards 1.xlsx"
    await teacher.press("My packs")
    await teacher("input[type=file]").set_input_files(await (await download.value).path())
    await expect(teacher(".previews .prompt")).to_have_text([f"{MARKUP} barks?", "Who purrs?"])
    await expect(teacher(".previews .tag")).to_have_text(["a dog", "a cat", "a cat", "a hen"])


async def test_a_downloaded_pack_keeps_its_language_on_a_page_in_another(visit, server, ann):
    key = (await save(ann, {"name": "Mine", "language": "fr", "cards": [CAT]}))["key"]
    before = await saved_draft(ann, key)
    teacher = await editing(visit, server, ann, key)
    async with teacher.page.expect_download() as download:
        await teacher.press("Download")
    content = (await (await download.value).path()).read_bytes()
    await teacher.press("My packs")

    file = {"name": "Mine.xlsx", "mimeType": "application/octet-stream", "buffer": content}
    await teacher("input[type=file]").set_input_files(file)
    await teacher.press("Replace the pack")

    await teacher.sees("The pack has its new cards")
    assert await saved_draft(ann, key) == before


async def test_unsaved_work_survives_a_reload_and_is_hidden_from_the_next_account(
    visit, server, http, bob
):
    teacher = await visit(f"{server.address}teacher")
    await upload(teacher, "question,answer\nWho barks?,dogs\n")
    await teacher.press("Change the cards first", "Who barks?")
    await add_picture(teacher, "Question", square("red"), "a red square")
    await line(teacher, "Question").fill("What is this?")
    address, author = teacher.page.url, await teacher.through_the_api(http, server)

    await teacher.page.reload()
    await expect(line(teacher, "Question")).to_have_value("What is this?")
    await has_loaded(teacher(".as-played").get_by_alt_text("a red square"))

    await teacher.signs_in_as(bob)
    await lists(teacher, "(no question yet)")
    await teacher.press("My packs")
    await teacher.sees("No pack yet")
    await teacher.signs_in_as(author)
    await teacher.press("Carry on")
    await lists(teacher, "What is this?")
    assert teacher.page.url == address
    await save_pack(teacher)
    await teacher.press("My packs")
    await expect(teacher(".entry > b")).to_have_text(["week 12"])


async def test_a_guest_is_warned_of_unsaved_work_which_leaves_the_browser_with_them(visit, server):
    teacher = await new_pack(visit, server)
    await write_card(teacher, "Who barks?", "a dog")
    await teacher(".top .me").click()
    assert "Who barks?" in await teacher.page.evaluate("JSON.stringify(localStorage)")

    await teacher.press("Sign out")
    await teacher.sees("lost for good")
    await teacher("[name=word]").fill("ERASE")
    await teacher.press("Sign out and lose them")

    await expect(teacher(".top .me")).to_have_text("My profile")
    assert "Who barks?" not in await teacher.page.evaluate("JSON.stringify(localStorage)")


async def test_a_full_storage_is_told_and_the_work_can_still_be_saved(visit, server):
    teacher = await new_pack(visit, server, script=FULL_STORAGE)
    await write_card(teacher, "Who barks?", "a dog", "a cat")

    await expect(teacher(".save-bar .problem")).to_contain_text("storage is full")
    await teacher.press("My packs", "Carry on")
    await lists(teacher, "Who barks?")
    await save_pack(teacher)
    await expect(teacher(".save-bar .problem")).to_have_count(0)


async def test_two_tabs_and_two_devices_ask_before_one_overwrites_the_other(browser, server, ann):
    key = (await save(ann, [CAT]))["key"]
    async with await browser.new_context(locale="en-GB") as context:
        one, other = Visitor(await context.new_page()), Visitor(await context.new_page())
        await one.page.goto(server.address)
        await one.signs_in_as(ann)
        for tab in (one, other):
            await tab.page.goto(f"{server.address}teacher?edit={key}")
            await tab.press("Who purrs?")
        await line(one, "Question").fill("Who miaows?")
        await other.sees("changed in another tab")
        await other.press("Use the other tab’s version")
        await lists(other, "Who miaows?")

        await save(ann, [DOG], key=key)
        await other.press("Save")
        await other.sees("changed elsewhere")
        await other.page.get_by_text("Save as a new pack").press("Enter")
        await expect(other(".save-bar > b")).to_have_text("Saved")

        assert await questions_of(ann, key) == ["Who barks?"]
        assert await questions_of(ann, other.page.url.partition("edit=")[2]) == ["Who miaows?"]
        await one.press("Keep this tab’s as a new pack")
        await lists(one, "Who miaows?")
        assert one.errors + other.errors == []


async def test_a_file_that_is_no_picture_is_refused_by_name_and_the_last_one_stays(
    visit, server, tmp_path
):
    teacher = await new_pack(visit, server)
    await add_picture(teacher, "Question", square("red"), "a square")
    red = await teacher(".described-picture img").get_attribute("src")

    for name, content, why in [
        ("dance.png", square("blue", "GIF"), "This file is a GIF picture"),
        ("notes.txt", b"Not a picture", "Choose a PNG, JPEG or WebP file"),
    ]:
        await pick_picture(teacher, "Question", content, name, "Replace")
        await expect(teacher(".picture-field .problem")).to_contain_text(
            re.compile(f"{name}.*{why}")
        )
        await expect(teacher(".described-picture img")).to_have_attribute("src", red)
    assert ["400" in error for error in teacher.errors] == [True, True]  # the browser logs these
    teacher.errors.clear()
    (film := tmp_path / "film.jpg").write_bytes(bytes(24 * 2**20 + 1))
    await teacher.page.get_by_label("Replace, Question").set_input_files(film)
    await teacher.sees("film.jpg: This file is over 24 MB")

    await pick_picture(teacher, "Question", square("blue"), button="Replace")
    await expect(teacher(".described-picture img")).not_to_have_attribute("src", red)
    await expect(teacher(".problem")).to_have_count(0)
    await teacher.press("Remove the picture")
    await expect(teacher("main img")).to_have_count(0)


@pytest.mark.lengthy
async def test_one_of_5000_cards_is_found_and_changed(visit, server, ann):
    cards = [{"question": f"Après {number} ?", "answers": ["x"]} for number in range(5000)]
    saved = await ann.data(  # not the cards, as the server sends so large an answer slowly
        "mutation ($draft: String!) { savePack(input: {draft: $draft}) { ... on Pack { key } } }",
        draft=json.dumps({"name": "Mine", "cards": cards}),
    )
    key = saved["savePack"]["key"]
    teacher = await editing(visit, server, ann, key, **PHONE)
    await expect(teacher.button("Add a card")).to_be_disabled()
    await teacher.press("Next page")
    await expect(teacher(".pager")).to_have_text("21 to 40 of 5000")
    await expect(teacher(".edited")).to_have_count(20)

    await teacher.page.get_by_role("searchbox").fill("apres 4321")
    await teacher.press("Après 4321")
    await line(teacher, "Question").fill("Changed?")
    await lists(teacher, "Changed?")
    await save_pack(teacher)

    expected = [card["question"] for card in cards]
    expected[4321] = "Changed?"
    assert await questions_of(ann, key) == expected


async def test_a_colleague_copies_a_pack_until_its_link_is_turned_off(visit, server, http, ann):
    key = (await save(ann, {"name": MARKUP, "cards": [CAT, DOG]}))["key"]
    teacher = await editing(visit, server, ann, key)
    await teacher.press("Share", "Make a link")
    link = await teacher.page.get_by_label("Link for a colleague").input_value()

    colleague = await visit(link, locale="fr-FR", **PHONE)
    await expect(colleague("h1")).to_have_text(MARKUP)
    await colleague.sees("Cartes\u00a0: 2")
    await colleague.finds_it_accessible()
    await colleague.press("Copier dans mes paquets", "Modifier")
    await lists(colleague, "Who purrs?", "Who barks?")

    await teacher.press("Turn the link off")
    await teacher.sees("The link no longer works")
    await expect(teacher("dialog button").last).to_have_text("Close")
    await colleague.page.goto(link)
    await colleague.sees("Ce lien est incomplet, ou il a été retiré")
    await colleague.page.goto(teacher.page.url)
    await colleague.sees("Ce paquet n’est pas parmi les vôtres")
    await expect(colleague(".entry > b")).to_have_text([MARKUP])
