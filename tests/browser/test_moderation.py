"""The moderators' console."""

import re

import pytest
from playwright.async_api import expect

from tests.browser.moderating import acts, at, name_of
from tests.browser.tables import journey, seated_at
from tests.browser.visitors import MARKUP, PHONE
from tests.support.accounts import call, rated_game
from tests.support.labyrinth_match import Match
from tests.support.moderation import conduct, do, new_moderator, report
from tests.support.tables import fetch


@pytest.fixture
async def moderator(http, server):
    await fetch(server, "UPDATE reports SET closed_at = now() WHERE closed_at IS NULL")
    return await new_moderator(http, server)


@pytest.mark.lengthy
async def test_a_reported_staller_is_banned_for_an_hour_and_comes_back(
    visit, server, moderator, ann, bob
):
    name = await name_of(bob)
    match = await Match.started(bob, ann, turnSeconds=600)
    await do(bob, "say", gameId=match.id, phrase="THINKING")
    await match.play(4, to_win=False)
    desk = await at(visit, server, moderator, "me", **PHONE)
    await desk.press("Open the moderators’ console")
    await desk.sees("No report is waiting.")
    staller = await seated_at(visit, server, bob, match.id)
    child = await seated_at(visit, server, ann, match.id, **PHONE)

    await child.button(f"Report {name}").tap()
    await child.button("Keeps us waiting").tap()
    await child.press("No, thanks")

    await desk.sees(name)
    await desk.finds_it_accessible()
    await desk.press(name)
    await expect(desk(".turn-time.RED")).to_have_count(2)
    await expect(desk(".turn-time")).to_have_count(3)
    await expect(desk("section", has_text="Phrases received").locator("li")).to_have_count(1)
    await desk(".player .go").click()
    await expect(desk(".player h1")).to_contain_text("4 / 4")
    await desk(".turn-time").first.click()
    await expect(desk(".player h1")).to_contain_text("2 / 4")
    await desk.finds_it_accessible()
    await match.play(2, to_win=False)
    await desk.press("Refresh")
    await expect(desk(".turn-time")).to_have_count(4)
    await expect(desk(".player h1")).to_contain_text("0 / 6")
    await desk.press("Ban")
    await desk("dialog").get_by_label("Stalling").check()
    await desk.finds_it_accessible()
    await desk("dialog .go").click()
    await desk.sees("Dealt with")
    await desk.sees("finished · 600 s a turn")

    await staller.sees("You are banned from playing here.")
    await staller.sees("Why: You kept the others waiting on purpose.")
    await expect(staller(".ban")).to_contain_text(re.compile(r"It ends in (59|60|61) minutes"))
    await staller.finds_it_accessible()
    await child.press("Home")
    await child.sees(f"A moderator has dealt with your report about {name}.")

    await fetch(server, "UPDATE sanctions SET until = now() WHERE player_id = $1", bob.id)

    await staller.sees("Your ban is over.")
    await staller.sees("The reason was: You kept the others waiting on purpose.")
    await staller.press("OK", "Home")
    await staller.choose("labyrinth", "Play a bot")
    await expect(staller(".table")).to_be_visible()
    assert (await staller.session())["token"] == bob.token


async def test_the_console_is_closed_to_others_and_closes_when_the_role_is_revoked(
    visit, server, moderator
):
    desk = await visit(f"{server.address}moderation/record")
    await desk.sees("This page is for moderators.")
    await desk.signs_in_as(moderator)
    await desk.sees("No moderator can change it.")

    for address, words in [
        ("reports/nonsense", "We can’t find this report."),
        ("players/nonsense", "We can’t find this player."),
        ("games/nonsense", "We can’t show this game."),
        ("nonsense", "There is no page at this address."),
        ("", "Games in play"),
    ]:
        await desk.page.goto(f"{server.address}moderation/{address}")
        await desk.sees(words)

    await fetch(server, "DELETE FROM moderators WHERE player_id = $1", moderator.id)
    await desk.sees("You are no longer a moderator.")
    await expect(desk(".console")).to_have_count(0)


async def test_a_player_is_found_by_a_past_name_and_each_action_is_recorded(
    visit, server, moderator, ann, bob
):
    past_name = await name_of(bob)
    await rated_game(bob, ann)
    await call(bob, "drawName", language="FR")
    desk = await at(visit, server, moderator, "moderation/players", **PHONE)

    await desk("input").fill(past_name.upper())
    await desk.press("Search")
    await desk(f"a[href$='{bob.id}']").click()
    await desk.sees(f"Past names: {past_name}")
    await acts(desk, "Mute", "   ")
    await desk.sees("Give a reason")
    await desk("dialog").get_by_label("For good").check()
    await desk("dialog").get_by_label("Reason", exact=True).fill(MARKUP)
    await desk("dialog .go").click()
    await desk.sees("Muted with no end")
    await desk.finds_it_accessible()
    for action, warnings in [("Mute", [re.compile("^Muted with no end.*replaces")]), ("Ban", [])]:
        await desk.press(action)
        await desk("dialog .go").wait_for()
        await expect(desk("dialog .warning")).to_have_text(warnings)
        await desk.press("Cancel")
    await acts(desk, "Lift the mute", "Sorry")
    await expect(desk(".in-force")).to_have_count(0)

    await desk.press("Labyrinth")
    await acts(desk, "Void its ratings", "Arranged")
    await desk.sees("a moderator has decided so")

    await desk.press("Record")
    for index, words in enumerate(["Arranged", "Sorry", MARKUP]):
        await expect(desk(".entry").nth(index)).to_contain_text(words)
    await desk.finds_it_accessible()
    await desk.page.go_back()
    await desk.press("Tables")
    match = await Match.started(ann, bob)
    await desk.press("Refresh")
    await desk(f"a[href$='{match.id}']").click()
    await acts(desk, "Abort the game", "Stuck")
    await desk.sees("The game is aborted.")
    assert (await ann.game(match.id, "{ status }"))["status"] == "ABORTED"


async def test_a_private_games_report_is_replayed_without_its_cards_and_dismissed(
    visit, server, moderator, ann, bob
):
    match = await journey(ann, bob, sheet="question,answer\nWhat is 6 x 7?,42\n")
    await match.next_card()
    await report(ann, match.id, bob, "CHEATING")
    desk = await at(visit, server, moderator, "moderation")

    await desk.press(await name_of(bob))
    slider = desk(".player input")
    last = int(await slider.get_attribute("max"))
    cards = []
    for step in range(1, last + 1):
        await slider.fill(str(step))
        await expect(desk(".player h1")).to_contain_text(f"{step} / {last}")
        cards += await desk(".overlay").all_inner_texts()
    assert cards
    assert not any("6 x 7" in card for card in cards)
    await desk.finds_it_accessible()
    await acts(desk, "Dismiss", "Fair play")

    await desk.sees("Dealt with")
    assert [each["isDealtWith"] for each in (await conduct(ann))["reports"]] == [True]
