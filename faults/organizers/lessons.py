"""A class that has a few short lessons of Mayage, each with a pause and with latecomers."""

import asyncio
import time
from collections.abc import Iterator
from datetime import datetime
from functools import partial
from uuid import uuid4

from faults.clients.client import Client
from faults.clients.connections import Rejected
from faults.clients.setups import MAYAGE
from faults.organizers import documents
from faults.organizers.gathering import POLL_SECONDS, Gathering, accepted
from faults.organizers.record import ClassRecord, Mark, Marked
from faults.record import Json

LESSONS = 2
PUPILS_AT_A_DEVICE = 2  # so that no bot is needed, and a device sees every card settled
# The devices that come before the start, after it, and during the pause.
ARRIVALS = (3, 2, 2)
NAMES = [f"Pupil{letter}" for letter in "abcdefghijklmn"]
STAGE_SECONDS = (2.0, 6.0)  # some outlast the five after which a lesson checks its tables
STATUS_AFTER = {"start": "PLAYING", "pause": "PAUSED", "resume": "PLAYING", "end": "ENDED"}


class SchoolClass(Gathering):
    async def run(self) -> None:
        teacher = await self._account()
        terms = {"commandId": uuid4().hex, "name": "Class", "pupils": NAMES}
        created = await accepted(teacher, documents.CREATE_CLASS, input=terms)
        record = ClassRecord(created["id"], teacher.token, self.began_at)
        self._record.classes.append(record)
        pupils = [pupil["id"] for pupil in created["pupils"]]
        devices = [
            (await self._guest(), pupils[first : first + PUPILS_AT_A_DEVICE])
            for first in range(0, len(pupils), PUPILS_AT_A_DEVICE)
        ]
        for _ in range(LESSONS):
            await self._teach(teacher, record, iter(devices))
            if self._conditions.is_closing:
                return

    async def _teach(
        self, teacher: Client, record: ClassRecord, devices: Iterator[tuple[Client, list[str]]]
    ) -> None:
        terms = {"commandId": uuid4().hex, "classId": record.id, "rules": MAYAGE}
        lesson = await accepted(teacher, documents.OPEN_LESSON, input=terms)
        lesson_id, code = lesson["id"], lesson["inviteCode"]
        async with self._players() as add_player:

            async def admit(count: int) -> None:
                for _ in range(count):
                    device, pupils = next(devices)
                    await accepted(device, documents.JOIN_LESSON, code=code, pupils=pupils)
                    add_player(partial(self._take_turn, device, lesson_id, record))

            early, late, later = ARRIVALS
            await admit(early)
            for order, arrivals in (("start", late), ("pause", later), ("resume", 0)):
                await self._order(teacher, lesson_id, order)
                self._started.set()
                await admit(arrivals)
                await self._let_time_pass()
            await self._order(teacher, lesson_id, "end")
            self._record.ended.append(lesson_id)

    async def _let_time_pass(self) -> None:
        until = time.monotonic() + self._random.uniform(*STAGE_SECONDS)
        while time.monotonic() < until and not self._conditions.is_closing:  # noqa: ASYNC110 (it watches a flag)
            await asyncio.sleep(POLL_SECONDS)

    async def _order(self, teacher: Client, lesson_id: str, order: str) -> None:
        """Waits until every table has followed. The time of an outage does not count."""
        document, wanted = documents.order(f"{order}Lesson", "lessonId"), STATUS_AFTER[order]
        await accepted(teacher, document, id=lesson_id)
        self._record.orders += 1
        for _ in range(round(self._conditions.patience_seconds / POLL_SECONDS)):
            lesson = await accepted(teacher, documents.LESSON, id=lesson_id)
            if lesson["status"] != wanted:
                if not teacher.moves:
                    raise Rejected(f"{order}Lesson was acknowledged, and left {lesson['status']}")
                # An earlier order that was retried has had its first copy applied late.
                await accepted(teacher, document, id=lesson_id)
            elif not tables_behind(lesson):
                return
            else:
                await asyncio.sleep(POLL_SECONDS)
        behind = tables_behind(lesson)
        self._record.ignored_orders.append(f"lesson {lesson_id}: {behind} did not {order}")

    async def _take_turn(self, device: Client, lesson_id: str, record: ClassRecord) -> None:
        for table in (await accepted(device, documents.LESSON, id=lesson_id))["tables"]:
            if update := await self._move(device, table["game"]):
                record.marks += marks_in(update)


def tables_behind(lesson: Json) -> list[str]:
    """The games that are not paused, playing or ended as their lesson is."""
    games = [table["game"] for table in lesson["tables"]]
    return [
        game["id"]
        for game in games
        if game["status"] == "PLAYING"
        and (lesson["status"] == "ENDED" or game["paused"] != (lesson["status"] == "PAUSED"))
    ]


def marks_in(update: Json) -> Iterator[Marked]:
    """A challenge is one pupil's. A card for the whole table is settled once all have answered."""
    game = update["game"]
    pupils = {seat["color"]: seat["pupil"]["id"] for seat in game["seats"]}
    for event in update["events"]:
        match event["__typename"]:
            case "CardAnswered":
                marks = {event["color"]: Mark.ANSWERED}
            case "ChallengeResolved":
                marks = {event["color"]: Mark.PASSED if event["success"] else Mark.MISSED}
            case "ActivityResolved":
                marks = dict.fromkeys(pupils, Mark.MISSED)
                marks |= dict.fromkeys(event["winners"], Mark.PASSED)
            case _:
                continue
        at = datetime.fromisoformat(event["at"])
        yield from (Marked(game["id"], at, pupils[color], mark) for color, mark in marks.items())
