"""A card's pictures are shown and described, and leave room for the answers on every screen."""

import pytest
from playwright.async_api import expect

from tests.api.mayage import editing as api
from tests.browser.editing import add_picture, has_loaded, line, new_pack, save_pack
from tests.browser.fitting import assert_fits
from tests.browser.playing import mayage_until
from tests.browser.tables import SMALL_PHONE, seated_at, stop_the_time
from tests.browser.test_mayage import RECORD_SPEECH
from tests.browser.visitors import PHONE
from tests.services.packs.pictures import photo, square
from tests.support.mayage_match import Match

COLOURS = ["red", "blue", "green", "orange", "purple", "black"]


async def pictured_card(owner, choices):
    async def picture(colour):
        uploaded = await api.add_picture(owner, square(colour))
        return {"id": uploaded["id"], "description": f"a {colour} square"}

    card = {"question": "Which square is like this one?", "picture": await picture("pink")}
    if not choices:
        return card | {"answers": ["4"]}
    right, *wrong = [{"text": it, "picture": await picture(it)} for it in COLOURS[:choices]]
    return card | {"answers": [right["text"]], "answerPicture": right["picture"], "wrong": wrong}


async def test_a_pack_with_pictures_is_made_in_the_editor_and_played_on_a_phone(visit, server):
    teacher = await new_pack(visit, server, **PHONE)
    await line(teacher, "Question").fill("Which colour is in this photo?")
    await expect(teacher(".camera").first).to_be_visible()
    await add_picture(teacher, "Question", photo(), "a flag")
    await add_picture(teacher, "Right choice", square("red"), "a red square")
    await add_picture(teacher, "Wrong choice 1", square("green"), "a green square")
    await line(teacher, "Wrong choice 1").fill("green")
    await save_pack(teacher)
    await teacher.press("Play", "Open the table", "Add a player", "Start")
    await teacher.page.evaluate(RECORD_SPEECH)

    await mayage_until(teacher, ".answer")
    for description in ("a flag", "a red square", "a green square"):
        await has_loaded(teacher.page.get_by_alt_text(description))
    await expect(teacher(".prompt")).to_have_text("Which colour is in this photo?")
    await teacher.finds_it_accessible()
    await teacher.press("a flag")
    enlarged, card = [await teacher(part).bounding_box() for part in (".enlarger", ".card")]
    assert enlarged["height"] > 0.9 * card["height"]
    await teacher.press("a flag")
    await teacher.press("Read aloud")
    question, *choices = await teacher.page.evaluate("spoken")
    assert question == "Which colour is in this photo? (a flag) (green: a green square)"
    assert sorted(choices) == ["a red square", "green"]

    await stop_the_time(teacher)
    form = await teacher(".answer").element_handle()
    await teacher.press("a red square")
    await form.wait_for_element_state("hidden")  # or it would be answered again as it goes
    await mayage_until(teacher, ".outcome")
    await expect(teacher(".outcome")).to_contain_text("Well done")
    await has_loaded(teacher(".solution img"))


@pytest.mark.parametrize("choices", [0, 4])
async def test_pictures_fit_with_the_answers_and_the_verdict(visit, server, ann, bob, choices):
    card = await pictured_card(ann, choices)
    match = await Match.started(ann, bob, pack=(await api.save(ann, [card]))["key"])
    await match.answer("YELLOW", await match.umbrella_card(), card["answers"][0])
    child = await seated_at(visit, server, ann, match.id, **SMALL_PHONE)
    await expect(child(".picture img")).to_have_count(1 + choices)

    await assert_fits(child, "question")
    if choices == 4:
        await stop_the_time(child)
        await child.press("a blue square")
        await child(".outcome").wait_for()
        await assert_fits(child, "outcome")


async def test_a_game_master_a_projector_and_a_replay_show_pictures_or_else_their_words(
    visit, server, ann, bob, cleo
):
    key = (await api.save(ann, [await pictured_card(ann, 4)]))["key"]
    match = await Match.started(ann, bob, cleo, pack=key, gameMaster=True)
    await match.umbrella_card()
    master = await seated_at(visit, server, ann, match.id, **SMALL_PHONE)
    await has_loaded(master.page.get_by_alt_text("a pink square"))
    await has_loaded(master(".solution img"))
    await assert_fits(master, "judging")

    await master.page.set_viewport_size({"width": 1280, "height": 720})
    await master.press("Big screen")
    await has_loaded(master(".projector").get_by_alt_text("a blue square"))
    await expect(master(".solution")).to_have_count(0)

    await ann.do("endGame", gameId=match.id)
    master.expects_outage = True
    await master.page.route("**/games/pictures/*", lambda route: route.abort())
    await master.page.goto(f"{server.address}games/{match.id}/replay")
    steps = int(await master("input[type=range]").get_attribute("max"))
    await master("input[type=range]").fill(str(steps - 1))
    for colour in ["pink", *COLOURS[:4]]:
        await expect(master(".card").get_by_text(f"a {colour} square")).to_be_visible()
