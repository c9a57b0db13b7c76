"""The home page's lists."""

from datetime import UTC, datetime, timedelta

import pytest
from playwright.async_api import expect

from tests.browser.visitors import PHONE
from tests.support.clients import Client, eventually
from tests.support.documents import BRIEF_UPDATE
from tests.support.labyrinth_match import Match
from tests.support.servers import Server
from tests.support.tables import fetch, open_table


@pytest.fixture
def own_server(own_urls):
    with Server(**own_urls) as running:
        yield running


def panel(visitor, title):
    return visitor("section.panel", has_text=title)


async def test_the_lobby_shows_every_table_with_its_terms_and_months_have_their_boards(
    own_server, http, visit
):
    ann, bob = [await Client(http, own_server).sign_in() for _ in range(2)]
    expert = {"labyrinth": {"expert": True}}
    oldest = await open_table(ann, rules=expert, rated=True, turnSeconds=45)
    for _ in range(8):
        await open_table(ann, turnSeconds=120)
    await open_table(bob, rules={"mayage": {"pack": "fr"}})
    match = await Match.seated(ann, bob, rated=True)
    await ann.do("startGame", BRIEF_UPDATE, gameId=match.id)
    await match.play(12, to_win=False)
    await bob.do("leaveGame", BRIEF_UPDATE, gameId=match.id)
    winner = await eventually(lambda: rated_name(ann))
    last_month = datetime.now(UTC).replace(day=1) - timedelta(days=1)
    for table in ("standings", "spread"):
        move = f"UPDATE ratings.{table} SET season = $1 WHERE season ~ '^[0-9]{{4}}-'"
        await fetch(own_server, move, f"{last_month:%Y-%m}")

    visitor = await visit(own_server.address, **PHONE)
    lobby, champions = panel(visitor, "Open tables"), panel(visitor, "Champions")

    await expect(lobby.locator(".entry")).to_have_count(8)
    await expect(lobby.locator(".entry").first).to_contain_text("Cards in French")
    await expect(lobby.locator(".entry").nth(1)).to_contain_text("2 min a turn")
    await visitor.press("Show more")
    terms = lobby.locator(f"a[href$='{oldest}'] .terms .tag")
    await expect(terms).to_have_text(["Expert", "45 s a turn", "Rated"])
    await lobby.get_by_label("Mayage").check()
    await expect(lobby.locator(".entry")).to_have_count(1)

    await expect(champions).to_contain_text(winner)
    await champions.get_by_label("By month").check()
    await expect(champions).to_contain_text("No champion yet")
    await visitor.press("Earlier month")
    await expect(champions).to_contain_text(f"{last_month:%B %Y}")
    await expect(champions).to_contain_text(winner)
    await visitor.finds_it_accessible()


async def rated_name(player):
    standing = (await player.data("{ standing(pool: LABYRINTH) { player { name } } }"))["standing"]
    return standing and standing["player"]["name"]


async def test_my_games_is_live_and_its_unstarted_tables_can_be_removed(visit, server, ann, bob):
    match = await Match.started(bob, ann, visibility="PRIVATE")
    shared = await open_table(ann, bob, visibility="PRIVATE")
    alone, *_ = [await open_table(ann, visibility="PRIVATE") for _ in range(4)]
    visitor = await visit(server.address)
    await visitor.signs_in_as(ann)
    mine, asked = panel(visitor, "My games"), []
    await expect(mine.locator(".entry")).to_have_count(6)
    visitor.page.on("request", lambda request: asked.append(request.post_data or ""))

    await match.play(2)
    await expect(mine.locator(".entry").first).to_contain_text("Your turn")
    await visitor(f"li:has(a[href$='{alone}']) button").click()
    await expect(mine.locator(".entry")).to_have_count(5)
    await visitor(f"li:has(a[href$='{shared}']) button").click()
    await visitor.sees("Somebody else is at this table")
    await visitor.press("Yes", "Remove the 3 games", "Yes")

    await expect(mine.locator(".entry")).to_have_count(1)
    assert await bob.game(shared, "{ status host { id } }") == {
        "status": "OPEN",
        "host": {"id": bob.id},
    }
    assert [body for body in asked if "games" in body or "leaveGame" in body] == []


async def test_without_a_connection_no_list_is_said_to_be_empty(visit, server):
    async def relay(socket):
        if is_cut:
            return await socket.close(code=1013)
        return socket.connect_to_server()

    visitor, is_cut = await visit(server.address), True
    await visitor.page.route_web_socket("**/graphql", relay)
    await visitor.page.reload()

    unknown = visitor.page.get_by_text("can’t show this list without a connection")
    await expect(unknown).to_have_count(3)
    for untrue in ("No table is waiting", "Nobody is playing", "No champion yet"):
        await expect(visitor("#app")).not_to_contain_text(untrue)
    is_cut = False
    await expect(unknown).to_have_count(0)
