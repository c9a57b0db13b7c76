"""The account panel: nothing is lost without a word, and nothing stays for the next person."""

import asyncio
import re

from playwright.async_api import expect

from tests.browser.visitors import PHONE
from tests.support.accounts import PASSWORD, call, new_login, register, who
from tests.support.tables import open_table

ANOTHER = "another password"
SAFARI = "Object.defineProperty(navigator, 'vendor', { value: 'Apple Computer, Inc.' });"
SIX_MINUTES_LATER = "{ const now = Date.now; Date.now = () => now() + 360_000; }"


async def profile_of(player, visit, server, **options):
    child = await visit(f"{server.address}me", **PHONE, **options)
    await child.signs_in_as(player)
    return child


async def fill(child, **values):
    for name, value in values.items():
        await child(f"[name={name}]").fill(value)


async def send(child, **values):
    await fill(child, **values)
    await child("form .go").click()


async def code_shown(child):
    return await child(".callout b").text_content()


async def recovers(client, login, code):
    answer = await call(
        client, "recoverAccount", login=login, recoveryCode=code, newPassword=ANOTHER
    )
    return "token" in answer


async def lose_answers(child, *mutations):
    """The server carries out the next of each, and the page never hears of it."""
    child.expects_outage = True
    waiting = set(mutations)

    async def intercept(route):
        if lost := {name for name in waiting if f": {name}(" in route.request.post_data}:
            waiting.difference_update(lost)
            await route.fetch()
            await route.abort()
        else:
            await route.continue_()

    await child.page.route("**/graphql", intercept)


async def test_a_guest_with_games_is_warned_and_lost_only_by_consent(visit, server, ann, bob):
    login, _ = await register(bob)
    child = await profile_of(ann, visit, server)
    await child.page.get_by_label("Sign in").check()
    await expect(child(".warning")).to_have_count(0)
    await open_table(ann, visibility="PRIVATE")  # as if in another tab

    await send(child, login=login, password=PASSWORD)

    await child.sees("Keep them, or tick the box")
    await child.sees("If you sign in, their games, rating and cards are lost for good.")
    await child.finds_it_accessible()
    await child.press("Sign out")
    await child.sees("has no account, and so can’t come back")
    await child.press("Keep them in a new account")
    await expect(child("form .go")).to_have_text("Make an account")
    await child.page.get_by_label("Replace a lost password").check()
    await child.sees("lost for good")
    assert (await child.session())["player"]["id"] == ann.id

    await child.page.get_by_label("Sign in").check()
    await child.page.get_by_label("I agree to lose these games").check()
    await send(child, login=login, password=PASSWORD)
    await child.sees(f"You are signed in as {login}")


async def test_safari_tells_a_guest_of_its_seven_days_once_they_have_a_game(visit, server, ann):
    child = await profile_of(ann, visit, server, script=SAFARI)
    await child.sees("As a guest")
    await expect(child(".warning")).to_have_count(0)
    await open_table(ann, visibility="PRIVATE")

    await child(".brand").click()

    await child.sees("After seven days without a visit")
    await child.press("Make an account")
    await expect(child(".panel .warning")).to_contain_text("After seven days")
    await send(child, login=new_login(), newPassword=PASSWORD)
    await child.press("I have written it down")
    await child.sees("You are signed in")
    await expect(child(".warning")).to_have_count(0)


async def test_a_form_is_sent_once_and_its_code_is_gone_for_the_next_person(visit, server, bob):
    next_login, _ = await register(bob)
    child = await visit(f"{server.address}me", **PHONE)
    await send(child, login="léa martin", newPassword=PASSWORD)
    await child.sees("with no space")
    sent, may_answer = [], asyncio.Event()

    async def hold(route):
        if ": register(" in route.request.post_data:
            sent.append(route)
            await may_answer.wait()
        await route.continue_()

    await child.page.route("**/graphql", hold)
    await send(child, login=new_login())
    await child("form .go").click()
    await child("[name=login]").press("Enter")
    may_answer.set()

    await child.sees("Write this recovery code down")
    assert len(sent) == 1
    await child.page.evaluate(SIX_MINUTES_LATER)
    await child.sees("If you have not written down your last recovery code")
    await child.press("Make a new recovery code")
    await send(child, password=PASSWORD)
    code = await code_shown(child)

    await child.page.evaluate("""() => {  // another tab signs out
        localStorage.removeItem("tablee.session");
        dispatchEvent(new StorageEvent("storage", { key: "tablee.session" }));
    }""")
    await child.page.get_by_label("Sign in").check()
    await expect(child("[name=login]")).to_have_value("")
    await send(child, login=next_login, password=PASSWORD)
    await child.sees(f"You are signed in as {next_login}")
    assert code not in await child.page.content()
    await expect(child(".warning")).to_have_count(0)


async def test_a_double_tap_on_a_form_keeps_its_code_and_a_revoked_device_is_told(
    visit, server, anybody
):
    login = new_login()
    child = await visit(f"{server.address}me", **PHONE)
    await fill(child, login=login, newPassword=PASSWORD)

    await child.double_taps(child("form .go"), 120)

    code = await code_shown(child)
    await expect(child(".notice")).to_have_count(0)
    await child.press("I have written it down")

    assert await recovers(anybody, login, code)  # which revokes the page's token

    await child.sees("You have been signed out")
    await expect(child(".me")).to_have_text("My profile")


async def test_a_lost_answer_still_leads_to_a_code_that_works(visit, server, anybody):
    login = new_login()
    child = await visit(f"{server.address}me", **PHONE)
    await lose_answers(child, "register", "recoverAccount", "changePassword")

    await send(child, login=login, newPassword=PASSWORD)
    code = await code_shown(child)
    await child.press("I have written it down", "Sign out")
    await child.page.get_by_label("Replace a lost password").check()
    await send(child, login=login, code=code, newPassword=ANOTHER)
    await child.press("I have written it down", "Change my password")
    await send(child, password=ANOTHER, newPassword=PASSWORD)

    assert await recovers(anybody, login, await code_shown(child))


async def test_with_no_answer_at_all_the_profile_offers_a_code_after_a_reload(visit, server):
    child = await visit(f"{server.address}me", **PHONE)
    await lose_answers(child, "register", "renewRecoveryCode")

    await send(child, login=new_login(), newPassword=PASSWORD)

    await child.sees("we can’t tell whether it worked")
    await child.page.reload()
    await child.sees("If you have not written down your last recovery code")


async def test_a_new_password_signs_out_other_devices_and_erasing_takes_a_word(
    visit, server, ann, anybody
):
    login, _ = await register(ann)
    child = await profile_of(ann, visit, server, locale="fr-FR")
    await child.press("Changer mon mot de passe")
    await send(child, password="not the password", newPassword=ANOTHER)
    await child.sees("Ce n’est pas ton mot de passe")

    await send(child, password=PASSWORD)

    assert re.fullmatch(r"(\w{4}-){3}\w{4}", await code_shown(child))
    await child.finds_it_accessible()
    assert await who(ann) is None
    await child.press("Je l’ai noté", "Effacer toutes mes données", "Effacer pour toujours")
    await send(child, word="oui")
    await child.sees("Rien n’a été effacé")
    assert "token" in await call(anybody, "signIn", login=login, password=ANOTHER)
    await send(child, word="effacer ")
    await child.sees("Tes données sont effacées")
    assert "token" not in await call(anybody, "signIn", login=login, password=ANOTHER)
