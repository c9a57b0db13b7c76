"""Opening, starting, pausing and ending a lesson: C5, C7, C9 and C10."""

import asyncio

from tests.support.documents import BRIEF_UPDATE
from tests.support.lessons import (
    LABYRINTH,
    MAYAGE,
    ask,
    move_refusal,
    names,
    seating,
    send,
    statuses,
)
from tests.support.tables import refusal

CHOICES = """{ number status choices { kind tableSize minutes turnSeconds review
    rules { ... on MayageRules { pack gameMaster } } } }"""


def games(lesson, field):
    return [table["game"][field] for table in lesson["tables"]]


async def test_the_start_deals_the_tables_that_were_previewed(room):
    await room.open(tableSize=3)
    for pupils in (["Anouk", "Basile", "Cléo", "Driss"], ["Elsa", "Farid"], ["Gaëlle"]):
        await room.device(*pupils)
    preview = [names(group["pupils"]) for group in (await room.lesson())["groups"]]

    started = await room.do("startLesson")

    assert seating(started) == preview
    assert preview == [["Anouk", "Basile", "Cléo", "Driss"], ["Elsa", "Farid", "Gaëlle"]]
    assert games(started, "status") == ["PLAYING", "PLAYING"]
    assert statuses(started)["Hugo"] == "ABSENT"
    assert await room.do("startLesson") == started


async def test_a_teacher_regroups_and_a_pupil_left_alone_gets_an_easy_bot(room):
    await room.open()
    anouk, *_ = [await room.device(name) for name in ("Anouk", "Basile", "Cléo")]

    assert await room.send("regroupLesson", groups=[[1, 2], [2]]) == "DEVICE_IN_TWO_GROUPS"
    assert await room.send("regroupLesson", groups=[[9]]) == "NO_SUCH_DEVICE"
    groups = (await room.do("regroupLesson", groups=[[3, 2]]))["groups"]
    started = await room.do("startLesson")

    assert [(it["devices"], it["withBot"]) for it in groups] == [([3, 2], False), ([1], True)]
    assert seating(started) == [["Cléo", "Basile"], ["Anouk", None]]
    game = await anouk.game(await room.game_of(anouk), "{ seats { botLevel } turnSeconds }")
    assert game == {"seats": [{"botLevel": None}, {"botLevel": "EASY"}], "turnSeconds": 0}
    assert await room.send("regroupLesson", groups=[]) == "LESSON_STARTED"


async def test_devices_play_labyrinth_with_the_ordinary_commands(room):
    devices = await room.start("Anouk Basile", "Cléo")
    match = await room.labyrinth(*devices)

    answers = await match.play(6, to_win=False)

    assert list(match.players.values()) == [devices[0], devices[0], devices[1]]
    assert games(await room.lesson(), "version") == [answers[-1]["version"]]


async def test_pausing_resuming_and_ending_reach_every_table_before_the_answer(room):
    first, _ = await room.start("Anouk Basile", "Cléo Driss", rules=MAYAGE, tableSize=2, minutes=5)
    game_id, clock = await room.game_of(first), "{ endsAt secondsLeft }"

    assert games(await room.do("pauseLesson"), "paused") == [True, True]
    assert await move_refusal(first, game_id) == "GAME_PAUSED"
    paused = await room.lesson(select=clock)
    assert paused["endsAt"] is None
    assert 270 < paused["secondsLeft"] <= 300
    assert games(await room.do("resumeLesson"), "paused") == [False, False]
    await first.do("rollDie", BRIEF_UPDATE, gameId=game_id)
    ended = await room.do("endLesson")

    assert games(ended, "status") == ["FINISHED", "FINISHED"]
    assert (await first.game(game_id, "{ seats { rank } }"))["seats"] == [{"rank": 1}] * 2
    assert ended["inviteCode"] is None
    assert await room.send("resumeLesson") == "LESSON_ENDED"


async def test_a_table_that_a_teacher_paused_stays_paused_when_a_latecomer_is_dealt(room):
    (first,) = await room.start("Anouk Basile", tableSize=2)
    await room.teacher.do("pauseGame", BRIEF_UPDATE, gameId=await room.game_of(first))

    await room.device("Cléo", "Driss")

    assert games(await room.until(lambda it: len(it["tables"]) == 2), "paused") == [True, False]


async def test_a_device_directs_neither_the_lesson_nor_its_table(room):
    (device,) = await room.start("Anouk Basile")
    game_id, stranger = await room.game_of(device), await room.guest()
    verbs = ("start", "pause", "resume", "end", "lock", "unlock")
    commands = {f"{verb}Lesson": {} for verb in verbs} | {
        "regroupLesson": {"groups": []},
        "sendDeviceAway": {"device": 1},
        **{name: {"pupil": "Anouk"} for name in ("freePupil", "handSeatToBot", "passTurn")},
    }

    for name, arguments in commands.items():
        assert await room.send(name, by=device, **arguments) == "LESSON_TEACHERS_ONLY"
        assert await room.send(name, by=stranger, **arguments) == "NO_SUCH_LESSON"
    for name in ("pauseGame", "endGame", "leaveGame"):
        assert await refusal(device, name, gameId=game_id) == "NOT_ALLOWED"


async def test_a_colleague_runs_a_lesson_whose_tables_the_owner_hosts(room):
    owner, room.teacher = room.teacher, await room.colleague()
    (device,) = await room.start("Anouk Basile")
    game_id = await room.game_of(device)

    game = await room.teacher.game(game_id, "{ host { id } myColors lessonId }")

    assert game == {"host": {"id": owner.id}, "myColors": [], "lessonId": room.id}
    await room.teacher.do("pauseGame", BRIEF_UPDATE, gameId=game_id)


async def test_a_class_has_one_open_lesson_even_if_two_teachers_open_at_once(room, other_server):
    teachers = [room.teacher, (await room.colleague()).through(other_server)] * 2
    fields = {"classId": room.class_id, "rules": LABYRINTH}

    answers = await asyncio.gather(*(send(it, "openLesson", input=fields) for it in teachers))

    assert answers.count("LESSON_ALREADY_OPEN") == 3
    assert await ask(room.teacher, "lessons", "{ number }", classId=room.class_id) == [
        {"number": 1}
    ]


async def test_opening_again_with_a_command_id_gives_the_same_lesson_even_later(room):
    first = await room.open(commandId="monday")
    await room.do("endLesson")
    await room.open(commandId="tuesday")
    other = {"classId": room.class_id, "rules": MAYAGE, "commandId": "monday"}

    assert (await room.open(commandId="monday"))["id"] == first["id"]
    assert await send(room.teacher, "openLesson", input=other) == "COMMAND_ID_REUSED"


async def test_a_class_lists_its_lessons_with_what_was_chosen(room):
    await room.open()
    await room.do("endLesson")
    rules = {"pack": "en", "gameMaster": True}
    chosen = {"tableSize": 3, "minutes": 40, "turnSeconds": 90, "review": True}
    await room.open({"mayage": rules}, **chosen)

    last, first = await ask(room.teacher, "lessons", CHOICES, classId=room.class_id)

    assert last["choices"] == {"kind": "MAYAGE", "rules": rules, **chosen}
    assert (last["status"], first["status"]) == ("GATHERING", "ENDED")
    assert await ask(room.teacher, "lessons", CHOICES, classId=room.class_id, before=2) == [first]


async def test_bad_choices_are_refused_and_leave_the_class_free_to_open_a_lesson(room):
    async def opening(by=room.teacher, **fields):
        fields = {"classId": room.class_id, "rules": LABYRINTH} | fields
        return await send(by, "openLesson", input=fields)

    assert await opening(rules={"mayage": {"umbrellaAward": "FIRST_CORRECT"}}) == "NOT_FOR_LESSONS"
    assert await opening(rules={"mayage": {"pack": "latin"}}) == "NO_SUCH_PACK"
    assert await opening(tableSize=1) == await opening(tableSize=5) == "SEAT_COUNT"
    assert await opening(minutes=0) == await opening(turnSeconds=-1) == "OUT_OF_RANGE"
    assert await opening(classId="CE1") == await opening(await room.guest()) == "NO_SUCH_CLASS"
    assert await ask(room.teacher, "lessons", classId=room.class_id) == []
    assert (await room.open())["number"] == 1
    assert await room.send("startLesson") == "NOBODY_HAS_ARRIVED"
    assert await room.send("pauseLesson") == "LESSON_NOT_STARTED"
