import re
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from playwright.async_api import expect

from tests.browser.tournaments import address_of, beats, guest_joins, row_of, shown_to
from tests.browser.visitors import MARKUP, PHONE, together
from tests.support.clients import eventually
from tests.support.documents import BRIEF_UPDATE
from tests.support.servers import Server
from tests.support.tournaments import Hosted, guests, places, with_login, won_by_red

FORM_OPTIONS = """{ kind visibility format minutes rounds tableSize rated forBots startsAt repeat
    timeZone }"""
STOP_THE_DATE = "{ const at = Date.now(); window.trueNow = Date.now; Date.now = () => at; } 0"


@pytest.fixture
async def owner(http, server):
    return await with_login(http, server)


@pytest.fixture
def own_server(own_urls):
    """Other tests' public tournaments would fill the home page's list."""
    with Server(**own_urls) as running:
        yield running


async def enter_guests(hosted, http, *nicknames):
    for nickname, guest in zip(
        nicknames, await guests(http, hosted.host.server, len(nicknames)), strict=True
    ):
        await hosted.join(guest, nickname=nickname)


async def test_the_form_hides_what_cannot_work_and_repeats_in_the_hosts_time_zone(
    visit, server, owner
):
    zone = "Pacific/Auckland"
    start = (datetime.now(ZoneInfo(zone)) + timedelta(days=2)).replace(second=0, microsecond=0)
    host = await visit(f"{server.address}tournaments/new", timezone_id=zone, **PHONE)
    await host.sees("A host needs an account")
    await expect(host.button("Open the tournament")).to_have_count(0)
    await host.signs_in_as(owner)
    control = host.page.get_by_label

    await control("Mayage").check()
    await host.sees("Cards in English")
    await expect(control("game master")).to_have_count(0)
    await control("Its name").fill("Never sent")
    await control("At a set time").check()
    await expect(control("Every week")).to_have_count(0)
    await control("Anybody").check()
    await expect(control("Its name")).to_have_count(0)
    await control("Counts for the leaderboard").check()
    await control("Bots", exact=True).check()
    await expect(control("Counts for the leaderboard")).to_have_count(0)
    await control("Arena").check()
    await control("Every week").check()
    await control("Day and time").fill(f"{start:%Y-%m-%dT%H:%M}")
    await control("Length in minutes").fill("1441")
    await host.press("Open the tournament")
    await expect(control("Length in minutes")).to_be_focused()
    await control("Length in minutes").fill("45")
    await host.finds_it_accessible()
    await host.press("Open the tournament")

    await host.sees(f"{start.hour}:{start.minute:02}")
    tournament = Hosted(owner, {"id": host.page.url.split("/")[-1], "inviteCode": None})
    opened = await tournament.read(select=FORM_OPTIONS)
    assert datetime.fromisoformat(opened.pop("startsAt")) == start
    assert opened == {
        "kind": "MAYAGE",
        "visibility": "PUBLIC",
        "format": "ARENA",
        "tableSize": 2,
        "minutes": 45,
        "rounds": None,
        "rated": False,
        "forBots": True,
        "repeat": "WEEKLY",
        "timeZone": zone,
    }
    await expect(host.button("Start now")).to_be_disabled()
    await host.press("Add a bot", "Little bot", "Add a bot", "Little bot")
    await expect(host.button("Start now")).to_be_enabled()
    await expect(host.button("Join the tournament")).to_have_count(0)
    await host.press("Stop repeating it", "Yes")
    await expect(host("header .terms")).not_to_contain_text("Every week")
    await host.press("Cancel the tournament", "Yes")
    await host.sees("Cancelled")


async def test_an_arena_takes_a_guest_from_the_home_page_to_a_game_and_to_the_podium(
    own_server, visit, http
):
    owner = await with_login(http, own_server)
    child = await visit(own_server.address, **PHONE)
    await child.button("See all, or host one").scroll_into_view_if_needed()
    soon = (datetime.now(UTC) + timedelta(minutes=30)).isoformat()
    arena = await Hosted.open(owner, format="ARENA", visibility="PUBLIC", startsAt=soon)

    await child(f"a[href$='{arena.id}']").click()
    await child.sees("Starts in 29:")
    await expect(child.page.get_by_label("Your nickname")).to_have_count(0)
    await child.press("Join the tournament")
    await child.sees("You are in!")
    await child.finds_it_accessible()
    rival = await guest_joins(visit, address_of(arena))
    await arena.send("startTournament")

    await child(".table").wait_for()
    await child.page.reload()
    await beats(child, rival)
    await expect(child.button("Play again")).to_have_count(0)
    await together(child.press("See the tournament"), rival.press("See the tournament"))
    await child.sees("We are looking for a rival")
    await child.sees("You are no. 1 of 2, with 12 points")
    await rival.sees("You gave up very early")
    await rival.press("Step out", "Yes")
    await expect(child(".tournament-standings")).to_contain_text("Stepped out")
    await rival.press("Come back in")
    await expect(child(".tournament-standings")).not_to_contain_text("Stepped out")

    await arena.send("endTournament")
    await child.sees("You have won the tournament!")
    await expect(child(".podium > li")).to_have_count(1)
    await row_of(child, "(you)").get_by_role("button").click()
    await expect(child(".tournament-details a")).to_contain_text("+12")
    await child.finds_it_accessible()
    await child(".tournament-details a").click()
    await child.sees("Check the dice")


async def test_a_host_who_plays_on_a_phone_sees_who_holds_the_round_up_and_acts(visit, http, owner):
    club = await Hosted.open(owner, name=MARKUP, rounds=2, breakSeconds=600)
    await club.join(owner, nickname="Host")
    await enter_guests(club, http, "Bo", "Cy", "W" * 20)
    host = await shown_to(visit, owner, address_of(club), **PHONE)
    await expect(host("h1")).to_have_text(MARKUP)
    await host.press("Start now")

    await host(".table").wait_for()
    await host.press("See the tournament")
    await expect(host(".tournament-table .awaited")).to_have_text([re.compile("To play: ")] * 2)
    other = host(".tournament-table", has_not_text="Host")
    await expect(other.get_by_text("Not connected")).to_have_count(2)
    await host.finds_it_accessible()
    await expect(host.button("Watch")).to_have_count(0)

    await other.get_by_role("button", name="End this game").click()
    await host.press("Yes")
    await expect(other.locator("li > .tag")).to_have_text(["+0", "+0"])
    await host.page.get_by_label("Only those still playing").check()
    await expect(host(".tournament-table")).to_have_count(1)
    (rival,) = set(await host(".tournament-table li > b").all_inner_texts()) - {"Host"}
    await host.press("Back to the game")
    await host(".table", has_text=rival).wait_for()
    await host.press("See the tournament")
    await row_of(host, rival).get_by_role("button").click()
    await host.press(f"Remove {rival}", "Yes")

    await expect(host(".tournament-standings > li", has_text="Removed")).to_have_count(1)
    await expect(row_of(host, rival)).to_have_count(0)
    await host.sees("Next round in")
    await expect(host.button("Back to the game")).to_have_count(0)
    await host.press("End the tournament", "Yes")
    await host.sees("Finished")


async def test_a_tablet_that_slept_through_a_game_wakes_into_the_next(visit, owner, bob, cleo):
    club = await Hosted.started(owner, bob, cleo, rounds=3)
    child = await shown_to(visit, bob, address_of(club), **PHONE)
    await child(".table").wait_for()
    first = await club.game_of(cleo)

    child.expects_outage = True
    await child.page.context.set_offline(True)
    await child.sees("No connection")
    await cleo.do("leaveGame", BRIEF_UPDATE, gameId=first)
    await club.until(round=2)
    await child.page.evaluate(STOP_THE_DATE)  # the result shows for only four seconds
    await child.page.context.set_offline(False)

    await child.sees("Gave up")
    await expect(child.button("On to my next game")).to_be_visible()
    await child.page.evaluate("Date.now = trueNow; 0")
    await child(".table").wait_for()
    await child.press("See the tournament")
    await child.sees("Round 2 of 3")


async def test_ones_own_row_is_in_sight_on_every_page_of_long_standings(visit, http, owner, bob):
    club = await Hosted.open(owner)
    await enter_guests(club, http, *(f"Guest {number}" for number in range(24)))
    await club.join(bob, nickname="Bob")
    child = await shown_to(visit, bob, address_of(club), **PHONE)
    rows, names = child(".tournament-standings > li"), set()

    for turn in ("Next", "Previous"):
        await child.sees("Page 1" if turn == "Next" else "Page 2")
        await expect(rows.nth(19)).to_have_count(1 if turn == "Next" else 0)
        for row in (rows.first, rows.last):
            await row.scroll_into_view_if_needed()
            await expect(row_of(child, "Bob (you)")).to_be_in_viewport(ratio=1)
        names |= set(await rows.all_inner_texts())
        await child.press(turn)

    assert len(names) == 25


async def test_an_entrant_who_withdraws_or_is_removed_keeps_the_page_and_is_told(visit, owner, bob):
    club = await Hosted.open(owner, bob, name="Our club")
    child = await shown_to(visit, bob, f"{bob.server.address}tournaments", **PHONE)
    await child.sees("My tournaments")
    await child.finds_it_accessible()

    await child.press("Our club", "Take me off the list")
    await child.sees("Nobody yet.")
    await child.page.get_by_label("Your nickname").fill(MARKUP)
    await child.press("Join the tournament")
    await expect(child(".tournament-standings")).to_have_text(f"{MARKUP} (you)")
    await child.page.reload()
    await child.sees("You are in!")
    await club.send("removeEntrant", playerId=bob.id)

    await child.sees("You have been removed")
    await expect(child(".tournament-entry button, .form")).to_have_count(0)


@pytest.mark.lengthy
async def test_an_entrant_who_misses_three_turns_is_told_and_comes_back(visit, owner, ann, bob):
    club = await Hosted.started(owner, ann, bob, rounds=2, turnSeconds=1)

    async def absentee():
        entrants = places(await club.read()).items()
        return [club.entrants[player] for player, entrant in entrants if entrant["missedTurns"]]

    child = await shown_to(visit, (await eventually(absentee))[0], address_of(club), **PHONE)
    await child.sees("You missed three turns")
    await child.sees("Waiting for more players")

    await child.press("Come back in")

    await child(".table").wait_for()


async def test_an_entrant_who_watches_a_table_during_a_bye_is_taken_to_their_next_game(
    visit, owner, ann, bob, cleo
):
    club = await Hosted.started(owner, ann, bob, cleo, rounds=2)
    (match,) = await club.matches()
    (resting,) = {ann, bob, cleo}.difference(match.players.values())
    child = await shown_to(visit, resting, address_of(club), **PHONE)
    await child.sees("You have a bye")

    await child.press("Watch")
    await child(".table").wait_for()
    await expect(child.button("Give up", include_hidden=True)).to_have_count(0)
    await won_by_red(match)

    await expect(child.button("Give up", include_hidden=True)).to_have_count(1)
    assert "watch" not in child.page.url


async def test_the_big_screen_shows_nicknames_and_games_only_to_a_member(visit, http, owner, bob):
    club = await Hosted.open(owner, rounds=1, rules={"labyrinth": {"expert": True}})
    await club.join(bob, nickname="Bob")
    await enter_guests(club, http, "Cy")
    stranger = await visit(address_of(club))
    await expect(stranger.button("All tournaments")).to_be_visible()
    await expect(stranger(".tournament")).to_have_count(0)
    await stranger.page.goto(f"{address_of(club)}?code={club.code}&projector")
    room = await shown_to(visit, bob, f"{address_of(club)}?projector", locale="fr-FR")
    await expect(room(".qr")).to_be_visible()

    await club.send("startTournament")

    await expect(room(".tournament-board .board")).to_be_visible()
    await expect(room(".tournament-table")).to_contain_text("Bob")
    await expect(room(".tournament-board [role=button], .tournament-board .goal")).to_have_count(0)
    assert await room.page.evaluate("document.documentElement.scrollHeight <= innerHeight")
    await room.finds_it_accessible()
    await stranger.sees("Table 1")
    await stranger.sees("Sign in as the host")
    await expect(stranger(".tournament-board")).to_have_count(0)
    await expect(stranger("b").get_by_text("Bob", exact=True)).to_have_count(0)
    await stranger.press("Leave the big screen")
    await stranger.sees("too late to join")
