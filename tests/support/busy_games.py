"""Games that go on through a fault, and remember what they were told."""

import asyncio
import itertools
from contextlib import asynccontextmanager, suppress

import httpx

from infra.postgres.database import connect
from tests.support.clients import eventually
from tests.support.labyrinth_match import Match
from tests.support.tables import guests

ANSWER = """{ __typename version events { __typename version } game {
    waitingFor state { ... on LabyrinthState { phase pawns { color cell { row column } } } }
} }"""


class BusyGame:
    """Plays without a pause, and sends each command until it is acknowledged."""

    def __init__(self, match, replicas):
        self.match = match
        self.acknowledged = []
        self.setbacks = 0
        self._replicas = itertools.cycle(replicas)

    async def play(self, enough):
        color, name, fields = "RED", "insertTile", {"arrow": "TOP_1"}
        while not enough.is_set():
            answer = await self._insist(color, name, commandId=len(self.acknowledged), **fields)
            self.acknowledged.append(answer["events"])
            (color,), state = answer["game"]["waitingFor"], answer["game"]["state"]
            cell = next(pawn["cell"] for pawn in state["pawns"] if pawn["color"] == color)
            name, fields = {
                "INSERT": ("insertTile", {"arrow": "TOP_1"}),
                "MOVE": ("movePawn", {"to": cell}),
            }[state["phase"]]

    async def _insist(self, color, name, **fields):
        async def attempt():
            player = self.match.players[color].through(next(self._replicas))
            with suppress(httpx.TransportError):
                answer = await player.send(name, ANSWER, gameId=self.match.id, **fields)
                if answer.get("code") != "UNAVAILABLE":
                    assert "events" in answer, answer
                    return answer
            self.setbacks += 1
            return None

        return await eventually(attempt)


async def until_each_has_moved(games, playing, commands=3):
    goals = {game: len(game.acknowledged) + commands for game in games}

    async def have_moved():
        return playing.done() or all(len(game.acknowledged) >= goals[game] for game in games)

    await eventually(have_moved)


async def until_a_setback(games):
    async def has_come():
        return any(game.setbacks for game in games)

    await eventually(has_come)


async def moves_in_the_log(database, game_id):
    rows = await database.fetch(
        "SELECT version, type FROM events WHERE game_id = $1 AND version >="
        " (SELECT min(version) FROM events WHERE game_id = $1 AND type = 'TileInserted')"
        " ORDER BY version",
        game_id,
    )
    return [{"version": version, "__typename": name} for version, name in rows]


@asynccontextmanager
async def busy_games(http, replicas, count):
    """Each has moved before the block, and moves again after it."""
    ann, bob = await guests(http, replicas, 2)
    matches = await asyncio.gather(*(Match.started(ann, bob) for _ in range(count)))
    games = [BusyGame(match, replicas) for match in matches]
    enough = asyncio.Event()
    playing = asyncio.gather(*(game.play(enough) for game in games))
    try:
        await until_each_has_moved(games, playing)
        yield games
        await until_each_has_moved(games, playing)
    finally:
        enough.set()
        await playing


async def assert_log_is_as_acknowledged(database_url, games):
    async with connect(database_url) as database:
        for game in games:
            acknowledged = list(itertools.chain(*game.acknowledged))
            assert await moves_in_the_log(database, game.match.id) == acknowledged
