"""Every wait says whom it is for, and has a way on and a way back."""

import json

import pytest
from playwright.async_api import expect

from tests.api.lobby.test_rematch import ask
from tests.support.accounts import call
from tests.support.clients import eventually
from tests.support.documents import BRIEF_UPDATE
from tests.support.tables import fetch, matched, open_table, quick_match, start_table, ticket_of

SMALL = {"viewport": {"width": 320, "height": 568}}
SIDEWAYS = {"width": 568, "height": 320}


@pytest.fixture
async def empty_queue(server):
    await fetch(server, "DELETE FROM tickets")


@pytest.fixture
def arrive(visit, server):
    """Opens a page for somebody who has played through the API."""

    async def as_player(player, path, **options):
        me = (await player.data("{ me { id name } }"))["me"]
        session = json.dumps({"token": player.token, "player": me, "renewAt": 2**52})
        script = f"localStorage['tablee.session'] = {json.dumps(session)};"
        return await visit(server.address + path, script=script, **options)

    return as_player


async def named_table(host, guests, **options):
    """A private table. `guests` gives each one's nickname. Returns its id and its code."""
    game_id = await open_table(host, visibility="PRIVATE", **options)
    code = (await host.game(game_id, "{ inviteCode }"))["inviteCode"]
    for guest, nickname in guests.items():
        await guest.do("joinGame", BRIEF_UPDATE, gameId=game_id, inviteCode=code, nickname=nickname)
    return game_id, code


async def shows_without_scrolling(visitor, selector):
    """Either way up."""
    upright = visitor.page.viewport_size
    for size in (SIDEWAYS, upright):
        await visitor.page.set_viewport_size(size)
        await visitor.page.evaluate("scrollTo(0, 0)")
        await expect(visitor(selector).first).to_be_visible()
        for control in await visitor(selector).all():
            await expect(control).to_be_in_viewport(ratio=0.95)


async def test_a_rematch_outlives_a_leaver_starts_without_the_absent_and_takes_the_big_screen(
    arrive, visit, server, ann, bob, cleo
):
    old, code = await named_table(ann, {bob: "Ben", cleo: "Cleo"}, nickname="Anna")
    await ann.do("startGame", BRIEF_UPDATE, gameId=old)
    anna = await arrive(ann, f"games/{old}")
    ben = await arrive(bob, f"games/{old}", **SMALL)
    address = await anna("a[href*=projector]").get_attribute("href")
    projector = await visit(server.address + address.lstrip("/"))
    await expect(projector(".seat .who b")).to_have_text(["Red fox", "Yellow chick", "Green frog"])
    watcher = await visit(f"{server.address}games/{old}?code={code}")
    await ann.do("endGame", BRIEF_UPDATE, gameId=old)

    await anna.press("Play again")
    await anna.sees("Waiting for Ben and Cleo.")
    await ben.sees("Ready to play again: Anna")
    await watcher.sees("A new game is about to start.")
    await anna.press("Leave the table")
    await expect(ben(".rematch .tag")).to_have_count(0)

    await ben.press("Play again")
    await anna.sees("Ready to play again: Ben")
    await anna.press("Play again")
    await ben.sees("Waiting for Cleo.")
    await shows_without_scrolling(ben, ".waiting .button")
    await ben.finds_it_accessible()
    await ben.press("Add a bot")
    await ben.sees("Give this seat to a bot? Cleo will not be able to play.")
    await ben.press("Cancel", "Start without Cleo")

    await expect(projector(".projector .seat")).to_have_count(2)
    await watcher.press("Watch the new game")
    await expect(watcher(".table .seat")).to_have_count(2)
    assert old != anna.game_id == projector.game_id == watcher.game_id
    await anna.page.go_back()
    await anna.sees("A new game has started.")
    await expect(anna(".rematch")).not_to_contain_text("Ready to play again")
    await anna.press("Go to the new game")
    await expect(anna(".table .seat .who b")).to_have_text(["Anna", "Ben"])


async def test_pupils_wait_for_the_game_masters_rematch_or_are_told_of_it(arrive, ann, bob, cleo):
    rules = {"mayage": {"gameMaster": True}}
    old, _ = await named_table(ann, {bob: "Ben", cleo: "Cleo"}, rules=rules)
    for command in ("startGame", "endGame"):
        await ann.do(command, BRIEF_UPDATE, gameId=old)
    early, late = await arrive(bob, f"games/{old}", **SMALL), await arrive(cleo, f"games/{old}")

    await early.press("Play again")
    await early.sees("Waiting for the host to choose “Play again” too.")
    await shows_without_scrolling(early, ".waiting .button")
    await early.press("Cancel")
    offered = await ask(ann, old)
    for pupil in (early, late):
        await pupil.sees("A new game is waiting for you!")
    await ann.do("leaveGame", BRIEF_UPDATE, gameId=offered["id"])
    await expect(early(".rematch .tag")).to_have_count(0)

    await early.press("Play again")
    await early.sees("Waiting for the host")
    await ask(ann, old)
    await early.sees("Waiting for Cleo.")
    await late.press("Play again")
    for pupil in (early, late):
        await expect(pupil(".table .seat .who b")).to_have_text(["Ben", "Cleo"])


@pytest.mark.usefixtures("empty_queue")
async def test_a_guest_is_told_that_the_host_is_away_and_can_look_for_other_players(
    arrive, ann, bob
):
    game_id = await open_table(ann, maxPlayers=2)
    name = (await ann.data("{ me { name } }"))["me"]["name"]
    guest = await arrive(bob, f"games/{game_id}", **SMALL)

    await shows_without_scrolling(guest, ".place .go")
    await guest.press("Sit here")
    await guest.sees(f"Waiting for {name} to start the game.")
    await guest.sees("the game starts by itself")
    await shows_without_scrolling(guest, ".waiting .button")
    async with ann.watch(game_id, BRIEF_UPDATE):
        await expect(guest(".whom")).not_to_contain_text("not here")

    await guest.press("Find other players")
    await guest.sees("Looking for somebody")
    await eventually(lambda: ticket_of(bob))
    assert await ann.game(game_id, "{ seats { color } }") == {"seats": [{"color": "RED"}]}
    await start_table(ann, bob)
    await guest.sees("The search has stopped.")
    await guest.press("Search again")
    await eventually(lambda: ticket_of(bob))
    await guest.press("Cancel")
    await guest.sees("What shall we play?")


@pytest.mark.usefixtures("empty_queue")
async def test_play_now_asks_about_an_unfinished_match_and_tells_of_the_other_language(
    arrive, visit, server, ann, bob
):
    for player in (ann, bob):
        await quick_match(player)
    (unfinished,) = await matched(ann)
    await call(ann, "blockPlayer", playerId=bob.id)
    english = await arrive(ann, "match/mayage", **SMALL)

    await english.sees("and you are still in a game of")
    await shows_without_scrolling(english, ".waiting .button")
    await english.press("Give it up")
    await english.sees("Looking for somebody")
    assert await bob.game(unfinished, "{ status }") == {"status": "FINISHED"}

    french = await visit(f"{server.address}match/mayage", locale="fr-FR")
    await french.sees("Quelqu’un attend pour jouer avec les cartes en anglais.")
    await english.sees("Somebody is waiting to play with the French cards.")
    await shows_without_scrolling(english, ".waiting .button")
    await english.finds_it_accessible()
    await english.press("Play in French")

    for visitor in (english, french):
        await expect(visitor(".table")).to_be_visible()
    assert english.game_id == french.game_id
    assert (await ann.game(english.game_id))["rules"]["pack"] == "fr"


@pytest.mark.usefixtures("empty_queue")
async def test_the_bot_offered_in_the_queue_has_the_chosen_difficulty(visit, server, http):
    child = await visit(server.address)
    await child.page.get_by_label("Hard").check()
    await child.choose("mayage", "Play now")
    await eventually(lambda: fetch(server, "SELECT FROM tickets"))
    await fetch(server, "UPDATE tickets SET created_at = created_at - interval '1 minute'")

    await child.sees("Nobody yet.")
    await child.press("Play a bot")

    await child.sees("Champion bot")
    player = await child.through_the_api(http, server)
    assert (await player.game(child.game_id))["rules"]["level"] == 3
    assert await ticket_of(player) is None
