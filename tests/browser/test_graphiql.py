import json
import re
from urllib.parse import quote

from playwright.async_api import expect

from tests.support.clients import Client
from tests.support.labyrinth_match import Match


async def run_in_graphiql(page, server, document):
    """Gives the pane that shows the answer."""
    await page.goto(f"{server.url}?q={quote(document)}")
    await page.get_by_role("button", name="Execute query").click()
    return page.get_by_role("region", name="Result Window")


async def test_graphiql_shows_the_schema_and_calls_no_other_host(page, server):
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    await page.goto(server.url)

    await page.get_by_role("button", name="Show Documentation Explorer").click()
    docs = page.get_by_role("region", name="Documentation Explorer")
    await docs.get_by_role("link", name="Mutation", exact=True).click()

    await expect(docs).to_contain_text("insertTile")
    await expect(docs).to_contain_text("Makes a new player, with a generated name.")
    assert [url for url in asked if not url.startswith((server.address, "data:"))] == []


async def test_a_mutation_in_graphiql_signs_a_guest_in(page, server, http):
    sign_in = "mutation { signInAsGuest { ... on SignedIn { token } } }"

    answer = await run_in_graphiql(page, server, sign_in)

    await expect(answer).to_contain_text("token")
    token = re.search(r'"token":\s"(.+?)"', await answer.text_content())[1]
    assert (await Client(http, server, token).data("{ me { id } }"))["me"]


async def test_a_subscription_in_graphiql_shows_each_move_as_it_is_played(page, server, ann, bob):
    match = await Match.started(ann, bob)
    watch = f"""subscription {{
  gameUpdates(gameId: {json.dumps(match.id)}) {{ events {{ __typename }} game {{ status }} }}
}}"""
    answer = await run_in_graphiql(page, server, watch)
    await expect(answer).to_contain_text("PLAYING")

    for event in ("TileInserted", "PawnMoved"):
        await expect(answer).not_to_contain_text(event)
        await match.play(1)
        await expect(answer).to_contain_text(event)
