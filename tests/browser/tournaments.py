"""Hosts and entrants at a tournament's page."""

import json
import re

from playwright.async_api import expect

from tests.browser.playing import labyrinth_turn
from tests.browser.visitors import PHONE, together


def address_of(hosted):
    return f"{hosted.host.server.address}tournaments/{hosted.id}"


async def shown_to(visit, client, address, **options):
    """Signed in from the start, which saves loading the page again."""
    session = {"token": client.token, "player": {"id": client.id, "name": "?"}, "renewAt": 2**52}
    script = f"localStorage['tablee.session'] ??= JSON.stringify({json.dumps(session)});"
    return await visit(address, script=script, **options)


async def guest_joins(visit, link, nickname=None, **options):
    guest = await visit(link, **PHONE | options)
    if nickname:
        await guest.page.get_by_label("Your nickname").fill(nickname)
    await guest.press("Join the tournament")
    await guest(".tournament-entry, .table").wait_for()
    return guest


async def beats(winner, loser):
    """Both play a turn, as a seat that has not moved scores nothing. Then the loser gives up."""
    await together(labyrinth_turn(winner), labyrinth_turn(loser))
    await loser.press("Give up", "Yes")
    await together(*(expect(player(".ending")).to_be_visible() for player in (winner, loser)))


def row_of(visitor, name):
    """By whole words, or "Bo" would also find a guest named Hibou Sage."""
    words = re.compile(rf"(?<!\w){re.escape(name)}(?!\w)")
    return visitor(".tournament-standings > li", has=visitor("b", has_text=words))
