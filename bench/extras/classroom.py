"""Forty classes play Mayage at once on one process, and a teacher reads a year's progress."""

import asyncio
from statistics import median
from time import perf_counter
from typing import NamedTuple

import uvloop

from bench.crowd import gathered
from bench.failure import Failure, patiently
from bench.latency import percentiles
from bench.report import Figures
from bench.school_year import LESSONS_IN_A_YEAR, fill_year
from bench.storage import Storage, shared_servers
from bench.tablee import documents
from bench.tablee.classroom import classroom_at, create_class
from bench.tablee.client import Json, Refusals, connected
from bench.tablee.pages import new_account
from bench.tablee.server import RunningTablee, Tablee
from bench.usage import Meter
from domain.game import SeatedPupil
from infra.postgres.database import connect

_SCRIPT = "classes/progress-documents.js"
_OVERVIEW = documents.on_demand_operation(_SCRIPT, r"name timeZone\s+progress")
_PROGRESS = documents.on_demand(_SCRIPT, "ofClass", selection=_OVERVIEW, variables="")
_TRIED = "query ($id: ID!) { class(id: $id) { progress { tried } } }"


class Size(NamedTuple):
    classes: int = 40
    seconds: float = 45
    seconds_between_moves: float = 3  # at a table, on average
    lessons: int = LESSONS_IN_A_YEAR
    reads: int = 10
    seconds_between_reads: float = 1


QUICK = Size(2, 1.5, 0.5, 1, 2, 0.1)


def measure(quick: bool) -> Figures:
    size = QUICK if quick else Size()
    with shared_servers() as storage, Tablee(storage.urls).run() as server:
        lessons = uvloop.run(_play(server, storage, size))
        return {**lessons, **uvloop.run(_read_progress(server.url, storage.database_url, size))}


async def _play(server: RunningTablee, storage: Storage, size: Size) -> Figures:
    refusals = Refusals()
    arrivals = (classroom_at(server.url, seed, refusals) for seed in range(size.classes))
    async with gathered(arrivals) as classrooms, patiently("classes played", size.seconds):
        began = perf_counter()
        await asyncio.gather(*(classroom.start() for classroom in classrooms))
        start_seconds, refused_at_start = perf_counter() - began, refusals.total()
        devices = [device for classroom in classrooms for device in classroom.devices]
        meter = Meter(server.processes, storage)
        async with asyncio.TaskGroup() as tasks:
            screens = [tasks.create_task(classroom.watch()) for classroom in classrooms]
            by_device = await asyncio.gather(
                *(device.play(size.seconds, size.seconds_between_moves) for device in devices)
            )
            for screen in screens:
                screen.cancel()
        moves = [seconds for each in by_device for seconds in each]
        return {
            "tables": len({device.game_id for device in devices}),
            "all_playing_seconds": start_seconds,
            **percentiles("move", moves),
            "refusals_at_start": refused_at_start,
            "refusals_in_play": refusals.total() - refused_at_start,
            "teachers_updates": sum(classroom.teachers_updates for classroom in classrooms),
            **meter.read(len(moves), "move", "moves"),
        }


async def _read_progress(url: str, database_url: str, size: Size) -> Figures:
    account = await new_account(url)
    async with connected(url, account["token"]) as teacher:
        found = await create_class(teacher)
    pupils = [SeatedPupil(pupil["id"]) for pupil in found["pupils"]]
    async with connect(database_url) as database:
        answers = (await fill_year(database, account["player"]["id"], pupils, size.lessons)).total()
    times = []
    async with connected(url, account["token"]) as teacher, patiently("progress was folded"):
        while _tried(await teacher.ask(_TRIED, id=found["id"])) < answers:  # noqa: ASYNC110 (nothing announces it)
            await asyncio.sleep(size.seconds_between_reads)
        for _ in range(size.reads):
            await asyncio.sleep(size.seconds_between_reads)
            asked = perf_counter()
            page = await teacher.ask(_PROGRESS, id=found["id"])
            times.append(perf_counter() - asked)
            if _tried(page) != answers:
                raise Failure(f"The progress has {_tried(page)} tries, and not {answers}.")
    return {
        "progress_answers": answers,
        "progress_p50_ms": 1000 * median(times),
        "progress_slowest_ms": 1000 * max(times),
    }


def _tried(found: Json) -> int:
    return sum(pupil["tried"] for pupil in found["progress"])
