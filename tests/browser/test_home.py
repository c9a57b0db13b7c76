import uuid

import pytest
from playwright.async_api import expect

from tests.browser.playing import labyrinth_turn
from tests.browser.visitors import PHONE, together
from tests.support.labyrinth_match import Match
from tests.support.servers import Server


@pytest.fixture
def empty_server(database_url, embedded):
    with Server(DATABASE_URL=database_url, REDIS_URL=embedded.redis_url) as running:
        yield running


async def test_the_first_load_is_under_150_kb_and_all_from_this_server(browser, server):
    """Counts the responses as they cross the network, with their headers."""
    page = await browser.new_page(locale="en-GB")
    requests = []
    page.on("request", lambda request: requests.append(request))

    await page.goto(server.address, wait_until="networkidle")

    await expect(page.locator("h1")).to_have_text("What shall we play?")
    assert all(request.url.startswith(server.address) for request in requests)
    sizes = [await request.sizes() for request in requests]
    assert all(size["responseBodySize"] > 0 for size in sizes)
    total = sum(size["responseHeadersSize"] + size["responseBodySize"] for size in sizes)
    print(f"The first load is {total} bytes in {len(requests)} requests.")
    assert total < 150_000


async def test_a_french_phone_gets_french_pages_that_fit_it_and_pass_axe(visit, server):
    visitor = await visit(server.address, locale="fr-BE", **PHONE)
    await visitor.sees("À quoi on joue")
    await visitor.finds_it_accessible()

    for way, words in [
        ("Comment jouer", "Lance le dé"),
        ("Créer une table", "Cartes en français"),
        ("Jouer ensemble", "Invite tes amis"),
    ]:
        await visitor.choose("mayage", way)
        await visitor.sees(words)
        await visitor.finds_it_accessible()
        await visitor.page.go_back()

    await expect(visitor("section", has_text="Mes parties en cours")).to_contain_text("Mayage")
    await visitor.press("English")
    await visitor.page.reload()
    await visitor.sees("What shall we play?")
    await expect(visitor("html")).to_have_attribute("lang", "en")


async def test_a_phone_held_sideways_shows_the_next_action_without_scrolling(visit, server):
    child = await visit(server.address, locale="fr-FR", viewport={"width": 568, "height": 320})
    for address in ("", "join/WRONG", "games/nonsense"):
        await child.page.goto(server.address + address)
        await expect(child("main .go").first).to_be_in_viewport(ratio=1)


async def test_a_wrong_code_a_full_table_and_a_lost_game_each_get_words_and_a_way_on(
    visit, server, ann, bob
):
    full = await Match.seated(ann, bob, maxPlayers=2, visibility="PRIVATE")
    visitor = await visit(server.address)

    for code, words in [
        ("<b>?/", "This code opens nothing"),
        (full.invite_code.lower(), "is full"),
    ]:
        await visitor.page.get_by_label("Invite code").fill(code)
        await visitor.press("Join")
        await visitor.sees(words)
    await bob.do("leaveGame", gameId=full.id)
    await ann.do("leaveGame", gameId=full.id)
    await visitor.sees("Everybody has left this table.")
    for gone in (f"games/{full.id}", "games/nonsense", "games/nonsense/replay"):
        await visitor.page.goto(server.address + gone)
        await visitor.sees("We can’t find this game.")

    await visitor.page.goto(f"{server.address}join/WRONG")
    await visitor.sees("This code opens nothing")
    await expect(visitor.page.get_by_label("Invite code")).to_have_value("WRONG")
    await visitor.press("Français")
    await visitor.sees("Ce code n’ouvre rien")
    await visitor.press("Accueil")
    await visitor.sees("À quoi on joue")


async def test_the_lobby_shows_a_table_as_it_opens_and_home_then_offers_it_to_watch(
    visit, server, ann, bob
):
    visitor = await visit(server.address)
    await visitor.sees("Open tables")

    match = await Match.seated(ann, bob)

    entry = visitor(f"a[href='/games/{match.id}']")
    await expect(entry).to_contain_text("2 / 4")
    await ann.do("startGame", gameId=match.id)
    await visitor.page.reload()
    await entry.filter(has_text="Watch").click()
    await expect(visitor(".watchers")).to_have_text("1")
    await expect(visitor(".seat", has_text="Away")).to_have_count(2)


async def test_two_who_play_now_meet_in_a_rated_game_that_reaches_the_live_leaderboard(
    empty_server, visit
):
    ann, bob = [await visit(f"{empty_server.address}match/labyrinth") for _ in range(2)]
    onlooker = await visit(empty_server.address)
    await expect(ann(".clock")).to_be_visible()
    await expect(bob(".clock")).to_be_visible()
    await expect(ann.button("Hint")).to_have_count(0)
    await ann.press("Say something", "Good luck!")
    await expect(bob(".bubble")).to_have_text("Good luck!")

    await together(*(labyrinth_turns_without_help(player, 3) for player in (ann, bob)))
    await bob.press("Give up", "Yes")

    await expect(ann(".ranks .rating")).to_contain_text(["(+", "(−"])
    await onlooker.sees((await ann.session())["player"]["name"])
    await ann(".me").click()
    await ann.sees("Rated games won: 1 of 1")
    await ann.sees("no. 1")


async def labyrinth_turns_without_help(player, count):
    for _ in range(count):
        await player(".arrow[aria-disabled=false]").first.click()
        await player(".arrow.chosen").click()
        await player.press("Stay here")


async def test_an_account_brings_a_guests_game_to_another_device(visit, server):
    async def send_credentials(visitor):
        await visitor.page.get_by_label("Login").fill(login)
        await visitor("[type=password]").fill("a long password")
        await visitor("form .go").click()

    login = uuid.uuid4().hex
    tablet = await visit(server.address)
    await tablet.choose("labyrinth", "Play a bot")
    await labyrinth_turn(tablet)
    game_id = tablet.game_id
    await tablet(".me").click()
    await send_credentials(tablet)
    await tablet.sees("Write this recovery code down")

    phone = await visit(f"{server.address}me", **PHONE)
    await phone.finds_it_accessible()
    await phone.page.get_by_label("Sign in").check()
    await send_credentials(phone)
    await phone.sees(f"You are signed in as {login}")
    await phone(".brand").click()
    await phone(f"a[href='/games/{game_id}']").click()
    await phone.sees("Your turn!")

    await phone.page.goto(f"{server.address}me")
    await phone.press("Erase everything about me")
    await phone.page.get_by_label("type ERASE").fill("erase")
    await phone.press("Erase for good")
    await expect(tablet(".me")).to_have_text("My profile")
