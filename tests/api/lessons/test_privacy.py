"""C3: who may see pupils' names and levels, by every query and subscription."""

import json
import re
from datetime import timedelta

import pytest

from domain.lesson import state
from tests.support.accounts import call, my_data
from tests.support.documents import BRIEF_UPDATE, everything
from tests.support.in_process import serving_in_this_process
from tests.support.lessons import (
    MAYAGE,
    Classroom,
    ask,
    change_class,
    error_reason,
    move_refusal,
    names,
)
from tests.support.servers import environment_with
from tests.support.tables import fetch

SEATS = "seats { nickname pupil { id name level } } startingSeats { nickname pupil { id name } }"
GAME = f"{{ id {SEATS} }}"
LESSON = everything("Lesson", frozenset({"game", "games"}))[:-1] + (
    f" games {GAME} tables {{ game {GAME} }} changedTables {{ game {GAME} }} }}"
)
QUERIES = f"""query ($lesson: ID!, $class: ID!, $game: ID!) {{
    lesson(id: $lesson) {LESSON}
    myLesson {LESSON}
    lessons(classId: $class, first: 1) {LESSON}
    class(id: $class) {{ pupils {{ name }} }}
    game(id: $game) {GAME}
    games(first: 5) {{ edges {{ node {GAME} }} }}
}}"""
REPORT = "query ($game: ID!) { hostReport(gameId: $game) { seats { name } answers { given } } }"


@pytest.fixture
async def playing(room):
    """A device at a table of Mayage, and that game's id."""
    await change_class(room.teacher, "setPupilLevel", pupilId=room.pupils["Anouk"], level=2)
    (device,) = await room.start("Anouk Basile", rules=MAYAGE)
    return device, await room.game_of(device)


async def all_seen_by(viewer, room, game_id, *, with_code=False):
    """The answers to every query, and the first to every subscription, as text."""
    ids = {"lesson": room.id, "class": room.class_id, "game": game_id}
    seen = [await viewer.data(QUERIES, **ids), await viewer.request(REPORT, game=game_id)]
    if with_code:
        seen.append(await ask(viewer, "lessonInvitation", LESSON, inviteCode=room.code))
        document = f"query ($id: ID!, $code: String) {{ game(id: $id, inviteCode: $code) {GAME} }}"
        seen.append(await viewer.data(document, id=game_id, code=room.code))
    async with viewer.socket() as socket:
        subscriptions = [
            await room.follow(socket, LESSON),
            await socket.watch(game_id, f"{{ game {GAME} }}"),
            await socket.start(f"subscription {{ myGames {{ games {GAME} }} }}"),
            await socket.start(
                "subscription ($id: ID!) { tableUpdates(gameId: $id) { nicknames { nickname } } }",
                id=game_id,
            ),
        ]
        seen += [await subscription.message() for subscription in subscriptions]
    assert "Cannot query" not in str(seen)
    return json.dumps(seen, ensure_ascii=False)


def pupils_in(text, room):
    return {name for name, id_ in room.pupils.items() if name in text or id_ in text}


async def test_teachers_and_devices_see_the_names_and_only_teachers_the_levels(room, playing):
    device, game_id = playing
    colleague = await room.colleague()

    for viewer in (room.teacher, device, colleague):
        seen = await all_seen_by(viewer, room, game_id, with_code=True)

        assert pupils_in(seen, room) == set(room.pupils)
        assert ('"level": 2' in seen) == (viewer is not device)


async def test_a_stranger_and_a_device_of_another_lesson_see_no_name(
    room, playing, http, server, anybody
):
    elsewhere = await Classroom.created(http, server, size=2)
    for name, new in zip(list(elsewhere.pupils), ("Zoé", "Zadig"), strict=True):
        await change_class(
            elsewhere.teacher, "renamePupil", pupilId=elsewhere.pupils[name], name=new
        )
    (their_device,) = await elsewhere.start("Anouk Basile")

    for viewer in (anybody, await room.guest(), their_device, elsewhere.teacher):
        assert pupils_in(await all_seen_by(viewer, room, playing[1]), room) == set()


async def test_the_code_of_a_locked_lesson_shows_only_freed_pupils(room, playing):
    late, (_, game_id) = await room.guest(), playing

    await room.do("lockLesson")
    assert pupils_in(await all_seen_by(late, room, game_id, with_code=True), room) == set()
    await room.do("freePupil", "Basile")
    assert pupils_in(await all_seen_by(late, room, game_id, with_code=True), room) == {"Basile"}
    await room.do("endLesson")
    assert pupils_in(await all_seen_by(late, room, game_id, with_code=True), room) == set()


@pytest.mark.parametrize("has_finished", [False, True])
async def test_a_device_that_is_sent_away_loses_the_lesson_its_seats_and_the_names(
    room, playing, other_server, has_finished
):
    device, game_id = playing
    if has_finished:
        await room.end_game(device)
    async with device.through(other_server).socket() as socket:
        updates = await room.follow(socket)
        await updates.next()

        await room.do("sendDeviceAway", device=1)

        assert await error_reason(updates) == "SENT_AWAY"
    assert pupils_in(await all_seen_by(device, room, game_id, with_code=True), room) == set()
    assert await room.join(device, "Cléo") == "SENT_AWAY"
    assert await move_refusal(device, game_id) is not None


async def test_a_device_loses_the_names_a_while_after_the_end(
    room, playing, shared_urls, monkeypatch
):
    device, game_id = playing
    await room.do("endLesson")
    assert names((await room.lesson(device))["myPupils"]) == ["Anouk", "Basile"]

    monkeypatch.setattr(state, "NAMES_OUTLAST_END", timedelta())
    async with serving_in_this_process(environment_with(**shared_urls)) as later:
        seen = await all_seen_by(device.through(later), room, game_id, with_code=True)
        by_teacher = await all_seen_by(room.teacher.through(later), room, game_id)

    assert pupils_in(seen, room) == set()
    assert game_id in seen
    assert pupils_in(by_teacher, room) == set(room.pupils)


async def test_a_removed_colleague_loses_everything_even_what_they_were_following(
    room, playing, other_server
):
    device, game_id = playing
    colleague = (await room.colleague()).through(other_server)
    async with colleague.socket() as socket, room.teacher.through(other_server).socket() as owners:
        await (await owners.watch(game_id, "{ version }")).next()
        following = [await room.follow(socket), await socket.watch(game_id, "{ version }")]
        for subscription in following:
            await subscription.next()

        removal = {"classId": room.class_id, "playerId": colleague.id}
        await change_class(room.teacher, "removeColleague", **removal)
        await device.do("rollDie", BRIEF_UPDATE, gameId=game_id)

        assert await error_reason(following[0]) == "NO_SUCH_LESSON"
        assert await following[1].error_code() == "NOT_FOUND"
    assert pupils_in(await all_seen_by(colleague, room, game_id), room) == set()
    assert await room.send("endLesson", by=colleague) == "NO_SUCH_LESSON"


async def test_a_device_is_never_sent_the_answer_that_was_made_for_a_teacher(room, playing):
    device, game_id = playing
    select = "{ game { seats { pupil { level } } } }"
    async with room.teacher.watch(game_id, select) as hers, device.watch(game_id, select) as its:
        updates = [await hers.next(), await its.next()]
        await device.do("rollDie", BRIEF_UPDATE, gameId=game_id)
        updates += [await hers.next(), await its.next()]

    assert [it["game"]["seats"][0]["pupil"]["level"] for it in updates] == [2, None, 2, None]


async def test_a_device_gets_no_report_and_its_data_names_no_pupil(room, playing, server):
    device, game_id = playing
    match = await room.mayage(device)
    card = await match.next_card()
    for color in (await device.game(game_id, "{ waitingFor }"))["waitingFor"]:
        fields = {"gameId": game_id, "draw": card["draw"], "color": color}
        await device.do("answerCard", BRIEF_UPDATE, answer=(card["choices"] or "7")[0], **fields)
    assert any(it["lastAnswers"] for it in (await room.lesson(select=LESSON))["attendance"])
    assert not any(it["lastAnswers"] for it in (await room.lesson(device, LESSON))["attendance"])
    await room.do("endLesson")

    report, data = await device.request(REPORT, game=game_id), await my_data(device)

    assert report["errors"][0]["extensions"]["reason"] == "REPORT_OPENER_ONLY"
    assert [game["id"] for game in data["games"]] == [game_id]
    assert [lesson["id"] for lesson in data["lessons_joined"]] == [room.id]
    assert pupils_in(json.dumps(data, ensure_ascii=False), room) == set()


async def test_the_log_holds_no_name(room, playing, server):
    await room.do("endLesson")
    query = "SELECT string_agg(events::text, ' ') FROM all_commands WHERE stream_id = ANY($1)"

    ((logged,),) = await fetch(server, query, [room.id, playing[1]])

    assert room.pupils["Anouk"] in logged
    words = re.sub(r'"[A-Za-z0-9+/]{43}="', "", logged)  # a seed in base64 may spell "CE1"
    assert [name for name in (*room.pupils, "CE1", room.code) if name in words] == []


async def test_a_teachers_app_gets_names_only_with_the_scope_to_teach(room, playing):
    async def seen_with(scope):
        app = room.teacher.through(room.teacher.server)
        app.token = (await call(room.teacher, "createAppToken", name="App", scopes=[scope]))[
            "token"
        ]
        answers = [
            await app.request(
                f"query ($id: ID!) {{ game(id: $id) {{ seats {seat} }} }}", id=game_id
            )
            for seat in ("{ nickname }", "{ pupil { name } }")
        ]
        return pupils_in(str([*answers, await app.request(REPORT, game=game_id)]), room)

    _, game_id = playing

    assert (await seen_with("PLAY"), await seen_with("TEACH")) == (set(), {"Anouk", "Basile"})
