"""How soon a rated game is on the leaderboard, and a page's time, among 100,000 rated players."""

import asyncio
from collections.abc import Sequence
from random import Random
from time import perf_counter
from uuid import UUID

import asyncpg
from msgspec import json

from bench.failure import Failure
from bench.latency import percentiles
from bench.storage import shared_servers
from bench.tablee import documents, limits
from bench.tablee.client import Client, Json, connected
from bench.tablee.server import Tablee
from projections.ratings.skill import Skill
from projections.ratings.standings import ALL_TIME

PATIENCE_SECONDS = 10
PAGE_SIZE = 20

_STANDING = "{ rank rating provisional played won player { id name } }"
_PAGE = f"""query ($first: Int!, $after: String) {{
    result: leaderboard(pool: LABYRINTH, first: $first, after: $after) {{
        edges {{ cursor node {_STANDING} }}
    }}
}}"""
_TOPS = f"subscription {{ result: leaderboardUpdates(pool: LABYRINTH, first: 100) {_STANDING} }}"
_BOARD = """query ($id: ID!) { result: game(id: $id) { state { ... on LabyrinthState {
    turn reachable { row column }
} } } }"""


def measure(quick: bool) -> dict[str, float]:
    with shared_servers() as storage, Tablee(storage.urls | limits.OFF).run() as server:
        return asyncio.run(_measure(server.url, storage.database_url, quick))


async def _measure(url: str, database_url: str, quick: bool) -> dict[str, float]:
    players, pages, games = (2_000, 20, 3) if quick else (100_000, 300, 40)
    deep_cursor = await _fill_board(database_url, players)
    async with connected(url) as reader, connected(url) as follower:
        first = [await _time_page(reader, None) for _ in range(pages)]
        deep = [await _time_page(reader, deep_cursor) for _ in range(pages)]
        tops = follower.start(_TOPS)
        await follower.result(tops)
        delays = [await _time_game(url, reader, follower, tops) for _ in range(games)]
    by_query, by_subscription = zip(*delays, strict=True)
    return (
        percentiles("first_page", first)
        | percentiles("deep_page", deep)
        | percentiles("listed", by_query)
        | percentiles("pushed", by_subscription)
    )


async def _fill_board(database_url: str, count: int) -> str:
    """Writes the projection's rows directly. Returns a cursor near the bottom of the board.

    The ratings are low, so that the winner of one game enters the top, where updates look.
    """
    chance = Random(0)
    skills = {
        UUID(int=chance.getrandbits(128), version=4): Skill(mu=chance.gauss(-13, 5.5), sigma=4)
        for _ in range(count)
    }
    standings = [
        ("LABYRINTH", ALL_TIME, player, skill.rating, json.encode(skill).decode())
        for player, skill in skills.items()
    ]
    connection = await asyncpg.connect(database_url)
    try:
        await connection.execute(
            "INSERT INTO players (id, name) SELECT unnest($1::uuid[]), 'Lynx Agile'", list(skills)
        )
        await connection.copy_records_to_table(
            "standings", schema_name="ratings", records=standings
        )
        await connection.execute(
            "INSERT INTO ratings.spread"
            " SELECT pool, season, rating, count(*) FROM ratings.standings GROUP BY 1, 2, 3;"
            "ANALYZE"
        )
    finally:
        await connection.close()
    rating, player = sorted((skill.rating, each) for each, skill in skills.items())[2 * PAGE_SIZE]
    return f"{rating}~{player}"


async def _time_page(reader: Client, after: str | None) -> float:
    asked = perf_counter()
    page = await reader.ask(_PAGE, first=PAGE_SIZE, after=after)
    if len(page["edges"]) != PAGE_SIZE:
        raise Failure("A page of the leaderboard was not full.")
    return perf_counter() - asked


async def _time_game(url: str, reader: Client, follower: Client, tops: str) -> tuple[float, float]:
    """From sending the command that ends a game, to seeing its winner by query and by push."""
    winner, loser = [await reader.ask(documents.SIGN_IN) for _ in range(2)]

    def has_winner(standings: Sequence[Json]) -> bool:
        return any(standing["player"]["id"] == winner["player"]["id"] for standing in standings)

    async def listed() -> float:
        while True:
            page = await reader.ask(_PAGE, first=100)
            if has_winner([edge["node"] for edge in page["edges"]]):
                return perf_counter()

    async def pushed() -> float:
        while True:
            standings: object = await follower.result(tops)
            if isinstance(standings, list) and has_winner(standings):
                return perf_counter()

    async with connected(url, winner["token"]) as red, connected(url, loser["token"]) as yellow:
        game_id = await _play_a_round({"RED": red, "YELLOW": yellow})
        # Real games do not end in step with the server's polling.
        await asyncio.sleep(Random(game_id).uniform(0.3, 0.6))
        sent = perf_counter()
        await yellow.do("leaveGame", gameId=game_id)
        async with asyncio.timeout(PATIENCE_SECONDS):
            by_query, by_push = await asyncio.gather(listed(), pushed())
    return by_query - sent, by_push - sent


async def _play_a_round(players: dict[str, Client]) -> str:
    host = players["RED"]
    created = await host.do("createGame", rules={"labyrinth": {}}, rated=True)
    game_id: str = created["game"]["id"]
    await players["YELLOW"].do("joinGame", gameId=game_id)
    await host.do("startGame", gameId=game_id)
    for _ in players:
        mover = players[(await host.ask(_BOARD, id=game_id))["state"]["turn"]]
        await mover.do("insertTile", gameId=game_id, arrow="TOP_1")
        board = (await host.ask(_BOARD, id=game_id))["state"]
        await mover.do("movePawn", gameId=game_id, to=board["reachable"][0])
    return game_id
