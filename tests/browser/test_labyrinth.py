import asyncio
import re

from playwright.async_api import expect

from tests.browser.playing import OPEN_ARROW, labyrinth_to_the_end, labyrinth_turn
from tests.browser.visitors import INSECURE_HOST, MARKUP, PHONE, together
from tests.support.servers import Server

PLACES = "(all) => all.map((each) => each.style.transform)"


async def test_two_play_to_the_end_on_plain_http_through_a_restart_while_a_third_watches(
    visit, shared_urls
):
    with Server(**shared_urls) as server:
        ann = await visit(server.address.replace("127.0.0.1", INSECURE_HOST) + "new/labyrinth")
        withheld = "[isSecureContext, typeof crypto.subtle, typeof crypto.randomUUID]"
        assert await ann.page.evaluate(withheld) == [False, "undefined", "undefined"]
        await ann.page.get_by_label("Nickname").fill(MARKUP)
        await ann.press("Open the table")
        link = await ann.invitation()
        bob, watcher = await visit(link, **PHONE), await visit(link)
        await bob.press("Sit here")
        await bob.sees(MARKUP)
        await ann.page.get_by_role("radio", name=MARKUP).check()
        await ann.press("Start")
        await watcher.press("Big screen")
        await labyrinth_turn(ann)
        await labyrinth_turn(bob)
        await expect(bob("#announcer")).to_contain_text(f"{MARKUP} pushes")
        assert await bob("main img, #announcer img").count() == 0
        await expect(watcher(".projector .seat")).to_have_count(2)
        await expect(watcher(".board [role=button]")).to_have_count(0)

        await ann(OPEN_ARROW).first.click()
        for visitor in (ann, bob, watcher):
            visitor.expects_outage = True
        await asyncio.to_thread(server.stop)
        await ann(".arrow.chosen").click()
        await watcher.sees("No connection")
        await asyncio.to_thread(server.start)
        await ann(".stop").first.click()
        await together(labyrinth_to_the_end(ann), labyrinth_to_the_end(bob))

        await expect(watcher(".ending .holdings .art")).to_have_count(12)
        await expect(watcher(".offline")).to_have_count(0)
        await bob.finds_it_accessible()
        await ann.press("Replay")
        await ann.sees("The game starts.")
        await ann.page.get_by_role("slider").press("End")
        await expect(ann(".holdings .art")).to_have_count(12)
        await ann.press("Check the dice")
        for verdict in ("Every draw that could be recomputed matches", "17 of 17", "12 of 12"):
            await ann.sees(verdict)
        await ann.finds_it_accessible()

        first_game = bob.game_id
        await bob.press("Play again")
        await ann.page.go_back()
        await ann.sees("Ready to play again")
        await ann.press("Play again")
        await expect(bob(".maze")).to_be_visible()
        await expect(ann(".maze")).to_be_visible()
        await expect(watcher(".projector .maze")).to_be_visible()  # it follows the rematch
        assert ann.game_id == bob.game_id == watcher.game_id != first_game


async def test_one_tap_starts_a_bot_game_whose_previews_show_what_the_push_then_does(visit, server):
    child = await visit(server.address, reduced_motion="no-preference", **PHONE)
    await child(".box.labyrinth .go").tap()
    await child(OPEN_ARROW).first.wait_for()
    version, before = await child.version(), await child(".tile").evaluate_all(PLACES)

    await child(".spare").tap()
    await child.button("Try pushing row 2 to the right").tap()

    drawn = """(all) => all.map((tile) => [
        tile.style.transform, tile.querySelector('.corridor').getAttribute('d'),
        tile.classList.contains('lit'),
    ]).filter(([place]) => !place.includes('510'))"""
    previewed = await child(".tile").evaluate_all(drawn)
    assert [place for place, *_ in previewed] != before
    assert await child.version() == version
    await child.button("Yes, push row 2 to the right").tap()
    await child(".stop").first.wait_for()
    assert await child(".tile").evaluate_all(drawn) == previewed
    await child.finds_it_accessible()
    await expect(child(".pawn").last).to_have_attribute("aria-label", re.compile("Red fox"))

    await child.button("Stay here").tap()
    await expect(child("#announcer")).to_contain_text("Little bot is now at")
    await child(".forbidden[role=button]").tap(force=True)
    await child.sees("The tile has just come out there.")
    await expect(child(".clock")).to_have_count(0)


async def test_a_turn_can_be_played_with_the_keyboard_alone(visit, server):
    player = await visit(server.address)
    keys, focused = player.page.keyboard, player(":focus")
    await player(".box.labyrinth .go").press("Enter")
    await expect(focused).to_have_text("Turn")
    assert await player.page.evaluate("document.getAnimations().length") == 0  # reduced motion

    for key in ("Space", "Tab", "Tab", "ArrowRight"):
        await keys.press(key)
    await expect(focused).to_have_attribute("aria-label", "Try pushing column 4 down")
    await keys.press("Enter")
    await expect(focused).to_have_attribute("aria-label", "Yes, push column 4 down")
    await keys.press("Enter")
    await expect(player(".stop:focus")).to_have_count(1)
    await keys.press("Enter")

    await expect(player("#announcer")).to_contain_text("pushes column 4 down")
    await expect(player("#announcer")).to_contain_text("Little bot pushes")


async def test_on_a_shared_device_an_expert_target_is_hidden_until_its_owner_asks(visit, server):
    family = await visit(f"{server.address}new/labyrinth", **PHONE)
    await family.page.get_by_label("Expert game").check()
    await family.press("Open the table", "Add a player", "Start")
    secret = family(".target [href='#secret']")
    await expect(secret).to_have_count(1)
    await expect(family(".goal")).to_have_count(0)

    await family.press("Show mine", "I’m ready")
    await expect(secret).to_have_count(0)
    await family(OPEN_ARROW).first.click()
    await family(".arrow.chosen").click()
    await family.press("Stay here")
    await expect(family(".stop")).to_have_count(0)

    await expect(secret).to_have_count(1)
    await expect(family(".goal")).to_have_count(0)
    await family.press("Pause")
    await family.sees("The game is paused")
    await expect(family(OPEN_ARROW)).to_have_count(0)
    await expect(family(".status p:visible")).to_have_count(0)
    await expect(family(".pause-overlay button")).to_have_text("Play on")
    await family.press("Play on", "Finish now", "Yes", "Replay", "Check the dice")
    await family.sees("12 of 12")


async def test_the_heading_of_a_turn_shows_the_whole_accent_of_a_capital(visit, server):
    child = await visit(server.address, locale="fr-FR", **PHONE)
    await child.choose("labyrinth", "Jouer contre un robot")
    await child.sees("À toi")
    as_shown = await child(".status").screenshot()

    await child(".status h1").evaluate("(heading) => { heading.style.overflow = 'visible'; }")

    assert await child(".status").screenshot() == as_shown
