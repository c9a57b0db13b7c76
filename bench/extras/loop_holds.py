"""How long the heaviest allowed requests take, and for how long at a time they hold the event loop.

The log has 100 games of each kind that reached the round limit. The server runs in this process, so
that a timer can take the processor time of each turn of its loop. Unlike the time on the clock,
that does not grow when the machine is busy with other work. The client has a thread of its own.
"""

import asyncio
import gc
import time
from collections.abc import Awaitable, Callable
from typing import Any, NamedTuple

import httpx
import uvicorn
import uvloop

from api.server import listener
from api.server.process import GC_THRESHOLDS, configure
from bench.failure import Failure
from bench.filling import FILL_SECONDS, run_tablee
from bench.storage import shared_servers
from bench.tablee import documents, limits
from bench.tablee.client import sign_in
from bench.tablee.server import Tablee, environment_with
from infra.monitoring.logs import configure_logs
from infra.postgres.database import connect
from infra.settings import Settings, read_settings
from projections.game_list import GameList
from services import wiring

GAMES, QUICK_GAMES = 100, 3
QUICK_MOVES = 20
SEATS = 4
TIMER_SECONDS = 0.002

_COPY = """
    WITH copies AS (
        SELECT md5(game_id::text || copy)::uuid AS id, commands.*, position
        FROM commands LEFT JOIN feed USING (game_id, previous_version),
            generate_series(2, $1) AS copy
    ), logged AS (
        INSERT INTO commands (game_id, previous_version, version, at, actor, events)
        SELECT id, previous_version, version, at, actor, events FROM copies ORDER BY at
    )
    INSERT INTO feed_pending (game_id, previous_version)
    SELECT id, previous_version FROM copies WHERE position IS NOT NULL ORDER BY position
"""
_TO_MOVE = """{ id status waitingFor state {
    ... on LabyrinthState { step: phase pawns { color cell { row column } } }
    ... on MayageState { phase walks { destination useUmbrella } card { draw answerKind choices } }
} }"""

Json = dict[str, Any]
Requests = dict[str, Callable[[], Awaitable[object]]]


class Player:
    """Holds every seat of their games, as on a shared tablet."""

    def __init__(self, url: str, token: str) -> None:
        address = url.replace("ws", "http", 1).removesuffix("graphql")
        headers = {"Authorization": f"Bearer {token}"}
        self.http = httpx.AsyncClient(
            base_url=address, headers=headers, trust_env=False, timeout=120
        )

    async def ask(self, query: str, **variables: Any) -> Any:
        answer = await self.http.post("graphql", json={"query": query, "variables": variables})
        if "errors" in (body := answer.json()):
            raise Failure(f"{query} failed: {body['errors'][0]}")
        (value,) = body["data"].values()
        return value

    async def download(self, path: str) -> None:
        async with self.http.stream("GET", path) as answer:
            answer.raise_for_status()
            async for _ in answer.aiter_raw():
                pass

    async def do(self, name: str, **fields: Any) -> Json:
        kind = "HostGame" if name == "endGame" else name[0].upper() + name[1:]
        mutation = f"""mutation ($input: {kind}Input!) {{
            {name}(input: $input) {{
                ... on GameUpdate {{ game {_TO_MOVE} }} ... on Refusal {{ message }}
            }}
        }}"""
        answer = await self.ask(mutation, input=fields)
        if "game" not in answer:
            raise Failure(f"{name} was refused: {answer}")
        game: Json = answer["game"]
        return game


class _Games(NamedTuple):
    token: str
    labyrinth: str
    mayage: str


def measure(quick: bool) -> dict[str, float]:
    with shared_servers() as storage:
        environment = storage.urls | limits.OFF
        with Tablee(environment).run() as server:
            games = uvloop.run(_play(server.url, QUICK_MOVES if quick else None))
        asyncio.run(_copy(storage.database_url, QUICK_GAMES if quick else GAMES))
        run_tablee(storage, "rebuild", GameList.name)
        settings = read_settings(environment_with(environment))
        return uvloop.run(holds_of(settings, games.token, lambda it: _requests(it, games)))


async def _play(url: str, moves: int | None) -> _Games:
    async def play(kind: str, move_in: Callable[[Json], tuple[str, Json]]) -> str:
        game = await player.do("createGame", rules={kind: {}}, visibility="PRIVATE", turnSeconds=0)
        game_id: str = game["id"]
        for _ in range(SEATS - 1):
            await player.do("joinGame", gameId=game_id, extraSeat=True)
        game, made = await player.do("startGame", gameId=game_id), 0
        while game["status"] == "PLAYING":
            name, fields = ("endGame", {}) if made == moves else move_in(game)
            game, made = await player.do(name, gameId=game_id, **fields), made + 1
        return game_id

    token = await sign_in(url)
    player = Player(url, token)
    async with player.http:
        return _Games(token, await play("labyrinth", _stay_put), await play("mayage", _miss))


def _stay_put(game: Json) -> tuple[str, Json]:
    if game["state"]["step"] == "INSERT":
        return "insertTile", {"arrow": "TOP_1"}
    pawn = next(pawn for pawn in game["state"]["pawns"] if pawn["color"] in game["waitingFor"])
    return "movePawn", {"to": pawn["cell"]}


def _miss(game: Json) -> tuple[str, Json]:
    state = game["state"]
    if card := state["card"]:
        answer = card["choices"][0] if card["choices"] else "987654"
        return "answerCard", {
            "draw": card["draw"],
            "answer": answer,
            "color": game["waitingFor"][0],
        }
    return ("walk", state["walks"][0]) if state["walks"] else ("rollDie", {})


async def _copy(url: str, copies: int) -> None:
    async with connect(url) as database, database.connection(FILL_SECONDS) as connection:
        await connection.execute("SELECT advance_feed()")
        await connection.execute(_COPY, copies)
        await connection.execute("SELECT advance_feed()")
        # Counting them would replay every copy, and make no statistic any longer.
        await connection.execute(
            "UPDATE checkpoints SET position = advance_feed() WHERE projection = 'statistics'"
        )
        await connection.execute("VACUUM ANALYZE")


def _requests(player: Player, games: _Games) -> Requests:
    """The first few find nothing in memory."""

    def ask(query: str) -> Callable[[], Awaitable[object]]:
        return lambda: player.ask(f"{{ {query} }}")

    def page(kind: str, fields: str) -> Callable[[], Awaitable[object]]:
        return ask(
            f"games(first: 100, filter: {{kind: {kind}}}) {{ edges {{ node {{ {fields} }} }} }}"
        )

    def replay(kind: str, game_id: str) -> Callable[[], Awaitable[object]]:
        events = documents.web_constant("eventFields", kind)
        return ask(f'game(id: "{game_id}") {{ events(first: 1000) {events} }}')

    report = f'hostReport(gameId: "{games.mayage}")'
    return {
        "page_of_ids": page("LABYRINTH", "id"),
        "page_as_the_web_client": page("MAYAGE", documents.web_constant("LISTING")),
        "one_labyrinth": ask(f'game(id: "{games.labyrinth}") {{ version }}'),
        "one_mayage": ask(f'game(id: "{games.mayage}") {{ version }}'),
        "labyrinth_replay": replay("labyrinth", games.labyrinth),
        "mayage_replay": replay("mayage", games.mayage),
        "review": ask(f'labyrinthReview(gameId: "{games.labyrinth}") {{ turn }}'),
        "host_report": ask(f"{report} {{ results {{ tried }} missed {{ card {{ prompt }} }} }}"),
        "host_report_file": ask(f"{report} {{ csv {{ base64 }} }}"),
        "statistics": ask("statistics { games { started } mayage { cards { key } } }"),
        "log_download": lambda: player.download(f"games/{games.mayage}/log.ndjson"),
        "page_of_labyrinth_boards": page("LABYRINTH", "state { __typename }"),
        "page_of_mayage_boards": page("MAYAGE", "state { __typename }"),
        "my_data": lambda: player.download("games/my-data.json"),
    }


async def holds_of(
    settings: Settings, token: str, requests: Callable[[Player], Requests]
) -> dict[str, float]:
    """On a new server, which has no game in memory."""
    configure_logs(settings)
    with listener.bind("127.0.0.1", 0) as socket:
        async with wiring.replica(settings) as services:
            server = uvicorn.Server(configure(services, settings))
            serving = asyncio.create_task(server.serve([socket]))
            gc.freeze()  # as `tablee serve` does
            gc.set_threshold(*GC_THRESHOLDS)
            turns = _Turns()
            timing = asyncio.create_task(turns.run())
            url = f"ws://127.0.0.1:{socket.getsockname()[1]}/graphql"
            try:
                return await asyncio.to_thread(
                    asyncio.run, _ask_each(Player(url, token), requests, turns)
                )
            finally:
                timing.cancel()
                server.should_exit = True
                await serving


class _Turns:
    """The processor time of each turn of the loop, in milliseconds.

    Its time on the clock also counts the wait for a thread that has the interpreter's lock.
    """

    def __init__(self) -> None:
        self.taken: list[float] = []
        self.waited: list[float] = []

    async def run(self) -> None:
        while True:
            began, due = time.thread_time(), time.perf_counter() + TIMER_SECONDS
            await asyncio.sleep(TIMER_SECONDS)
            self.taken.append(1000 * (time.thread_time() - began))
            self.waited.append(1000 * (time.perf_counter() - due))


async def _ask_each(
    player: Player, requests: Callable[[Player], Requests], turns: _Turns
) -> dict[str, float]:
    figures: dict[str, float] = {}
    async with player.http:
        await player.ask("{ games(first: 1) { edges { cursor } } }")  # opens the connections
        for name, request in requests(player).items():
            turns.taken, turns.waited, began = [], [], time.perf_counter()
            await request()
            figures[f"{name}_ms"] = 1000 * (time.perf_counter() - began)
            await player.ask("{ now }")  # by when its last turn has been timed
            figures[f"{name}_processor_ms"] = sum(turns.taken)
            figures[f"{name}_longest_hold_ms"] = max(turns.taken, default=0)
            figures[f"{name}_longest_wait_ms"] = max(turns.waited, default=0)
    return figures
