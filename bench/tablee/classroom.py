"""A teacher and eight devices at one address, who send what the web client sends in a lesson."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from functools import partial
from random import Random
from string import ascii_lowercase
from time import perf_counter
from uuid import uuid4

from bench.addresses import new_address
from bench.failure import Failure
from bench.tablee import documents
from bench.tablee.client import Client, Json, Refusals
from bench.tablee.pages import Browser, browser_at, new_account
from bench.tablee.tables import MayageTable, guessed_move

GAME = MayageTable.name
DEVICES, PUPILS_AT_A_DEVICE = 8, 3
NAMES = [f"Pupil{letter}" for letter in ascii_lowercase[: DEVICES * PUPILS_AT_A_DEVICE]]

_CREATE_CLASS = """mutation ($input: CreateClassInput!) {
  result: createClass(input: $input) { ... on Class { id pupils { id } } ... on Refusal { code } }
}"""


def _mutation(name: str, selection: str = "", **types: str) -> str:
    return documents.on_demand_operation(
        "lessons/requests.js",
        r"mutation \(",
        name=name,
        selection=selection,
        declared=",".join(f"${argument}: {type_}" for argument, type_ in types.items()),
        passed=",".join(f"{argument}: ${argument}" for argument in types),
    )


_OPEN = _mutation("openLesson", "... on Lesson { id }", input="OpenLessonInput!")
_JOIN = _mutation("joinLesson", inviteCode="String!", pupilIds="[ID!]!")
_START = _mutation("startLesson", lessonId="ID!")
_LESSON = documents.on_demand("lessons/page.js", "LESSON")
_INVITATION = documents.on_demand("lessons/device/screen.js", "INVITATION")
_DEVICES_UPDATES = documents.on_demand("lessons/device/joined.js", "UPDATES")
_LIVE_SCREEN = "lessons/teacher/live-lesson.js"
_TEACHERS_UPDATES = documents.on_demand(
    _LIVE_SCREEN, "updates", GAME, withAnswers=documents.on_demand(_LIVE_SCREEN, "ANSWERS")
)


class Device:
    """Its three pupils have a table to themselves, as two such devices exceed the table size."""

    def __init__(self, browser: Browser, refusals: Refusals, random: Random) -> None:
        self._browser, self._client = browser, browser.client
        self._despite, self._random = refusals.despite, random

    async def join(self, lesson_id: str, code: str, pupils: list[str]) -> None:
        await self._despite(partial(self._client.ask, _LESSON, id=lesson_id))
        await self._despite(partial(self._client.ask, _INVITATION, code=code))
        await self._despite(partial(self._client.ask, _JOIN, inviteCode=code, pupilIds=pupils))
        self._updates = self._client.start(_DEVICES_UPDATES, id=lesson_id)
        await self._client.result(self._updates)

    async def go_to_table(self) -> None:
        """Returns once it can draw the board."""
        while not (tables := (await self._client.result(self._updates))["tables"]):
            pass
        self.game_id = tables[0]["gameId"]
        await self._despite(partial(self._browser.open_game, GAME, self.game_id))
        await self._despite(partial(self._browser.read_board, GAME, self.game_id))

    async def play(self, seconds: float, seconds_between_moves: float) -> list[float]:
        """For each move, the time from when it was due until its update came."""
        times, version, due = [], 1, perf_counter()
        end = due + seconds
        due += self._random.uniform(0, seconds_between_moves)
        while due < end:
            message = MayageTable.decoder.decode(await self._client.update_to(version))
            update = message.payload.data.game_updates
            if update.is_over:
                raise Failure("A game in a lesson ended, and its device would need the next.")
            command, fields = guessed_move(update.game.state, self._random)
            if command == "answerCard":
                fields["color"] = update.game.waiting_for[0]
            fields |= {"gameId": self.game_id, "expectedVersion": update.version}
            await asyncio.sleep(due - perf_counter())
            version = (await self._despite(partial(self._send, command, fields)))["version"]
            await self._client.update_to(version)
            times.append(perf_counter() - due)
            due += seconds_between_moves * self._random.uniform(0.5, 1.5)
        return times

    async def _send(self, command: str, fields: Json) -> Json:
        answer: Json = await self._client.result(self._client.send(command, **fields))
        return answer


class Classroom:
    def __init__(self, teacher: Client, devices: list[Device], refusals: Refusals) -> None:
        self._teacher, self._despite = teacher, refusals.despite
        self.devices = devices
        self.teachers_updates = 0

    async def gather(self) -> None:
        found = await self._despite(partial(create_class, self._teacher))
        terms = {"commandId": uuid4().hex, "classId": found["id"], "rules": {GAME: {}}}
        self._id = (await self._despite(partial(self._teacher.ask, _OPEN, input=terms)))["id"]
        await self._despite(partial(self._teacher.ask, _LESSON, id=self._id))
        self._updates = self._teacher.start(_TEACHERS_UPDATES, id=self._id)
        code = (await self._teacher.result(self._updates))["inviteCode"]
        pupils = [pupil["id"] for pupil in found["pupils"]]
        for number, device in enumerate(self.devices):
            await device.join(self._id, code, pupils[number::DEVICES])

    async def start(self) -> None:
        """Returns once every device, and the teacher, can draw their boards."""
        async with asyncio.TaskGroup() as tasks:
            for device in self.devices:
                tasks.create_task(device.go_to_table())
            await self._despite(partial(self._teacher.ask, _START, lessonId=self._id))
        for device in self.devices:
            read = partial(self._teacher.ask, documents.read_board(GAME), id=device.game_id)
            await self._despite(read)

    async def watch(self) -> None:
        """The teacher's live screen, until it is cancelled."""
        while True:
            await self._teacher.result(self._updates)
            self.teachers_updates += 1


async def create_class(teacher: Client) -> Json:
    terms = {"commandId": uuid4().hex, "name": "Class", "pupils": NAMES}
    created: Json = await teacher.ask(_CREATE_CLASS, input=terms)
    return created


@asynccontextmanager
async def classroom_at(url: str, seed: int, refusals: Refusals) -> AsyncIterator[Classroom]:
    """Every device has joined the lesson, which has yet to start."""
    source, token = new_address(), (await refusals.despite(partial(new_account, url)))["token"]
    async with AsyncExitStack() as present:
        teacher = await present.enter_async_context(browser_at(url, token=token, source=source))
        devices = [
            Device(
                await present.enter_async_context(browser_at(url, as_guest=True, source=source)),
                refusals,
                Random(seed * DEVICES + number),
            )
            for number in range(DEVICES)
        ]
        classroom = Classroom(teacher.client, devices, refusals)
        await classroom.gather()
        yield classroom
