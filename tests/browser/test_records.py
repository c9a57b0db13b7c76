"""What the statistics page says that it counts, and what it calls people."""

from playwright.async_api import expect

from tests.browser.visitors import PHONE
from tests.support.accounts import call
from tests.support.documents import BRIEF_UPDATE
from tests.support.tables import open_table, start_table


async def test_a_record_names_rivals_as_the_table_does_and_keeps_its_filters(
    visit, server, ann, bob
):
    together = await open_table(ann, visibility="PRIVATE")
    await ann.do("joinGame", BRIEF_UPDATE, gameId=together, extraSeat=True)
    await ann.do("startGame", BRIEF_UPDATE, gameId=together)
    await ann.do("leaveGame", BRIEF_UPDATE, gameId=together, color="RED")
    with_bots = await start_table(ann, bob, bots=["EASY", "EASY"], visibility="PRIVATE")
    await ann.do("endGame", BRIEF_UPDATE, gameId=with_bots)
    await call(bob, "deleteMe")
    address = f"{server.address}statistics?kind=LABYRINTH&since=2001-02-30&crossroads=9"
    reader = await visit(address, locale="fr-FR", timezone_id="Asia/Tokyo", **PHONE)
    await reader.signs_in_as(ann)

    await reader.sees("ni gagnées ni perdues : 1")
    await reader.sees("Aucune partie finie contre quelqu’un d’autre")
    await reader.sees("ici, chacun commence à 9:00")
    await reader.sees("Dont par abandon ou faute de temps")
    controls = reader.page.get_by_label
    standard = reader(".filters + p + .filters fieldset").first.get_by_label("Non")
    await standard.check()
    await controls("Du (UTC)").fill("2001-02-03")
    await controls("Compter les robots").check()
    await reader.page.reload()

    await expect(reader(".duel > :first-child")).to_have_text(["Petit robot", "Ancien joueur"])
    await expect(controls("Du (UTC)")).to_have_value("2001-02-03")
    for chosen in (controls("Labyrinthe"), controls("Compter les robots"), standard):
        await expect(chosen).to_be_checked()
    await reader.page.goto(f"{server.address}games/{with_bots}")
    for name in ("Petit robot", "Ancien joueur"):
        await expect(reader(".ranks")).to_contain_text(name)
