"""The operator's name, pages and announcements, and a private site, in a browser."""

import asyncio
import re

import pytest
from playwright.async_api import expect

from api.schema.common.audiences import Audience
from api.schema.private_site import AUDIENCES
from tests.browser.classroom import ClassroomWithScreens, signed_in
from tests.browser.visitors import MARKUP, PHONE
from tests.support.accounts import PASSWORD, new_login
from tests.support.labyrinth_match import Match
from tests.support.sites import own_site

NAME = "Les jeux de l’école Jean-Macé"
LEGAL = f"""# Legal notice

Published by **the school**. {MARKUP}

## Hosting

| Host | Where | Responsibility | Correspondence | Registration |
| --- | --- | --- | --- | --- |
| [Our town](https://town.example) | Lyon | Administration | Weekdays | Municipality |
"""
NEWS = f"The site closes at six tonight, and opens again tomorrow morning. {MARKUP}"


@pytest.fixture(scope="module")
def site(embedded, tmp_path_factory):
    legal = tmp_path_factory.mktemp("site") / "legal.md"
    legal.write_text(LEGAL)
    with own_site(embedded) as running:
        asyncio.run(running.run("set", "--name", NAME, "--contact", "head@school.example"))
        asyncio.run(running.run("publish", "legal", "en", legal))
        yield running


async def test_every_screen_has_the_name_and_the_pages(visit, site):
    parent = await visit(site.public.address, **PHONE)
    await expect(parent(".brand")).to_have_text(NAME)
    await expect(parent.page).to_have_title(f"What shall we play? · {NAME}")

    await parent.press("Legal notice")
    await expect(parent("dialog")).to_contain_text(f"Published by the school. {MARKUP}")
    await expect(parent("dialog a")).to_have_text(["Our town", "head@school.example"])
    await parent.finds_it_accessible()
    await parent.press("Close", "Play a bot")
    await parent(".table.live").wait_for()
    await parent.press("About this site", "Privacy")
    await expect(parent("dialog")).to_contain_text("never asks a player")

    await parent.page.goto(f"{site.public.address}site/privacy")
    await parent.press("Français")
    await expect(parent("h1")).to_have_text("Vie privée")
    await parent.finds_it_accessible()


async def test_a_wide_table_scrolls_on_a_phone_and_keeps_its_words_whole(visit, site):
    parent = await visit(f"{site.public.address}site/legal", **PHONE)
    await parent.sees("Correspondence")

    lines = await parent("th").evaluate_all(
        """(cells) => cells.map((cell) => {
            const word = new Range();
            word.selectNodeContents(cell);
            return word.getClientRects().length;
        })"""
    )
    assert lines == [1] * 5
    assert await parent(".site-table").evaluate("(it) => it.scrollWidth > it.clientWidth")
    assert await parent("html").evaluate("(it) => it.scrollWidth") == PHONE["viewport"]["width"]
    await parent.finds_it_accessible()


async def test_a_page_leads_no_pupil_out_of_a_lesson(visit, site, http):
    room = await ClassroomWithScreens.created(http, site.public)
    await room.open()
    tablet = await room.tablet(visit, "Anouk")
    await expect(tablet("span.brand")).to_be_visible()

    await tablet.press("Legal notice")

    await expect(tablet("dialog")).to_contain_text("Our town")
    await expect(tablet("a:visible")).to_have_count(0)


async def test_an_announcement_comes_to_a_table_and_covers_nothing(visit, site):
    child = await visit(site.public.address, **PHONE)
    await child.press("Play a bot")
    await child(".table.live").wait_for()

    await site.run("announce", "--en", NEWS)

    await expect(child(".site-banner")).to_contain_text(NEWS)
    for width, height in [(320, 568), (568, 320), (768, 1024), (1250, 700)]:
        await child.page.set_viewport_size({"width": width, "height": height})
        banner, table = [await child(it).bounding_box() for it in (".site-banner", ".table")]
        assert banner["y"] + banner["height"] <= table["y"]
        assert table["y"] + table["height"] <= height
    await child.finds_it_accessible()
    await site.run("maintenance", "on")
    try:
        await expect(child("#announcer")).to_contain_text(f"{NEWS} — The site will stop soon.")
        await child(".site-banner .words").click()
        await expect(child("dialog p")).to_have_text([NEWS, re.compile("^The site will stop")])
    finally:
        await site.run("maintenance", "off")
    await site.run("announce", "--clear")
    await expect(child(".site-banner")).to_have_count(0)


async def test_a_private_site_takes_a_teacher_by_invitation_and_a_child_by_code(visit, site, http):
    child = await visit(site.private.address, **PHONE)
    await expect(child("h1")).to_have_text("Welcome!")
    await child.finds_it_accessible()
    await child.press("Sign in")
    await expect(child("main")).to_contain_text("a new account needs an invitation")
    await expect(child("main")).not_to_contain_text("Make an account")

    teacher = await visit(f"{site.private.address}me#invitation={await site.invitation()}")
    await teacher("[name=login]").fill(new_login())
    await teacher("[name=newPassword]").fill(PASSWORD)
    await teacher.press("Make an account")
    await expect(teacher("[name=login]")).to_have_count(0)
    await teacher(".brand").click()
    await expect(teacher("h1")).to_have_text("What shall we play?")
    await expect(teacher("main")).to_contain_text("Tournaments")
    for hidden in ("Play now", "Leaderboard", "Statistics"):
        await expect(teacher("main")).not_to_contain_text(hidden)
    await teacher.press("Play a bot")
    await teacher(".table.live").wait_for()

    host = await teacher.through_the_api(http, site.private)
    table = await Match.seated(host, visibility="PRIVATE")
    await child.page.goto(f"{site.private.address}join/{table.invite_code}")
    await expect(child.page).to_have_url(
        f"{site.private.address}games/{table.id}?code={table.invite_code}"
    )


async def test_no_screen_of_a_private_site_asks_for_anything_public(visit, site, http):
    member = await signed_in(visit, await site.member(http), site.private.address, "me")
    sent = []
    member.page.on("request", lambda request: sent.append(request.post_data or ""))
    member.page.on("websocket", lambda socket: socket.on("framesent", lambda it: sent.append(it)))

    for path in ("", "me", "new/mayage", "tournaments", "tournaments/new", "statistics"):
        await member.page.goto(site.private.address + path, wait_until="networkidle")

    asked = set(re.findall(r"\w+", " ".join(sent)))
    public = {field.split(".")[1] for field, who in AUDIENCES.items() if who is Audience.NOBODY}
    assert {"siteUpdates", "myTournaments", "games"} <= asked
    assert asked & public == set()


async def test_pages_open_in_the_operators_language_until_a_visitor_chooses(visit, site):
    await site.run("set", "--language", "fr")
    try:
        child = await visit(f"{site.public.address}site/privacy")
        await expect(child("h1")).to_have_text("Vie privée")
        await child.press("English")
        await child.page.reload()
        await expect(child("h1")).to_have_text("Privacy")
    finally:
        await site.run("set", "--language", "browser")
