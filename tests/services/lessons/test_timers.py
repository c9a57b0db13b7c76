"""What a lesson does by itself, on a server in this process whose waits are short."""

from datetime import timedelta

import pytest

from domain.lesson import dealing, evolve, timing
from services.lessons.auditor import LessonAuditor
from services.streams.verification import StreamVerification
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
    await room.do("pauseLesson")
    await room.until(lambda it: it["status"] == "ENDED")
    await until_checked(own_urls, room.id)
    ended = await room.lesson(select="{ status games { status } }")
    assert ended == {"status": "ENDED", "games": [{"status": "FINISHED"}] * 9}

    monkeypatch.setattr(timing, "FORGOTTEN_AFTER", timedelta(hours=12))
    verification = StreamVerification(database, [LessonAuditor(database)])
    faults = [fault async for fault in verification.faults() if fault.startswith("Lesson")]
    assert len(faults) == 1, "only the end, which came before its twelve hours"
    assert "the log has LessonEnded" in faults[0]
