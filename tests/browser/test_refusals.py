"""The page says why something is refused, and what to do next."""

from playwright.async_api import expect

from tests.browser.visitors import PHONE
from tests.support import mayage_match
from tests.support.documents import BRIEF_UPDATE
from tests.support.labyrinth_match import Match

ASTRONAUT = "Léa 👩\u200d🚀"


async def test_a_mistyped_address_leads_on_and_takes_a_pasted_link(visit, server, ann):
    match = await Match.seated(ann, visibility="PRIVATE")
    child = await visit(f"{server.address}menu", **PHONE)

    await child.sees("There is no page at this address")
    await child.finds_it_accessible()
    await child.press("Home")
    await child.sees("What shall we play?")
    await child.page.goto(f"{server.address}new/chess")
    await child.sees("There is no page at this address")
    await child.page.goto(f"{server.address}join")
    await expect(child("h1")).to_have_text("Got a code?")
    await child.page.get_by_label("Invite code").focus()
    await child.page.keyboard.insert_text(f"Come! {server.address}join/{match.invite_code} :)")
    await child.press("Join")
    await child.page.get_by_role("textbox").first.fill(ASTRONAUT)
    await child.press("Sit here")

    await expect(child(".place.taken").last).to_contain_text(ASTRONAUT)
    # The browser logs a page's own status.
    child.errors[:] = [error for error in child.errors if "status of 404" not in str(error)]


async def test_a_player_is_told_how_they_lost_their_seat(visit, server, ann, bob):
    freed = await Match.seated(ann, bob, visibility="PRIVATE")
    taken = await Match.started(ann, bob, botTakeover="EASY", visibility="PRIVATE")
    child = await visit(f"{server.address}games/{freed.id}", **PHONE)
    await child.signs_in_as(bob)
    await expect(child(".place.taken")).to_have_count(2)

    await ann.do("removePlayer", gameId=freed.id, color="YELLOW")
    await child.sees("The host has freed your seat")
    await child.page.reload()
    await child.sees("The host has freed your seat")
    await child.page.goto(f"{server.address}join/{freed.invite_code}")
    await child.sees("The host has freed your seat")
    await expect(child.button("Sit here")).to_have_count(0)

    await child.page.goto(f"{server.address}games/{taken.id}?code={taken.invite_code}")
    await expect(child(".board")).to_be_visible()
    await bob.do("leaveGame", BRIEF_UPDATE, gameId=taken.id)
    await expect(child(".status")).to_contain_text("a bot took your seat")
    await child.page.goto(f"{server.address}games/{taken.id}")
    await expect(child("h1")).to_contain_text("a bot took your seat")


async def test_a_race_offers_no_bot_and_no_second_seat(visit, server, ann):
    host = await visit(server.address)
    await host.signs_in_as(ann)

    for award, offers in (("EVERY_CORRECT", 3), ("FIRST_CORRECT", 0)):
        created = await ann.do(
            "createGame", visibility="PRIVATE", rules={"mayage": {"umbrellaAward": award}}
        )
        await host.page.goto(f"{server.address}games/{created['game']['id']}")

        await expect(host(".place.free")).to_have_count(3)
        await expect(host(".place.free").get_by_role("button")).to_have_count(2 * offers)


async def test_a_reason_is_told_in_french_and_by_its_code_if_its_words_do_not_load(
    visit, server, ann, bob
):
    pack = await mayage_match.upload(ann, "question,answer\nOne and one?,2\n", name="Sums")
    table = await Match.seated(bob, visibility="PRIVATE")
    await bob.data("mutation ($id: ID!) { blockPlayer(playerId: $id) { __typename } }", id=ann.id)
    child = await visit(f"{server.address}join/{table.invite_code}", locale="fr-FR", **PHONE)
    await child.signs_in_as(ann)
    child.expects_outage = True
    seat = child(".place.free button").first

    await child.page.route("**/refusals.json", lambda route: route.abort())
    await seat.click()
    await expect(child(".notice")).to_have_text("Tu n’as pas le droit de faire ça.")
    await child.page.unroute("**/refusals.json")
    await child.page.reload()
    await seat.click()
    await expect(child(".notice")).to_contain_text("Cette table n’est pas ouverte pour toi.")
    await expect(child(".room")).to_contain_text("Cette table n’est pas ouverte pour toi.")
    await expect(seat).to_have_count(0)

    await child.page.goto(f"{server.address}new/mayage?pack={pack['key']}")
    await expect(child.page.get_by_label("Sums")).to_be_checked()
    await ann.data(
        "mutation ($key: String!) { deletePack(key: $key) { __typename } }", key=pack["key"]
    )
    await child.press("Ouvrir la table")
    await expect(child(".notice")).to_contain_text("Ce paquet de cartes a été supprimé")
