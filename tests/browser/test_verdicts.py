"""What Mayage says about a card is true, and says whom it is about."""

from playwright.async_api import expect

from tests.browser.playing import answer
from tests.browser.tables import ANSWER, journey, seated_at, stop_the_time
from tests.support.clients import eventually

RECORD_DRAWS = r"""
window.draws = [];
window.WebSocket = class extends WebSocket {
    constructor(...parameters) {
        super(...parameters);
        this.addEventListener("message", ({ data }) => {
            for (const [, draw] of data.matchAll(/"draw": ?(\d+)/g)) draws.push(Number(draw));
        });
    }
};"""


async def name_of(client):
    return (await client.data("{ me { name } }"))["me"]["name"]


async def test_a_miss_names_who_missed_and_gives_way_to_the_next_card(visit, server, ann, bob):
    async def has_heard_of_it():
        return await child.page.evaluate("(draw) => draws.includes(draw)", next_card["draw"])

    match = await journey(ann, bob)
    card = await match.umbrella_card()
    child = await seated_at(visit, server, ann, match.id, script=RECORD_DRAWS)
    await stop_the_time(child)
    await match.answer("YELLOW", card, "7")
    await answer(child, "7")
    names = f"{await name_of(ann)} and {await name_of(bob)}"
    await expect(child(".outcome h3")).to_have_text(f"Good try, {names}!")
    await child.page.clock.run_for(4000)
    await expect(child(".outcome")).to_be_visible()  # there is no hurry yet

    next_card = await match.next_card()
    await eventually(has_heard_of_it)
    await child.page.clock.run_for(1000)

    await expect(child(".card .answer, .card .quiet")).to_be_visible()
    await expect(child(".outcome")).to_have_count(0)


async def test_the_seventh_object_is_in_the_suitcase_when_it_is_announced(visit, server, ann, bob):
    match = await journey(ann, bob)
    color, card = await match.last_challenge(ANSWER)
    child = await seated_at(visit, server, match.players[color], match.id)
    await stop_the_time(child)

    await match.answer(color, card, ANSWER)
    await child.press("Carry on")

    await child.sees("has all seven objects")
    await expect(child(f".seat.{color} .suitcase .arriving")).to_have_count(7)


async def test_a_game_master_reads_that_a_child_ran_out_of_time(visit, server, ann, bob, cleo):
    async def is_time_up():
        return (await ann.game(match.id, "{ waitingFor }"))["waitingFor"] == []

    match = await journey(ann, bob, cleo, game_master=True, turnSeconds=3)
    await match.answer("RED", await match.umbrella_card(), "7")
    await eventually(is_time_up)

    master = await seated_at(visit, server, ann, match.id)

    await expect(master(".given")).to_have_text(["7", "Ran out of time"])
