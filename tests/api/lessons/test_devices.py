"""Who is at which device: C6, C7 and C8."""

import asyncio

from tests.support.accounts import call
from tests.support.documents import BRIEF_UPDATE
from tests.support.lessons import (
    MAYAGE,
    Classroom,
    ask,
    change_class,
    move_refusal,
    names,
    seating,
    statuses,
)


async def test_a_device_finds_the_class_by_its_code_and_its_lesson_after_a_reload(room, anybody):
    await room.open()
    typed = f" {room.code[:4].lower()}-{room.code[4:]} "

    invitation = await ask(anybody, "lessonInvitation", inviteCode=typed)
    device = await room.device("Basile", "Anouk")

    assert names(invitation["pupils"]) == list(room.pupils)
    mine = await ask(device, "myLesson")
    assert (mine["id"], names(mine["myPupils"])) == (room.id, ["Basile", "Anouk"])
    await room.do("endLesson")
    assert await ask(device, "myLesson") is None


async def test_a_device_picks_one_to_four_pupils_of_the_class(room, http, server):
    elsewhere = await Classroom.created(http, server, size=1)
    await room.open()
    device = await room.guest()

    for pupils in ([], ["Anouk", "Anouk"], list(room.pupils)[:5]):
        assert await room.join(device, *pupils) == "PUPILS_PER_DEVICE"
    for unknown in ("Zoé", elsewhere.pupils["Anouk"]):
        assert await room.join(device, "Anouk", unknown) == "NO_SUCH_PUPIL"
    assert await room.join(room.teacher, "Anouk") == "TEACHER_CANNOT_JOIN"
    assert await room.lesson(device) is None


async def test_a_device_corrects_its_pick_until_the_pupil_is_playing(room):
    await room.open()
    device = await room.device("Anouk", "Basile")

    await room.join(device, "Anouk", "Cléo")
    started = await room.do("startLesson")

    assert seating(started) == [["Anouk", "Cléo"]]
    assert await room.join(device, "Anouk") == "PUPIL_IS_PLAYING"


async def test_of_two_devices_that_pick_a_pupil_at_once_one_gets_nobody(room, other_server):
    await room.open()
    one, other = await room.guest(), await room.guest(other_server)

    answers = await asyncio.gather(
        room.join(one, "Anouk", "Basile"), room.join(other, "Cléo", "Anouk")
    )

    assert answers.count("PUPIL_TAKEN") == 1
    assert list(statuses(await room.lesson()).values()).count("WAITING") == 2


async def test_a_freed_pupil_plays_on_in_their_seat_from_another_device_though_locked(room):
    (old,) = await room.start("Anouk Basile", rules=MAYAGE)
    game_id, new = await room.game_of(old), await room.guest()
    await room.do("lockLesson")
    assert await room.join(new, "Anouk") == "LESSON_LOCKED"

    for pupil in ("Anouk", "Basile"):
        await room.do("freePupil", pupil)
    assert await move_refusal(old, game_id) == "MOVED_TO_ANOTHER_DEVICE"
    assert await room.join(new, "Anouk", "Cléo") == "LESSON_LOCKED"
    joined = await room.join(new, "Basile", "Anouk")

    assert seating(joined) == [["Anouk", "Basile"]]
    await new.do("rollDie", BRIEF_UPDATE, gameId=game_id)
    assert (await room.lesson(old))["tables"] == []


async def test_freeing_an_absent_pupil_lets_them_alone_into_a_locked_lesson(room):
    await room.start("Anouk Basile")
    await room.do("lockLesson")
    await room.do("freePupil", "Cléo")
    late = await room.guest()

    assert await room.join(late, "Driss") == "LESSON_LOCKED"
    assert statuses(await room.join(late, "Cléo"))["Cléo"] == "WAITING"
    await room.do("unlockLesson")
    assert names((await room.join(late, "Cléo", "Driss"))["myPupils"]) == ["Cléo", "Driss"]


async def test_latecomers_at_a_playing_device_get_a_second_table_there(room):
    (device,) = await room.start("Anouk Basile", tableSize=2)

    await room.join(device, "Anouk", "Basile", "Cléo", "Driss")

    lesson = await room.until(lambda it: len(it["tables"]) == 2, device)
    assert seating(lesson) == [["Anouk", "Basile"], ["Cléo", "Driss"]]


async def test_passing_a_turn_twice_from_one_version_passes_one(room):
    await room.start("Anouk Basile")
    (table,) = (await room.lesson())["tables"]
    awaited, other = sorted(table["seats"], key=lambda seat: not seat["awaited"])
    tap = {"pupil": awaited["pupil"]["name"], "expectedVersion": table["game"]["version"]}
    assert await room.send("passTurn", other["pupil"]["name"]) == "NO_TURN_TO_PASS"
    assert await room.send("passTurn", "Hugo") == "PUPIL_NOT_PLAYING"

    once, twice = await room.do("passTurn", **tap), await room.do("passTurn", **tap)

    assert once == twice
    (after,) = twice["tables"]
    assert [seat["color"] for seat in after["seats"] if seat["awaited"]] == [other["color"]]
    assert after["waitingSince"] > table["waitingSince"]


async def test_a_bot_takes_the_seat_of_a_pupil_who_has_left_and_the_last_ends_the_game(room):
    (device,) = await room.start("Anouk Basile")
    game_id = await room.game_of(device)

    lesson = await room.do("handSeatToBot", "Anouk")

    assert (seating(lesson), statuses(lesson)["Anouk"]) == ([[None, "Basile"]], "ABSENT")
    await room.do("handSeatToBot", "Basile")
    assert await room.teacher.game(game_id, "{ status }") == {"status": "FINISHED"}


async def test_a_pupil_erased_in_mid_lesson_leaves_a_bot_and_no_name(room):
    (device,) = await room.start("Anouk Basile Cléo")

    await change_class(room.teacher, "erasePupil", pupilId=room.pupils["Anouk"])

    assert seating(await room.lesson(device)) == [[None, "Basile", "Cléo"]]
    game = await room.teacher.game(
        await room.game_of(device), "{ startingSeats { pupil { name } } }"
    )
    assert [seat["pupil"] for seat in game["startingSeats"]] == [
        None,
        {"name": "Basile"},
        {"name": "Cléo"},
    ]


async def test_the_pupils_of_an_erased_device_keep_their_seats(room):
    (device,) = await room.start("Anouk Basile")

    assert (await call(device, "deleteMe"))["__typename"] == "Done"

    assert statuses(await room.lesson())["Anouk"] == "FREED"
    spare = await room.device("Anouk", "Basile")
    assert len(await (await room.labyrinth(spare)).play(2)) == 2


async def test_erasing_the_class_ends_its_lesson_and_leaves_anonymous_games(room):
    (device,) = await room.start("Anouk Basile")
    game_id = await room.game_of(device)

    await change_class(room.teacher, "deleteClass", classId=room.class_id)

    assert await room.lesson() is await room.lesson(device) is None
    game = await device.game(game_id, "{ status seats { nickname pupil { id } } }")
    assert game == {"status": "FINISHED", "seats": [{"nickname": None, "pupil": None}] * 2}
