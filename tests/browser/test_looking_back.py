"""The statistics page, the host's report and Labyrinth's review."""

import re

from playwright.async_api import expect

from tests.browser.visitors import MARKUP, PHONE
from tests.support import labyrinth_match, mayage_match
from tests.support.clients import Client, eventually
from tests.support.servers import Server

COUNTED = """{ statistics { games { finished } labyrinth { arrows { count } }
    mayage { die { faces } cards { key } } } }"""
REVIEW = """query ($id: ID!) { labyrinthReview(gameId: $id) { turn arrow path { row column } } }"""
PLACE = "(each) => each.style.transform"
ARROWS = [f"{edge}_{lane}" for edge in ("TOP", "RIGHT", "BOTTOM", "LEFT") for lane in (1, 3)]


async def test_the_statistics_page_draws_the_games_that_its_filters_let_in(
    visit, http, embedded, database_url
):
    with Server(DATABASE_URL=database_url, REDIS_URL=embedded.redis_url) as server:
        reader = await visit(server.address, **PHONE)
        await reader.press("Statistics")
        await reader.sees("No game to count here yet")
        ann, bob = [await Client(http, server).sign_in() for _ in range(2)]
        maze = await labyrinth_match.Match.started(ann, bob)
        await maze.play(6, to_win=False)
        await bob.do("leaveGame", gameId=maze.id)
        journey = await mayage_match.Match.started(ann, bob)
        card = await journey.umbrella_card()
        for color in journey.players:
            await journey.answer(color, card, (card["choices"] or ["0"])[0])
        await bob.do("leaveGame", gameId=journey.id)

        async def both_counted():
            found = (await ann.data(COUNTED))["statistics"]
            return found["games"]["finished"] == 2 and found

        counted = await eventually(both_counted)
        await reader.signs_in_as(ann)

        def panel(title):
            return reader(".charts > .panel", has_text=title)

        await expect(reader(".totals dd")).to_have_text(["2", "2", "2", "0"])
        await expect(reader(".charts > .panel")).to_have_count(10)
        pushes = [str(arrow["count"]) for arrow in counted["labyrinth"]["arrows"]]
        await expect(panel("Arrows pushed").locator("b")).to_have_text(pushes)
        faces = [str(count) for count in counted["mayage"]["die"]["faces"]]
        await expect(panel("Is the die fair?").locator("b")).to_have_text(faces)
        await expect(panel("My record")).to_contain_text("2 of 2, 95% interval: 34% to 100%")
        await expect(reader(".duel")).to_contain_text("Ahead: 2 · Level: 0 · Behind: 0")
        await reader.finds_it_accessible()
        await reader(".duel button").press("Enter")
        await expect(reader(".duel")).to_contain_text("Ahead: 0 · Level: 0 · Behind: 2")

        await reader.page.get_by_label("Labyrinth").check()
        await expect(reader(".totals dd")).to_have_text(["1", "1", "1", "0"])
        await expect(panel("Is the die fair?")).to_have_count(0)
        await reader.page.get_by_role("group", name="Expert game").get_by_label("Yes").check()
        await reader.sees("No game to count here yet")
        await reader.page.get_by_label("Mayage").check()
        await expect(panel("Is the die fair?")).to_be_visible()
        await reader.page.get_by_label("To (UTC)").fill("2001-01-01")
        await reader.sees("No game to count here yet")
        await reader.page.get_by_label("From").fill("2002-01-01")
        await reader.sees("The first day comes after the last.")
        await reader.page.close()


async def test_only_the_host_gets_the_report_and_its_file(visit, server, ann, bob):
    pack = await mayage_match.upload(ann, f"question,answer,skill\n{MARKUP}?,42,Tables\n", name="x")
    match = await mayage_match.Match.started(ann, bob, pack=pack["key"])
    card = await match.umbrella_card()
    await match.answer("RED", card, "42")
    await match.answer("YELLOW", card, "41")
    await ann.do("endGame", gameId=match.id)
    address = f"{server.address}games/{match.id}"
    host, guest = await visit(address, locale="fr-FR", **PHONE), await visit(address)

    await host.signs_in_as(ann)
    await guest.signs_in_as(bob)

    await expect(host(".pupil .bar")).to_have_text(["Tables1 sur 1", "Tables0 sur 1"])
    await expect(host(".pupil.YELLOW .entry")).to_have_text(
        f"{MARKUP}?Réponse donnée : 41Bonne réponse : 42"
    )
    await expect(host(".pupil.RED .entry")).to_have_count(0)
    await host.finds_it_accessible()
    async with host.page.expect_download() as download:
        await host.press("Télécharger en CSV")
    sheet = (await (await download.value).path()).read_text()
    assert sheet.startswith("\ufeffCouleur;Joueur;")
    assert f";Tables;1;0;{MARKUP}?" in sheet
    await host.page.goto(f"{address}?projector", wait_until="networkidle")
    for onlooker in (guest, host):
        await expect(onlooker(".ending")).to_be_visible()
        await expect(onlooker(".report, main [role=alert]")).to_have_count(0)


async def test_the_replay_marks_each_missed_turn_and_shows_its_move(visit, server, ann, bob):
    match = await labyrinth_match.Match.started(ann, bob)
    await match.play(60, to_win=False)
    await bob.do("leaveGame", gameId=match.id)
    chances = (await ann.data(REVIEW, id=match.id))["labyrinthReview"]
    address = f"{server.address}games/{match.id}/replay?code={match.invite_code}"

    child = await visit(address, **PHONE)

    await expect(child(".chances button")).to_have_text([str(each["turn"]) for each in chances])
    await expect(child(".marks circle")).to_have_count(len(chances))
    for chance in (chances[0], chances[-1]):
        await child.button(f"Turn {chance['turn']},").press("Enter")
        await expect(child.page.get_by_role("slider")).to_have_value(str(2 * chance["turn"] - 2))
        await expect(child(".player h1")).to_contain_text(f"Replay{2 * chance['turn'] - 2} /")
        await expect(child(".story")).to_contain_text("could")
        places = [f"translate({c['column'] * 100}px, {c['row'] * 100}px)" for c in chance["path"]]
        lit = await child(".tile.lit").evaluate_all(f"(all) => all.map({PLACE})")
        assert sorted(lit) == sorted(places)
        assert await child(".goal").evaluate(PLACE) == places[-1]
        arrow = ARROWS.index(chance["arrow"])
        await expect(child(".arrow").nth(arrow)).to_have_class(re.compile("advised"))
        await child.finds_it_accessible()
        await child.press("One step forward")
        await expect(child(".trail, .advised")).to_have_count(0)
