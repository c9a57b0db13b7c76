"""The teacher's page, in both languages."""

from urllib.parse import urlparse

from playwright.async_api import expect

from tests.browser.playing import mayage_until, upload
from tests.browser.visitors import PHONE
from tests.support.mayage_match import Match

LETTERED = "Question,A,B,Answer,Image\nWho barks?,a cat,a dog,{},dog.png\n"


async def test_a_new_user_has_a_sheet_in_play_in_seven_steps(visit, server):
    teacher = await visit(server.address)
    await teacher.press("For teachers")
    await upload(teacher, LETTERED.format("B"))
    await teacher.press("Keep this pack")
    await teacher("a[href*='pack=']").click()
    await teacher.press("Open the table", "Add a player", "Start")

    await mayage_until(teacher, ".answer")
    await expect(teacher(".prompt")).to_have_text("Who barks?")


async def test_a_sheet_is_mended_with_advice_in_french_and_replaces_its_namesake(visit, server):
    teacher = await visit(f"{server.address}teacher", locale="fr-FR", **PHONE)
    await upload(teacher, LETTERED.format("C"))
    await expect(teacher(".reading .entry")).to_contain_text(
        ["Ligne 2La réponse « C » n’est aucun des choix", "Ligne 1La colonne « Image »"]
    )
    await upload(teacher, LETTERED.format("A"))
    await teacher.press("Garder ce paquet")
    await expect(teacher("a[href*='pack=']")).to_have_count(1)

    await upload(teacher, LETTERED.format("B"))
    await teacher.finds_it_accessible()
    await teacher.press("Remplacer le paquet")
    await teacher.sees("Le paquet a ses nouvelles cartes.")
    await expect(teacher("a[href*='pack=']")).to_have_count(1)
    await teacher.press("Modifier")

    await expect(teacher(".summary small")).to_have_text(["a dog"])


async def test_pasted_rows_without_a_header_are_asked_about_and_open_a_table(visit, server):
    teacher = await visit(f"{server.address}teacher")
    await teacher("textarea").fill("Who barks?\ta cat\ta dog\tB\nWho purrs?\ta cat\ta dog\tA\n")
    await teacher.press("Read these rows")
    await teacher.page.get_by_label("The question, the choices, then which is right").check()
    await expect(teacher(".previews .own")).to_have_text(["a dog", "a cat"])

    await teacher.press("Keep this pack")
    await teacher("a[href*='pack=']").click()
    await teacher.press("Open the table")

    assert await teacher.invitation()


async def test_a_teacher_who_does_not_play_hosts_the_game_and_reads_its_report(
    visit, server, http, bob
):
    teacher = await visit(f"{server.address}teacher")
    await upload(teacher, "question,answer\n6 x 7?,42\n")
    await teacher.press("Keep this pack")
    await teacher("a[href*='pack=']").click()
    await teacher.page.get_by_label("I play too").uncheck()
    await teacher.press("Open the table")
    await teacher.invitation()
    host = await teacher.through_the_api(http, server)
    game_id = urlparse(teacher.page.url).path.split("/")[-1]
    match = Match(await host.game(game_id), host, {"RED": bob, "YELLOW": bob})
    for seat in ({"nickname": "Léa"}, {"extraSeat": True}):
        await bob.do("joinGame", gameId=game_id, inviteCode=match.invite_code, **seat)
    await teacher.press("Start")
    await expect(teacher(".in-turn")).to_be_visible()
    card = await match.umbrella_card()
    for color, text in (("RED", "41"), ("YELLOW", "42.")):
        await bob.do("answerCard", gameId=game_id, draw=card["draw"], answer=text, color=color)

    await host.do("endGame", gameId=game_id)
    await expect(teacher(".ending")).to_be_visible()

    await expect(teacher(".pupil h3")).to_have_text(["Léa", "Yellow chick"])
    await expect(teacher(".pupil .entry")).to_have_text(["6 x 7?Answer given: 41Right answer: 42"])
