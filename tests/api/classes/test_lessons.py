"""What real lessons leave in progress, and what progress gives back to a review."""

import json

from infra.postgres.database import connect
from tests.support.accounts import call
from tests.support.classes import read_class, with_past_lessons
from tests.support.commands import tablee
from tests.support.lessons import Classroom
from tests.support.mayage_match import upload

SHEET = "Question;Answer;Skill\n" + "".join(f"Bird {n}?;owl;Birds\n" for n in range(16))
PROGRESS = """progress {
    pupil { name } tried passed unanswered skills { skill } missed { id given prompt }
}"""
HOSTED_GAMES = """
    SELECT game_id, events FROM commands
    WHERE game_id IN (SELECT game_id FROM commands WHERE events #>> '{0,host}' = $1)
    ORDER BY at, previous_version
"""


async def at_a_card(http, server):
    """Anouk and Basile share a device, and an umbrella card waits for both. Cléo is away."""
    room = await Classroom.created(http, server, size=3)
    pack = await upload(room.teacher, SHEET, onlyMyCards=True)
    rules = {"mayage": {"pack": pack["key"]}}
    (device,) = await room.start("Anouk Basile", rules=rules)
    match = await room.mayage(device)
    return room, match, await match.umbrella_card()


async def colors_by_name(room):
    seats = (await room.lesson())["tables"][0]["seats"]
    return {seat["pupil"]["name"]: seat["color"] for seat in seats if seat["pupil"]}


async def answer(room, match, card, **texts):
    colors = await colors_by_name(room)
    for name, text in texts.items():
        done = await match.players[colors[name]].send(
            "answerCard", gameId=match.id, draw=card["draw"], answer=text, color=colors[name]
        )
        assert done["__typename"] == "GameUpdate", done


async def counts(room):
    found = (await read_class(room.teacher, room.class_id, PROGRESS))["progress"]
    return [(each["tried"], each["passed"], each["unanswered"]) for each in found]


async def test_c13_a_game_counts_once_it_has_ended(http, server):
    room, match, card = await at_a_card(http, server)
    await answer(room, match, card, Anouk="owl", Basile="crow")
    assert await counts(room) == [(0, 0, 0)] * 3
    await match.next_card()  # for both, or a challenge for one
    asked = (await match.host.game(match.id, "{ waitingFor }"))["waitingFor"]
    unanswered = {name: asked.count(color) for name, color in (await colors_by_name(room)).items()}
    await room.do("endLesson")
    assert await counts(room) == [
        (1, 1, unanswered["Anouk"]),
        (1, 0, unanswered["Basile"]),
        (0, 0, 0),
    ]
    basile = (await read_class(room.teacher, room.class_id, PROGRESS))["progress"][1]
    assert [(it["prompt"], it["given"]) for it in basile["missed"]] == [(card["prompt"], "crow")]
    assert basile["skills"] == [{"skill": "Birds"}]


async def test_c11_a_verdict_overruled_in_play_counts_even_if_the_game_is_aborted(
    http, server, shared_urls
):
    room, match, card = await at_a_card(http, server)
    await answer(room, match, card, Anouk="an owl!?x")
    live = await room.lesson(select="{ attendance { lastAnswers { id outcome } } }")
    (typed,) = live["attendance"][0]["lastAnswers"]
    assert typed["outcome"] == "MISSED"
    await call(room.teacher, "overruleAnswer", answerId=typed["id"], passed=True)
    await tablee("admin", "abort", match.id, **shared_urls)
    assert await counts(room) == [(1, 1, 0), (0, 0, 1), (0, 0, 0)]


async def test_a_review_holds_what_each_pupil_missed_and_has_not_passed_since(http, server):
    room = await Classroom.created(http, server, size=2)
    made = await read_class(room.teacher, room.class_id)
    await with_past_lessons(room.teacher, made, lessons=12)
    await room.start("Anouk Basile", rules={"mayage": {"pack": "fr"}}, review=True)
    game_id = (await room.lesson())["tables"][0]["gameId"]

    async with connect(server.environment["DATABASE_URL"]) as database:
        games = await database.fetch(HOSTED_GAMES, room.teacher.id)
    pupils, tries, reviews = {}, {}, {}
    for game, events in games:
        for event in json.loads(events):
            if event["type"] == "SeatTaken":
                pupils[game, event["color"]] = event["pupil"]["id"]
                reviews[event["pupil"]["id"]] = event["pupil"] if game == game_id else None
            elif event["type"] == "CardAnswered":
                card = "{deck}/{key}".format_map(event["card"])
                tries.setdefault((pupils[game, event["color"]], card), []).append(event["correct"])
    assert [False, True] in tries.values()
    for pupil, review in reviews.items():
        assert len(review["missed_cards"]) == 20
        assert 1 <= len(review["missed_skills"]) <= 5
        assert not any(tries[pupil, card][-1] for card in review["missed_cards"])
