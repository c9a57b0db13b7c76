"""How soon a request past a limit is refused, and what careless clients do to the other players."""

import asyncio
import statistics
from collections.abc import AsyncIterator, Iterable
from contextlib import AsyncExitStack, asynccontextmanager
from time import perf_counter
from typing import Any

import httpx
import uvloop
from msgspec import json

from bench.failure import Failure
from bench.storage import shared_servers
from bench.table import AnyTable
from bench.tablee import documents, limits
from bench.tablee.client import connected, sign_in
from bench.tablee.server import RunningTablee, Tablee
from bench.usage import MEBIBYTE, resident_bytes

TABLES = 4
THINKING_SECONDS = 0.125
WARM_UP_SECONDS = 3
IDLE_SUBSCRIPTIONS = 256


def _each(template: str, numbers: Iterable[int]) -> str:
    return " ".join(template.replace("#", str(n)).replace("+", str(n + 1)) for n in numbers)


def _query(text: str, **variables: Any) -> dict[str, Any]:
    return {"query": text, "variables": variables}


_EVENTS = """query ($games: Int!, $events: Int!) { games(first: $games) { edges { node {
    events(first: $events) { version at }
} } } }"""
_DOUBLING = _each("fragment F# on Query { ...F+ ...F+ }", range(60))
_SIDE_BY_SIDE = _each("fragment F# on Query { now }", range(300))
_CYCLE = _each("a#: types { fields { type { fields { type { name } } } } }", range(50))

OVER_THE_LIMITS = {
    "bytes": ("REQUEST_TOO_LARGE", _query("{ now }", padding="a" * 2**22)),
    "characters": ("DOCUMENT_TOO_LONG", _query("{ now }" + " " * 100_000)),
    "tokens": ("TOO_MANY_TOKENS", _query("{" + " now" * 20_000 + "}")),
    "values": ("TOO_MANY_VALUES", _query("{ now }", colors=["RED"] * 200_000)),
    "depth": ("TOO_DEEP", _query('{ __type(name: "Game") {' + "ofType {" * 20 + "name" + "}" * 22)),
    "aliases": ("TOO_MANY_ALIASES", _query("{" + _each("a#: now", range(900)) + "}")),
    "page_sizes": ("TOO_COSTLY", _query(_EVENTS, games=100, events=1000)),
    "doubling_fragments": (
        "TOO_COSTLY",
        _query("{ ...F0 } fragment F60 on Query { now }" + _DOUBLING),
    ),
    "introspection_cycle": ("TOO_COSTLY", _query("{ __schema {" + _CYCLE + "} }")),
    "sign_ins": (
        "TOO_COSTLY",
        _query("mutation {" + _each("a#: signInAsGuest { __typename }", range(4)) + "}"),
    ),
    "repeated_fields": ("TOO_REPETITIVE", _query("{" + " now" * 2_900 + "}")),
    "repeated_fragments": (
        "TOO_REPETITIVE",
        _query("{" + _each("...F#", range(300)) + "}" + _SIDE_BY_SIDE),
    ),
}


def measure(quick: bool) -> dict[str, float]:
    with shared_servers() as storage:
        with Tablee(storage.urls | limits.OFF).run() as server:
            figures = uvloop.run(_refusals(server, rounds=2 if quick else 15))
            uvloop.run(_fill_a_page(server))
        with Tablee(storage.urls).run() as server:
            return figures | uvloop.run(_neighbours(server, seconds=3 if quick else 22))


def _http(server: RunningTablee, token: str | None = None) -> httpx.AsyncClient:
    headers = {"Content-Type": "application/json"}
    headers |= {"Authorization": f"Bearer {token}"} if token else {}
    address = server.url.replace("ws", "http", 1).removesuffix("graphql")
    return httpx.AsyncClient(
        base_url=address, headers=headers, trust_env=False, verify=False, timeout=60
    )


async def _ask(http: httpx.AsyncClient, body: bytes) -> str | None:
    """The error's code. An answer with data is not decoded, as that would hold up the players."""
    answer = (await http.post("graphql", content=body)).content
    if answer.startswith(b'{"data"'):
        return None
    return str(json.decode(answer)["errors"][0]["extensions"]["code"])


async def _refusals(server: RunningTablee, rounds: int) -> dict[str, float]:
    seconds: dict[str, list[float]] = {name: [] for name in OVER_THE_LIMITS}
    memory = []
    async with _http(server) as http:
        for number in range(2 * rounds):
            for name, (code, request) in OVER_THE_LIMITS.items():
                body = json.encode(request | {"query": f"{request['query']} # {number}"})
                began = perf_counter()
                if (given := await _ask(http, body)) != code:
                    raise Failure(f"Expected {code} for {name}, but got {given}.")
                seconds[name].append(perf_counter() - began)
            memory.append(resident_bytes(server.processes) / MEBIBYTE)
    figures = {f"refuse_{name}_ms": 1000 * statistics.median(s) for name, s in seconds.items()}
    return figures | {
        "memory_peak_in_first_half_of_refusals_mb": max(memory[:rounds]),
        "memory_peak_in_second_half_of_refusals_mb": max(memory[rounds:]),
    }


async def _fill_a_page(server: RunningTablee) -> None:
    """So that the costliest query finds all that it pays for."""
    for seed in range(100):
        async with server.table(seed):
            pass


async def _neighbours(server: RunningTablee, seconds: float) -> dict[str, float]:
    async with AsyncExitStack() as stack:
        tables = [await stack.enter_async_context(server.table(seed)) for seed in range(TABLES)]
        await _play(tables, WARM_UP_SECONDS)
        quiet = await _play(tables, seconds)
        outcomes: list[str | None] = []
        async with _never_reading(server), asyncio.TaskGroup() as tasks:
            greedy = tasks.create_task(_ask_for_ever(server, outcomes))
            beset = await _play(tables, seconds)
            while not outcomes:  # noqa: ASYNC110 (a quick run may end before the first answer)
                await asyncio.sleep(0.1)
            greedy.cancel()
    if None not in outcomes or set(outcomes) - {None, "RATE_LIMITED"}:
        raise Failure(f"The costliest query got {set(outcomes)}.")
    return {
        "quiet_p99_ms": 1000 * _p99(quiet),
        "beset_p99_ms": 1000 * _p99(beset),
        "beset_over_quiet_p99_ratio": _p99(beset) / _p99(quiet),
        "beset_slowest_move_ms": 1000 * max(beset),
        "costliest_answered_count": outcomes.count(None),
        "costliest_refused_count": outcomes.count("RATE_LIMITED"),
    }


async def _play(tables: list[AnyTable], seconds: float) -> list[float]:
    """From each move to the opponent's update. A player thinks only once they have seen it."""

    async def play_at(number: int, table: AnyTable) -> None:
        await asyncio.sleep(THINKING_SECONDS * number / len(tables))
        while perf_counter() < end:
            delays.append(await table.move())
            await asyncio.sleep(THINKING_SECONDS)

    end = perf_counter() + seconds
    delays: list[float] = []
    await asyncio.gather(*(play_at(*numbered) for numbered in enumerate(tables)))
    return delays


async def _ask_for_ever(server: RunningTablee, outcomes: list[str | None]) -> None:
    """Finds the costliest allowed query by asking for less and less, and then repeats it."""
    copies = 50
    async with _http(server, await sign_in(server.url)) as http:
        while True:
            boards = _each("a#: state { ...Tiles }", range(copies))
            query = f"""{{ games(first: 100) {{ edges {{ node {{ {boards} }} }} }} }}
                fragment Tiles on LabyrinthState {{ tiles {{ number fixed }} }}"""
            outcome = await _ask(http, json.encode(_query(query)))
            if outcome == "TOO_COSTLY":
                copies -= 1
            else:
                outcomes.append(outcome)


@asynccontextmanager
async def _never_reading(server: RunningTablee) -> AsyncIterator[None]:
    """Each subscription has a document of its own, and an update far larger than is usual."""
    async with connected(server.url) as anybody:
        newest = "{ result: games(first: 1, filter: {status: PLAYING}) { edges { node { id } } } }"
        (edge,) = (await anybody.ask(newest))["edges"]
    async with connected(server.url, await sign_in(server.url)) as client:
        client.socket.transport.underlying_transport.pause_reading()
        for number in range(IDLE_SUBSCRIPTIONS):
            bulky = documents.game_updates("labyrinth").replace(
                "tiles {", f"tiles {{ {'a' * 200}{number}:"
            )
            client.start(bulky, id=edge["node"]["id"])
        yield


def _p99(delays: list[float]) -> float:
    return statistics.quantiles(delays, n=100, method="inclusive")[-1]
