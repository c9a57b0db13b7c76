from playwright.async_api import expect

from tests.browser.playing import (
    ANSWER,
    answer,
    mayage_to_the_end,
    mayage_until,
    towards_red,
    upload,
)
from tests.browser.visitors import MARKUP, PHONE, together

PROMPT = f"{MARKUP} has 6 x 7?"
CHOICES = f"question,answer,wrong 1\n{PROMPT},{ANSWER},<i>41</i>\n"
NUMBERS = f"question,answer\n{PROMPT},{ANSWER}\n"
RECORD_SPEECH = "window.spoken = []; speechSynthesis.speak = (line) => spoken.push(line.text); 0"
RECORD_DEPARTURE = """(app) => new MutationObserver(() => {
    app.dataset.departure ||= app.querySelector(".departure h2")?.textContent ?? "";
}).observe(app, { childList: true, subtree: true })"""


async def choose_a_table_for(teacher, sheet):
    await upload(teacher, sheet)
    await teacher.press("Keep this pack")
    await teacher("a[href*='pack=']").click()


async def test_two_play_a_teachers_cards_to_the_end_while_a_third_watches(visit, server):
    ann = await visit(f"{server.address}teacher")
    await upload(ann, "question,answer\nFine?,yes\nAnd this one?,\n")
    await expect(ann(".entry")).to_contain_text("Row 3There is no answer")
    await upload(ann, CHOICES)
    await expect(ann(".previews .prompt").first).to_have_text(PROMPT)
    await ann.finds_it_accessible()
    await choose_a_table_for(ann, CHOICES)
    await ann.press("Open the table")
    link = await ann.invitation()
    bob, watcher = await visit(link, **PHONE), await visit(link)
    await bob.press("Sit here")
    await ann.press("Start")
    await ann("#app").evaluate(RECORD_DEPARTURE)

    await together(mayage_to_the_end(ann), mayage_to_the_end(bob))

    await expect(ann("#app")).to_have_attribute("data-departure", "Je pars voyager\u00a0!")
    await expect(watcher(".ranks .seat").first.locator(".suitcase .arriving")).to_have_count(8)
    await watcher.press("Replay", "Check the dice")
    await watcher.sees("Every draw that could be recomputed matches")
    await expect(watcher(".entry", has_text="rolls of the die")).to_contain_text("Recomputed")
    await expect(watcher(".entry", has_text="order of the choices")).to_contain_text("Recomputed")
    await expect(watcher(".entry", has_text="Which cards")).to_contain_text("Recomputed")


async def test_a_phone_shows_a_sheets_problems_and_a_refused_pack_can_be_sent_again(visit, server):
    async def refuse_the_pack(route):
        if "savePack" in route.request.post_data:
            refusal = {"code": "LIMIT_REACHED", "reason": "TOO_MANY_PACKS", "limit": 50}
            return await route.fulfill(json={"data": {"result": refusal}})
        return await route.continue_()

    teacher = await visit(f"{server.address}teacher", locale="fr-FR", **PHONE)
    await upload(teacher, "question,réponse\nEt celle-ci ?,\n")
    await expect(teacher(".reading .entry").first).to_be_in_viewport(ratio=1)
    await upload(teacher, NUMBERS)
    await teacher.page.route("**/graphql", refuse_the_pack)
    await teacher.press("Garder ce paquet")
    await teacher.sees("Tu as déjà 50 paquets")
    await teacher.page.unroute("**/graphql")

    await teacher.press("Garder ce paquet")

    await expect(teacher("a[href*='pack=']")).to_have_count(1)


async def test_on_a_shared_device_seats_answer_one_by_one_and_the_winner_can_walk_further(
    visit, server
):
    family = await visit(f"{server.address}teacher", **PHONE)
    await choose_a_table_for(family, NUMBERS)
    await family.press("Open the table", "Add a player", "Start")
    await family.page.evaluate(RECORD_SPEECH)
    await mayage_until(family, ".handover", towards_red)
    await expect(family(".prompt")).to_have_text(PROMPT)
    assert await family("main img").count() == 0
    await family.press("Read aloud")
    assert await family.page.evaluate("spoken") == [PROMPT]

    in_turn = await family(".in-turn b").first.text_content()
    for _ in range(2):
        is_in_turn = in_turn in await family(".handover").text_content()
        await family.press("I’m ready")
        await expect(family(".answer input")).to_have_value("")
        await expect(family(".card")).not_to_contain_text("95")
        await expect(family(".card")).not_to_contain_text(ANSWER)
        await family.finds_it_accessible()
        await answer(family, ANSWER if is_in_turn else "95")

    await expect(family(".outcome")).to_contain_text(f"Well done, {in_turn}!Good try, ")
    await expect(family(".solution b")).to_have_text(ANSWER)
    await mayage_until(family, ".destination[role=button]")
    await family.finds_it_accessible()
    steps = int((await family(".roll").text_content()).split()[-1])
    await expect(family(".in-turn .umbrellas")).to_have_text("1")
    await family.press("+2 steps")
    await family.sees(f"Steps: {steps + 2}")
    await family(".destination").first.click()
    await expect(family(".umbrellas")).to_have_text(["0", "0"])


async def test_a_game_master_sees_the_solution_and_the_answers_and_a_projector_does_not(
    visit, server
):
    master = await visit(f"{server.address}teacher")
    await choose_a_table_for(master, NUMBERS)
    await master.page.get_by_label("I am the game master").check()
    await master.press("Open the table")
    pupils = await visit(await master.invitation())
    await pupils.press("Sit here", "Add a player")
    await master.press("Start")
    await mayage_until(pupils, ".answer", lambda space: ("-" in space, space.endswith("rim-b")))
    await answer(pupils, "95")

    await master.page.reload()
    await expect(master(".solution b")).to_have_text(ANSWER)
    await expect(master(".given").first).to_have_text("95")
    await master.finds_it_accessible()
    await master.press("Big screen")
    await expect(master(".projector .prompt")).to_have_text(PROMPT)
    await expect(master(".solution, .given")).to_have_count(0)
    await master.page.go_back()
    is_challenge = await master(".judging .row button").first.text_content() == "Right"
    await master.press("Right", *([] if is_challenge else ["Give umbrellas: 1"]))

    await expect(pupils("#announcer")).to_contain_text("Well done")
