"""What a lesson does by itself, on a server in this process whose waits are short."""

import asyncio
from datetime import timedelta

import pytest

from domain.lesson import dealing, evolve, timing
from domain.lesson.commands import Pause
from infra.settings import read_settings
from services import wiring
from services.lessons.auditor import LessonAuditor
from services.streams.verification import StreamVerification
from tests.support.clients import eventually
from tests.support.commands import tablee
from tests.support.in_process import serving_in_this_process
from tests.support.lessons import Classroom, seating, until_checked
from tests.support.servers import environment_with

MOMENT = timedelta(seconds=0.2)


@pytest.fixture
async def room(http, own_urls, monkeypatch):
    """With the rate limits on, as a school meets them."""
    for module, name in ((dealing, "SHORT_WAIT"), (dealing, "LONE_WAIT"), (timing, "CHECK_AFTER")):
        monkeypatch.setattr(module, name, MOMENT)
    settings = environment_with(**own_urls, TABLEE_RATE_LIMITS="on")
    async with serving_in_this_process(settings) as server:
        yield await Classroom.created(http, server, size=24)


async def test_a_whole_class_is_dealt_again_locked_and_ended_by_the_timer(
    room, database, own_urls, monkeypatch
):
    monkeypatch.setattr(evolve, "LOCKS_AFTER", MOMENT)
    pupils = list(room.pupils)
    trios = [pupils[start : start + 3] for start in range(0, 24, 3)]
    first, *_ = await room.start(*map(" ".join, trios))
    assert seating(await room.until(lambda it: it["locked"])) == trios

    await room.end_game(first)
    again = await room.until(lambda it: [table["number"] for table in it["tables"]] == [9], first)
    assert seating(again) == trios[:1]

    monkeypatch.setattr(timing, "FORGOTTEN_AFTER", MOMENT)
    await room.send("pauseLesson")  # any command sets the timer again
    await room.until(lambda it: it["status"] == "ENDED")
    await until_checked(own_urls, room.id)
    ended = await room.lesson(select="{ status games { status } }")
    assert ended == {"status": "ENDED", "games": [{"status": "FINISHED"}] * 9}

    monkeypatch.setattr(timing, "FORGOTTEN_AFTER", timedelta(hours=12))
    verification = StreamVerification(database, [LessonAuditor(database)])
    faults = [fault async for fault in verification.faults() if fault.startswith("Lesson")]
    assert len(faults) == 1, "only the end, which came before its twelve hours"
    assert "the log has LessonEnded" in faults[0]


@pytest.mark.lengthy
async def test_c3_a_lesson_locks_though_maintenance_holds_back_its_next_table(
    room, database, own_urls, monkeypatch
):
    await room.start("Anouk Basile", tableSize=2)
    await room.do("lockLesson")
    await tablee("site", "maintenance", "on", **own_urls)

    async def is_in_maintenance():
        return (await room.teacher.data("{ site { isInMaintenance } }"))["site"]["isInMaintenance"]

    await eventually(is_in_maintenance)
    await room.do("freePupil", "Cléo")
    await room.device("Cléo")
    monkeypatch.setattr(evolve, "LOCKS_AFTER", MOMENT)
    await room.do("unlockLesson")

    assert seating(await room.until(lambda it: it["locked"])) == [["Anouk", "Basile"]]
    verification = StreamVerification(database, [LessonAuditor(database)])
    assert [fault async for fault in verification.faults() if fault.startswith("Lesson")] == []


async def test_a_slow_replica_takes_back_a_pause_that_it_delivers_after_the_resume(
    room, own_urls, monkeypatch
):
    await room.start("Anouk Basile")
    await until_checked(own_urls, room.id)  # or that check may deliver the pause first
    is_held, may_go_on = asyncio.Event(), asyncio.Event()
    async with wiring.replica(read_settings(own_urls), serves=False) as slow:
        direct = slow.lobby.organized.direct

        async def held(*arguments):
            is_held.set()
            await may_go_on.wait()
            return await direct(*arguments)

        monkeypatch.setattr(slow.lobby.organized, "direct", held)
        monkeypatch.setattr(timing, "CHECK_AFTER", timedelta(hours=1))
        pausing = asyncio.create_task(
            slow.lessons.commands.direct(room.teacher.id, room.id, Pause())
        )
        await is_held.wait()
        monkeypatch.setattr(timing, "CHECK_AFTER", MOMENT)
        await room.do("resumeLesson")
        await until_checked(own_urls, room.id)

        may_go_on.set()
        await pausing

    (game,) = (await room.lesson(select="{ games { paused events { __typename } } }"))["games"]
    assert game["events"][-2:] == [{"__typename": "GamePaused"}, {"__typename": "GameResumed"}]
    assert not game["paused"]
