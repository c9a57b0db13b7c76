from playwright.async_api import expect

from tests.browser.visitors import MARKUP, PHONE
from tests.support.accounts import register, who


async def test_a_token_is_made_shown_once_and_revoked_on_the_profile(visit, server, ann):
    await register(ann)
    owner = await visit(f"{server.address}me", **PHONE)
    await owner.signs_in_as(ann)

    await owner("summary", has_text="Tokens for apps").click()
    await owner.page.get_by_label("The app’s name").fill(MARKUP)
    await owner.page.get_by_label("Read my games").uncheck()
    await owner.press("Make a token")
    await owner.sees("Choose what the app may do.")
    await owner.page.get_by_label("Play for me").check()
    await owner.press("Make a token")
    app = ann.through(server)
    app.token = await owner.page.get_by_label("Copy this token").input_value()
    await expect(owner(".apps .entry")).to_contain_text(f"{MARKUP}Play for me")
    await owner.finds_it_accessible()
    assert await who(app) == ann.id

    await owner.button("I have copied it").press("Enter")
    await expect(owner(".apps summary")).to_be_focused()
    await owner.page.get_by_label("The app’s name").fill("A slip")
    await owner.press("Make a token", "Revoke A slip", "Yes")
    await expect(owner(".apps .entry")).to_have_count(1)
    await expect(owner.page.get_by_label("Copy this token")).to_have_count(0)

    await owner.press("Revoke", "Yes")
    await expect(owner(".apps .entry")).to_have_count(0)
    assert await who(app) is None
