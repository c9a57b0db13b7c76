"""A client that cannot run says so, and offers to reload."""

import pytest
from playwright.async_api import expect

from tests.browser.visitors import PHONE

TOO_OLD = "CSS.supports = () => false;"
BROKEN_HISTORY = "history.pushState = null;"
BROKEN_REQUESTS = "window.fetch = null;"
LET_TIME_PASS = "(panel) => panel.getAnimations().forEach((each) => each.finish())"


async def says(visitor, words):
    await expect(visitor("#failure")).to_be_visible()
    await expect(visitor("#failure p:visible")).to_contain_text([words], use_inner_text=True)


@pytest.mark.parametrize("lost", ["**/ui/dom.js", "**/*.css"])
async def test_a_file_that_does_not_load_is_reported_in_the_chosen_language(visit, server, lost):
    child = await visit(server.address, **PHONE)
    child.expects_outage = True
    await child.press("Français")
    await expect(child("#failure")).to_be_hidden()
    await child.page.route(lost, lambda route: route.abort())

    await child.page.goto(f"{server.address}how/mayage")

    await says(child, "Tablée n’a pas pu se charger.")
    await expect(child("#failure [lang=en]:visible")).to_have_count(0)
    await child.page.unroute(lost)
    await child.press("Recharger")
    await child.sees("Lance le dé")
    await expect(child("#failure")).to_be_hidden()


async def test_the_message_comes_by_itself_if_no_script_runs(visit, server):
    child = await visit("about:blank")
    child.expects_outage = True
    await child.page.route("**/*.js", lambda route: route.abort())
    await child.page.goto(server.address)

    await child("#failure").evaluate(LET_TIME_PASS)

    await says(child, "Tablée met du temps à démarrer. Tablée is taking a long time to start.")
    await expect(child.button("Reload")).to_be_visible()


@pytest.mark.parametrize("fault", [BROKEN_HISTORY, BROKEN_REQUESTS])
async def test_a_script_that_throws_or_rejects_is_reported(visit, server, fault):
    child = await visit(server.address)
    await child.sees("Open tables")
    await child.page.evaluate(fault)

    await child.choose("labyrinth", "Play a bot")

    await says(child, "Something went wrong.")
    await child.finds_it_accessible()
    child.errors.clear()
    await child.press("Reload")
    await expect(child("#failure")).to_be_hidden()
    await child.sees("What shall we play?")


async def test_a_browser_that_is_too_old_is_told_so(visit, server):
    child = await visit(server.address, script=TOO_OLD, locale="fr-FR")

    await says(child, "Ce navigateur est trop ancien.")
    await expect(child.button("Recharger")).to_be_visible()
