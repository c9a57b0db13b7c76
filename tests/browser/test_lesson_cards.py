"""A lesson's cards, as its teacher watches them and checks their draws."""

import pytest
from playwright.async_api import expect

from tests.api.mayage.editing import CAT, DOG, save
from tests.browser.playing import ANSWER
from tests.browser.tables import seated_at
from tests.support.clients import eventually
from tests.support.lessons import Classroom, ask, change_class

CARDS = [
    {"question": f"Card {number}?", "answers": [ANSWER], "level": level, "world": "time"}
    for number, level in enumerate([1, 3, None] * 3)
]
WEIGHTS = "{ state { ... on MayageState { playableCards { weight } } } }"


async def cards_checked_by(visitor, server, game_id):
    await visitor.page.goto(f"{server.address}games/{game_id}/replay")
    await visitor.press("Check the dice")
    await visitor.sees("Every draw that could be recomputed matches")
    return await visitor(".entry", has_text="Which cards").locator("small").text_content()


@pytest.mark.lengthy
async def test_a_teacher_judges_no_question_and_alone_can_check_a_reviews_cards(
    visit, server, http
):
    room = await Classroom.created(http, server, size=2)
    for name, level in (("Anouk", 1), ("Basile", 3)):
        await change_class(room.teacher, "setPupilLevel", pupilId=room.pupils[name], level=level)
    rules = {"mayage": {"pack": (await save(room.teacher, CARDS))["key"], "worlds": ["time"]}}
    match = await room.mayage(*await room.start("Anouk", "Basile", rules=rules))
    card = await match.umbrella_card()

    teacher = await seated_at(visit, server, room.teacher, match.id)
    await expect(teacher(".card")).to_contain_text(f"{card['prompt']}Still thinking")
    await expect(teacher(".judging")).to_have_count(0)

    for color in match.players:
        await match.answer(color, card, "7")
    await room.do("endLesson")

    async def review():
        """Until the missed card has reached the class's results."""
        devices = await room.start("Anouk", "Basile", rules=rules, review=True)
        match = await room.mayage(*devices)
        await match.last_challenge(ANSWER)
        await room.do("endLesson")
        playable = (await room.teacher.game(match.id, WEIGHTS))["state"]["playableCards"]
        return any(each["weight"] > 1 for each in playable or ()) and match

    match = await eventually(review)
    assert (await cards_checked_by(teacher, server, match.id)).startswith("Recomputed")
    await teacher.signs_in_as(match.host)
    assert (await cards_checked_by(teacher, server, match.id)).startswith("Not checked")


async def test_a_new_lesson_keeps_the_last_topic_though_its_pack_was_edited(visit, server, http):
    room = await Classroom.created(http, server, size=2)
    cards = [CAT | {"skill": "cats"}, DOG | {"skill": "dogs"}]
    key = (await save(room.teacher, cards))["key"]
    await room.open({"mayage": {"pack": key, "skills": [1], "level": 2}})
    await room.do("endLesson")
    await save(room.teacher, cards[::-1], key=key)

    teacher = await visit(server.address)
    await teacher.signs_in_as(room.teacher)
    await teacher.page.goto(f"{server.address}lessons/new?class={room.class_id}")
    await expect(teacher(".topic summary")).to_have_text("Topic: dogs")
    await teacher.press("Open the lesson")
    await expect(teacher(".topic")).to_have_count(0)

    select = "{ choices { rules { ... on MayageRules { pack level skills skillNames } } } }"
    latest, _ = await ask(room.teacher, "lessons", select, classId=room.class_id)
    rules = {"pack": key, "level": 2, "skills": [0], "skillNames": ["dogs"]}
    assert latest["choices"]["rules"] == rules
