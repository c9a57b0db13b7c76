"""A table keeps to some worlds or skills, and its draws can still be checked."""

from playwright.async_api import expect

from tests.browser.playing import ANSWER, upload
from tests.browser.visitors import PHONE
from tests.support.mayage_match import Match

SHEET = f"""world,question,answer,skill
History,Romans?,{ANSWER},dates
History,Vikings?,{ANSWER},ships
Time,Easter?,{ANSWER},dates
Time,Noon?,{ANSWER},clocks
Nature,Spring?,{ANSWER},dates
"""


async def test_a_topic_is_chosen_shown_kept_to_and_checked(visit, server, http, bob):
    teacher = await visit(f"{server.address}teacher", **PHONE)
    await upload(teacher, SHEET)
    await teacher.press("Keep this pack", "Play")
    await expect(teacher(".topic")).to_have_text("Topic: all the cards")
    await teacher(".topic summary").click()
    for name in ("History", "Time", "dates"):
        await teacher.page.get_by_role("checkbox", name=name).check()
    await teacher.finds_it_accessible()
    await teacher.press("Open the table")
    await expect(teacher(".room h1")).to_contain_text("Topic: History, Time, dates")

    host = await teacher.through_the_api(http, server)
    match = Match(await host.game(teacher.game_id), host, {"RED": host, "YELLOW": bob})
    await bob.do("joinGame", gameId=match.id, inviteCode=match.invite_code)
    await host.do("startGame", gameId=match.id)
    await match.last_challenge(ANSWER)
    await host.do("endGame", gameId=match.id)

    log = await host.game(
        match.id, "{ events(first: 1000) { ... on CardDrawn { card { prompt } } } }"
    )
    drawn = [event["card"]["prompt"] for event in log["events"] if event]
    assert set(drawn) == {"Romans?", "Easter?"}
    await teacher.page.goto(f"{server.address}games/{match.id}/replay")
    await teacher.press("Check the dice")
    await teacher.sees("Every draw that could be recomputed matches")
    await expect(teacher(".entry", has_text="Which cards")).to_contain_text(str(len(drawn)))


async def test_a_topic_is_forgotten_with_its_pack(visit, server):
    teacher = await visit(f"{server.address}new/mayage")
    await teacher(".topic summary").click()
    await teacher.page.get_by_role("checkbox", name="clocks").check()
    await expect(teacher(".topic summary")).to_have_text("Topic: clocks")

    await teacher.page.get_by_label("Cartes en français").check()
    await teacher.press("Open the table")

    await expect(teacher(".room h1 .tag")).to_have_text("Cards in French")
