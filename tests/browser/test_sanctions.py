"""What a player sees of reports, sanctions and waits."""

import json

import pytest
from playwright.async_api import expect

from tests.browser.fitting import assert_fits
from tests.browser.moderating import name_of
from tests.browser.tables import seated_at
from tests.browser.tournaments import shown_to
from tests.browser.visitors import MARKUP, PHONE
from tests.support.accounts import PASSWORD, rated_start, register
from tests.support.clients import Client, eventually
from tests.support.documents import BRIEF_UPDATE
from tests.support.labyrinth_match import Match
from tests.support.moderation import conduct, do, new_moderator
from tests.support.servers import Server
from tests.support.tables import fetch


@pytest.fixture
async def moderator(http, server):
    return await new_moderator(http, server)


async def test_a_report_takes_two_taps_on_a_phone_at_a_private_table_too(visit, server, ann, bob):
    match = await Match.started(ann, bob, visibility="PRIVATE")
    child = await seated_at(visit, server, ann, match.id, **PHONE)

    await child(".report-seat").tap()
    await child.page.get_by_text("Bothers me").tap()

    await child.sees("Thank you for telling us.")
    (sent,) = (await conduct(ann))["reports"]
    assert (sent["player"]["id"], sent["reason"]) == (bob.id, "PESTERING")


async def test_somebody_who_has_left_is_reported_and_blocked_but_no_bot_is(
    visit, server, ann, bob, cleo
):
    match = await Match.seated(ann, bob, cleo)
    await ann.do("addBot", BRIEF_UPDATE, gameId=match.id, level="EASY")
    await ann.do("startGame", BRIEF_UPDATE, gameId=match.id, firstColor="RED")
    await bob.do("leaveGame", BRIEF_UPDATE, gameId=match.id)
    name = await name_of(bob)
    child = await seated_at(visit, server, ann, match.id, **PHONE)
    await expect(child(".report-seat")).to_have_count(2)
    await assert_fits(child, "with strangers")
    await child.finds_it_accessible()

    await child(".menu-switch[aria-expanded]").click()
    await child(".menu").get_by_role("button", name="Report").click()
    await expect(child("dialog fieldset")).to_have_count(2)
    await child.finds_it_accessible()
    pawn = child("[href='#pawn-YELLOW']")  # two guests may have one name
    await child("fieldset", has_text=name, has=pawn).get_by_text("Bothers me").click()
    await child.sees("Thank you for telling us.")
    await child.finds_it_accessible()
    await child.press(f"Block {name}")

    await child.sees(f"You have blocked {name}.")
    (sent,) = (await conduct(ann))["reports"]
    assert (sent["player"]["id"], sent["reason"]) == (bob.id, "PESTERING")


async def test_a_warning_is_told_once_and_a_mute_whenever_it_stops_a_phrase(
    visit, server, moderator, ann, bob
):
    match = await Match.started(ann, bob)
    await do(moderator, "warn", playerId=bob.id, reason=MARKUP)
    child = await seated_at(visit, server, bob, match.id, **PHONE)
    news = child(".conduct-news")
    await expect(news).to_contain_text(f"A moderator is warning you.Why: {MARKUP}")
    await news.get_by_role("button").click()

    await do(moderator, "mute", playerId=bob.id, reason="Too many hellos", hours=24)
    await expect(news).to_contain_text("Why: Too many hellosIt ends in 24 hours")
    await child.finds_it_accessible()
    await news.get_by_role("button").click()
    await expect(news).to_have_count(0)
    await child.press("Say")
    await child("dialog .sunny").first.click()
    await expect(news).to_contain_text("turned off your phrases")
    await news.get_by_role("button").click()

    async def all_are_seen():
        return all(each["isSeen"] for each in (await conduct(bob))["sanctions"])

    await eventually(all_are_seen)
    await child.page.goto(f"{server.address}me")
    await expect(child("section", has_text="Moderation").locator("li")).to_have_count(2)
    await expect(news).to_have_count(0)
    await expect(child.button("console")).to_have_count(0)
    await child.finds_it_accessible()

    for reason in ("Replaced unread", "Hush 👩\u200d🏫"):
        await do(moderator, "mute", playerId=bob.id, reason=reason)
    await expect(child("section", has_text="Moderation").locator("li")).to_have_count(4)
    await expect(news).to_contain_text("Why: Hush")
    await news.get_by_role("button").click()
    await expect(news).to_have_count(0)


async def test_a_banned_player_signs_in_to_be_told_takes_their_data_and_erases_it(
    visit, server, moderator, bob
):
    login, _ = await register(bob)
    await do(moderator, "ban", playerId=bob.id, reason=MARKUP)
    child = await visit(f"{server.address}me", **PHONE)
    await child("label.chip").nth(1).click()
    await child("[name=login]").fill(login)
    await child("[name=password]").fill(PASSWORD)
    await child("[name=password]").press("Enter")
    await child.sees(f"Why: {MARKUP}It has no end date.")

    await child.page.goto(f"{server.address}match/labyrinth")
    await child.sees("You are banned from playing here.")
    await expect(child(".offline, .notice")).to_have_count(0)
    assert (await child.session())["player"]["id"] == bob.id
    async with child.page.expect_download() as download:
        await child.press("Download my data")
    assert login in str(json.loads((await (await download.value).path()).read_text()))

    await child(".brand").click()
    await child.press("Erase everything about me")
    await child.finds_it_accessible()
    await child("[name=word]").fill("erase")
    await child.press("Erase for good")

    await child.sees("What shall we play?")
    assert await fetch(server, "SELECT 1 FROM sanctions WHERE player_id = $1", bob.id) == []


@pytest.mark.parametrize("is_guest", [True, False])
async def test_only_a_banned_guest_must_confirm_signing_out(
    visit, server, moderator, bob, is_guest
):
    if not is_guest:
        await register(bob)
    child = await shown_to(visit, bob, server.address, **PHONE)
    await child.sees("What shall we play?")
    await do(moderator, "ban", playerId=bob.id, reason="Stalling")
    await child.sees("Why: Stalling")

    await child.press("Sign out")
    if is_guest:
        await child.sees("you can never come back")
        await child("[name=word]").fill("erase")
        await child("[name=word]").press("Enter")

    await child.sees("What shall we play?")
    assert await child.page.evaluate("localStorage['tablee.session']") is None


async def test_the_end_screen_says_that_the_same_players_have_met_too_often(
    visit, server, ann, bob
):
    match = await rated_start(ann, bob)
    await match.play(4, to_win=False)
    child = await seated_at(visit, server, ann, match.id, **PHONE)
    await fetch(server, "INSERT INTO withheld_ratings VALUES ($1, 'SAME_PLAYERS')", match.id)

    await bob.do("leaveGame", BRIEF_UPDATE, gameId=match.id)

    await child.sees("the same players have met too often lately")
    await child.finds_it_accessible()
    await child.press("Report", "Cheats")
    await child.sees("Thank you for telling us.")


@pytest.mark.lengthy
async def test_somebody_who_keeps_leaving_is_told_why_they_wait_and_how_long(visit, http, own_urls):
    with Server(**own_urls, TABLEE_RATE_LIMITS="on") as server:
        ann, bob = [await Client(http, server).sign_in() for _ in range(2)]
        for _ in range(3):
            match = await Match.started(ann, bob)
            await bob.do("leaveGame", BRIEF_UPDATE, gameId=match.id)

        child = await shown_to(visit, bob, f"{server.address}match/labyrinth", **PHONE)

        await child.sees("held up several games. You can play public games again in 2 minutes")
        await child.finds_it_accessible()
        await child(".me").click()
        await expect(child(".profile")).to_contain_text("You can play public games again in")
        await child.page.close()


async def test_a_player_whom_a_bot_has_replaced_can_still_be_reported(visit, server, ann, bob):
    match = await Match.started(ann, bob, botTakeover="EASY")
    await bob.do("leaveGame", BRIEF_UPDATE, gameId=match.id)
    child = await seated_at(visit, server, ann, match.id)

    await child.press("Report", "Keeps us waiting")

    assert (await ann.game(match.id, "{ seats { botLevel } }"))["seats"][1]["botLevel"] == "EASY"
    await child.sees(f"Block {await name_of(bob)}")
