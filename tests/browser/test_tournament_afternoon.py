"""A whole tournament, in which nobody uses anything but the screen."""

import csv

import pytest
from playwright.async_api import expect

from tests.browser.tournaments import beats, guest_joins, row_of
from tests.browser.visitors import together
from tests.support.accounts import PASSWORD, new_login

ON_TIME = ["Ada", "Basile", "Chloé", "Dev", "Elif"]
LATE = "Farid"


async def open_three_rounds(host):
    await host.press("See all, or host one", "Host a tournament")
    await host.page.get_by_label("Login (").fill(new_login())
    await host.page.get_by_label("New password").fill(PASSWORD)
    await host.press("Make an account")
    await host(".callout + .button.go").click()  # the recovery code is written down
    await host.page.get_by_label("Its name").fill("Wednesday club")
    await host.page.get_by_role("group", name="Break").get_by_label("5 s", exact=True).check()
    await host.page.get_by_role("group", name="Time for a turn").get_by_label("2 min").check()
    await host.press("Open the tournament")
    return await host.page.get_by_label("Link to the tournament").input_value()


async def pairs_of_round(host, number, tables):
    """As the host's screen lists them, each in alphabetical order."""
    await host.sees(f"Round {number} of 3")
    await host.sees(f"{tables} tables are playing")
    listed = await host(".tournament-table").all()
    return [sorted(await table.locator("li > b").all_inner_texts()) for table in listed]


@pytest.mark.lengthy
async def test_a_host_and_six_guests_finish_three_rounds_with_a_late_comer_and_a_leaver(
    visit, server
):
    host = await visit(server.address)
    link = await open_three_rounds(host)
    guests = {name: await guest_joins(visit, link, name) for name in ON_TIME}
    await host.sees("5 entrants")
    points = dict.fromkeys([*ON_TIME, LATE], 0)
    met = []

    async def play(*pairs):
        for winner, loser in pairs:
            await guests[winner](".table", has_text=loser).wait_for()
            await guests[loser](".table", has_text=winner).wait_for()
            points[winner] += 12
            met.append((winner, loser))
        await together(*(beats(guests[winner], guests[loser]) for winner, loser in pairs))

    async def bye(among, pairs):
        (name,) = set(among).difference(*pairs)
        await guests[name].sees("You have a bye")
        await host.sees(f"Bye: {name}")
        points[name] += 12
        return name

    await host.press("Start now")
    pairs = await pairs_of_round(host, 1, tables=2)
    first_bye = await bye(ON_TIME, pairs)
    guests[LATE] = await guest_joins(visit, link, LATE)
    await guests[LATE].sees("Waiting for 2 tables to finish")
    await play(*pairs)

    first, *others = await pairs_of_round(host, 2, tables=3)
    await play(first)
    leaver = first[1]
    await guests[leaver].press("See the tournament", "Step out", "Yes")
    await expect(row_of(host, leaver)).to_contain_text("Stepped out")
    await play(*others)

    pairs = await pairs_of_round(host, 3, tables=2)
    assert await bye(guests.keys() - {leaver}, pairs) != first_bye
    await guests[leaver].sees("You have stepped out")
    await play(*pairs)

    assert len(set(met)) == 7
    for visitor in [host, *guests.values()]:
        await expect(visitor(".podium-1")).to_contain_text(f"{max(points.values())} points")
    for name, total in points.items():
        await expect(row_of(host, name).locator(".tag")).to_have_text(f"{total} points")
        await guests[name].sees(f"of 6, with {total} points")
    async with host.page.expect_download() as download:
        await host.press("Download the standings")
    sheet = (await (await download.value).path()).read_text("utf-8-sig")
    rows = list(csv.reader(sheet.splitlines()))[1:]
    assert len(rows) == 6
    for name, total in points.items():
        assert any(name in row and str(total) in row for row in rows), sheet
