"""The benchmark's pages cost the server what real ones do."""

import json

import pytest

from bench.tablee.client import Client
from bench.tablee.pages import browser_at
from tests.browser.tournaments import shown_to
from tests.support.clients import eventually
from tests.support.labyrinth_match import Match

TALL = {"width": 1280, "height": 4000}  # a list is followed once it comes into view


def subscriptions(documents):
    return {" ".join(each.split()) for each in documents if each.startswith("subscription")}


@pytest.fixture
def imitated(monkeypatch):
    """The documents that the benchmark sends on its sockets."""
    documents, start = [], Client.start

    def record(client, document, **variables):
        documents.append(document)
        return start(client, document, **variables)

    monkeypatch.setattr(Client, "start", record)
    return documents


async def assert_same_subscriptions(page, imitated):
    def record(frame):
        sent.append(json.loads(frame).get("payload", {}).get("query", ""))

    async def has_sent_as_many():
        return len(subscriptions(sent)) >= len(subscriptions(imitated))

    sent = []
    await page.wait_for_load_state("networkidle")
    page.on("websocket", lambda socket: socket.on("framesent", record))
    await page.reload(wait_until="networkidle")
    await eventually(has_sent_as_many)
    assert subscriptions(sent) == subscriptions(imitated)


async def test_a_games_page_has_the_same_subscriptions(visit, server, ann, bob, imitated):
    match = await Match.started(ann, bob, turnSeconds=600)
    async with browser_at(server.ws_url, token=ann.token) as browser:
        await browser.open_game("labyrinth", match.id)

    child = await shown_to(visit, ann, f"{server.address}games/{match.id}")

    await assert_same_subscriptions(child.page, imitated)


async def test_the_home_page_has_the_same_subscriptions(visit, server, ann, imitated):
    async with browser_at(server.ws_url, token=ann.token) as browser:
        await browser.open_home()

    child = await shown_to(visit, ann, server.address, viewport=TALL)

    await assert_same_subscriptions(child.page, imitated)
