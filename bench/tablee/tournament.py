"""A tournament's page, as the web client opens it for an entrant and for a visitor."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial
from time import perf_counter
from uuid import uuid4

from bench.tablee import documents
from bench.tablee.client import Client, Refusals
from bench.tablee.pages import Browser, browser_at
from bench.tablee.tables import TURN_SECONDS, LabyrinthTable

GAME = LabyrinthTable.name
_FIELD_BEGINS_WITHIN = 100  # bytes

_STANDINGS = documents.on_demand("tournaments/documents.js", "tournamentUpdates", more="")
_FIRST_PAGES = {"code": None, "standings": 20, "tables": 12, "onlyPlaying": False}
_MY_ENTRY = documents.on_demand("tournaments/documents.js", "MY_ENTRY")


def _mutation(name: str, **types: str) -> str:
    declared = ", ".join(f"${argument}: {type_}" for argument, type_ in types.items())
    passed = ", ".join(f"{argument}: ${argument}" for argument in types)
    selection = f"... on Tournament {{ id }} {documents.web_constant('REFUSAL')}"
    return f"mutation ({declared}) {{ result: {name}({passed}) {{ {selection} }} }}"


_CREATE = _mutation("createTournament", input="CreateTournamentInput!")
_JOIN = _mutation("joinTournament", tournamentId="ID!")
_START = _mutation("startTournament", tournamentId="ID!")
_END_TABLE = _mutation("endTournamentGame", tournamentId="ID!", gameId="ID!")


async def create_tournament(host: Client) -> str:
    terms = {"format": "ROUNDS", "rounds": 2, "visibility": "PUBLIC", "turnSeconds": TURN_SECONDS}
    created = await host.ask(_CREATE, input={"commandId": uuid4().hex, "rules": {GAME: {}}} | terms)
    return str(created["id"])


async def start_tournament(host: Client, id_: str) -> None:
    await host.ask(_START, tournamentId=id_)


async def end_table(host: Client, id_: str, game_id: str) -> None:
    await host.ask(_END_TABLE, tournamentId=id_, gameId=game_id)


class StandingsPage:
    def __init__(self, client: Client, id_: str) -> None:
        self._client = client
        self._updates = client.start(_STANDINGS, id=id_, **_FIRST_PAGES)

    async def read(self) -> None:
        self.tables_playing: int = (await self._client.result(self._updates))["tablesPlaying"]

    async def until_playing(self, tables: int) -> None:
        while self.tables_playing > tables:
            await self.read()

    def leave(self) -> None:
        self._client.stop(self._updates)


class Entrant:
    """They watch the standings until they have a game."""

    def __init__(self, browser: Browser, id_: str) -> None:
        self._browser, self._client, self._id = browser, browser.client, id_
        self.refusals = Refusals()

    async def join(self) -> None:
        self._standings = StandingsPage(self._client, self._id)
        await self._standings.read()
        self._entry = self._client.start(_MY_ENTRY, id=self._id, code=None)
        await self._client.result(self._entry)
        await self.refusals.despite(partial(self._client.ask, _JOIN, tournamentId=self._id))
        self._client.socket.take = self._drop_standings

    async def go_to_game(self) -> None:
        """Returns once they can draw the board."""
        while not (game := (await self._client.result(self._entry))["game"]):
            pass
        self.game_id: str = game["id"]
        self.told_at = perf_counter()
        self._standings.leave()
        await self.refusals.despite(partial(self._browser.open_game, GAME, self.game_id))
        await self.refusals.despite(partial(self._browser.read_board, GAME, self.game_id))

    def _drop_standings(self, message: bytes) -> None:
        """Unread, or decoding a thousand copies would hold up the games that are being timed."""
        if b'"data":{"tournamentUpdates"' not in message[:_FIELD_BEGINS_WITHIN]:
            self._client.socket.keep(message)


@asynccontextmanager
async def entrant_at(url: str, id_: str) -> AsyncIterator[Entrant]:
    async with browser_at(url, as_guest=True) as browser:
        entrant = Entrant(browser, id_)
        await entrant.join()
        yield entrant


@asynccontextmanager
async def standings_page_at(url: str, id_: str) -> AsyncIterator[StandingsPage]:
    async with browser_at(url) as browser:
        page = StandingsPage(browser.client, id_)
        await page.read()
        yield page
