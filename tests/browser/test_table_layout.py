"""The board and the next action fit without scrolling, from 320 by 568 up, either way up."""

import pytest
from playwright.async_api import expect

from tests.browser.fitting import assert_fits
from tests.browser.playing import OPEN_ARROW, answer
from tests.browser.tables import (
    ANSWER,
    SMALL_PHONE,
    journey,
    seated_at,
    shared_expert_maze,
    stop_the_time,
)
from tests.support import labyrinth_match

PROMPT = "Léa has 6 boxes with 7 marbles in each of them. How many marbles does she have in all?"
WRONG = "forty-one shiny marbles,forty-three shiny marbles,forty-eight shiny marbles"
SHEETS = {
    "number": f"question,answer\n{PROMPT},{ANSWER}\n",
    "choice": f"question,answer,wrong 1,wrong 2,wrong 3\n{PROMPT},{ANSWER} marbles,{WRONG}\n",
    "text": f"question,answer\n{PROMPT * 5},marbles\n",
}
INSERTIONS = """{ state { ... on LabyrinthState {
    turn insertions { arrow quarterTurns reachable { row } }
} } }"""
LABELS_OVER_STONES = """() => [...document.querySelectorAll(".world-name")].filter((label) => {
    const box = label.getBoundingClientRect();
    return [...document.querySelectorAll(".ground > circle")].some((stone) => {
        const { x, y, width } = stone.getBoundingClientRect();
        const away = (middle, low, high) => Math.max(low - middle, middle - high, 0);
        const across = away(x + width / 2, box.left, box.right);
        return Math.hypot(across, away(y + width / 2, box.top, box.bottom)) < width / 2;
    });
}).map((label) => label.textContent)"""


async def test_labyrinth_fits_for_four_with_its_menu_and_its_phrases(visit, server, ann):
    match = await shared_expert_maze(ann, 4, turnSeconds=600)
    family = await seated_at(visit, server, ann, match.id, **SMALL_PHONE)
    await family(OPEN_ARROW).first.wait_for()
    await assert_fits(family, "insert")
    await family.press("Hint")
    await assert_fits(family, "look-away")
    await family.press("Cancel", "Say something")
    await assert_fits(family, "phrases")
    await family.press("Shall we play again?")
    await expect(family(".bubble")).to_be_in_viewport(ratio=1)
    await family.press("Menu")
    await expect(family.button("Back to the game")).to_be_visible()
    await assert_fits(family, "menu")
    await family.finds_it_accessible()
    await family.press("Pause")
    await family.sees("The game is paused")
    await expect(family(".status h1")).to_have_text("Pause")
    await assert_fits(family, "paused")


async def test_each_screen_of_a_game_starts_at_its_top_and_two_players_fit(visit, server, ann, bob):
    match = await labyrinth_match.Match.seated(ann, bob)
    child = await visit(f"{server.address}games/{match.id}", viewport={"width": 320, "height": 400})
    await child.signs_in_as(ann)
    await child.button("Start").wait_for()
    await child.page.evaluate("scrollTo(0, 10000)")
    assert await child.page.evaluate("scrollY") > 0

    await ann.do("startGame", gameId=match.id, firstColor="RED")

    await child(OPEN_ARROW).first.wait_for()
    assert await child.page.evaluate("scrollY") == 0
    await assert_fits(child, "two")
    await child.page.evaluate("scrollTo(0, 10000)")
    assert await child.page.evaluate("scrollY") > 0
    await bob.do("leaveGame", gameId=match.id)
    await child(".ending").wait_for()
    assert await child.page.evaluate("scrollY") == 0


@pytest.mark.parametrize("kind", SHEETS)
async def test_a_card_fits_with_its_answers(visit, server, ann, bob, kind):
    # Three seats are the most that a large screen shows beside the whole menu.
    guests = [ann, bob] if kind == "text" else [ann, ann, bob]
    match = await journey(ann, *guests, sheet=SHEETS[kind], turnSeconds=600)
    await match.answer(
        [*match.players][-1],
        await match.umbrella_card(),
        f"{ANSWER} marbles" if kind == "choice" else "7",
    )
    family = await seated_at(visit, server, ann, match.id, **SMALL_PHONE)
    await family(".handover").wait_for()
    await assert_fits(family, f"{kind}-handover")
    await family.press("I’m ready")
    await assert_fits(family, kind)
    if kind != "number":
        return

    await stop_the_time(family)
    await answer(family, ANSWER)
    for text in ("7", ANSWER):
        await family.press("I’m ready")
        await answer(family, text)
    await family(".outcome").wait_for()
    await assert_fits(family, "outcome")
    await family.press("Carry on")
    await family.page.clock.resume()
    turn = (await ann.game(match.id, "{ waitingFor }"))["waitingFor"][0]
    await match.players[turn].do("rollDie", gameId=match.id)
    await family(".destination").first.wait_for()
    await assert_fits(family, "walk")


async def test_a_game_masters_card_fits_and_so_does_the_big_screen(visit, server, ann, bob):
    match = await journey(ann, bob, bob, bob, bob, sheet=SHEETS["number"], game_master=True)
    await match.umbrella_card()
    master = await seated_at(visit, server, ann, match.id, **SMALL_PHONE)
    await master(".judging").wait_for()
    await assert_fits(master, "judging")
    await master.press("Big screen")
    await master(".projector .card").wait_for()
    await assert_fits(master, "projector")
    await master.press("Leave the big screen")
    await master(".judging").wait_for()


async def test_no_worlds_name_covers_a_space(visit, server):
    child = await visit(server.address, locale="fr-FR")
    await child.choose("mayage", "Jouer contre un robot")
    await expect(child(".world-name")).to_contain_text(["Formes et", "mesures"])

    assert await child.page.evaluate(LABELS_OVER_STONES) == []
    await assert_fits(child, "roll")


async def test_a_pawn_with_no_way_out_shows_that_its_own_tile_is_lit(visit, server, ann, bob):
    match = await labyrinth_match.Match.started(ann, bob, rules={"expert": True})
    while True:
        state = (await ann.game(match.id, INSERTIONS))["state"]
        if push := next(
            (each for each in state["insertions"] if len(each.pop("reachable")) == 1), None
        ):
            break
        await match.play(2, to_win=False)
    player = match.players[state["turn"]]
    await player.do("insertTile", gameId=match.id, **push)

    child = await seated_at(visit, server, player, match.id, **SMALL_PHONE)

    await child.sees("No way out. Tap your animal to stay.")
    await expect(child(".stop .here")).to_be_visible()
    await assert_fits(child, "boxed-in")
