"""What a browser asks of the server for each page of the web client, static files aside."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from urllib.parse import urlsplit
from uuid import uuid4

from bench.addresses import new_address
from bench.plain_http import Http
from bench.table import AnyTable
from bench.tablee import documents
from bench.tablee.client import Client, Json, connected, posted


class Browser:
    """One tab. It signs in over HTTP. A game's page then uses the socket alone."""

    def __init__(self, client: Client, http: Http, token: str | None) -> None:
        self.client = client
        self.http = http
        self.token = token
        self._subscriptions: list[str] = []

    async def open_game(self, game: str, game_id: str) -> None:
        """The caller reads the game's updates from `client`."""
        self.leave_page()
        self._subscribe(documents.TABLE_UPDATES, id=game_id, code=None)
        terms = await self.client.ask(documents.READ_TERMS, id=game_id)
        after = max(0, terms["version"] - documents.RECENT_EVENTS)
        updates = self._subscribe(documents.game_updates(game), id=game_id, code=None, after=after)
        await self.client.result(updates)  # after any of the last page's

    async def read_board(self, game: str, game_id: str) -> Json:
        """A game's page asks for this once the game has started."""
        found = await self.client.ask(documents.read_board(game), id=game_id)
        self._loaded()
        board: Json = found["state"]
        return board

    async def open_home(self) -> None:
        """Returns once every list has come."""
        self.leave_page()
        for document, variables in documents.home_page(is_signed_in=bool(self.token)):
            await self.client.result(self._subscribe(document, **variables))
        self._loaded()

    def open_my_updates(self) -> None:
        self.leave_page()
        self._subscribe(documents.MY_UPDATES)

    def leave_page(self) -> None:
        while self._subscriptions:
            self.client.stop(self._subscriptions.pop())

    def _subscribe(self, document: str, **variables: object) -> str:
        self._subscriptions.append(self.client.start(document, **variables))
        return self._subscriptions[-1]

    def _loaded(self) -> None:
        """A page stays open for longer than its idle HTTP connection, which is closed early."""
        self.http.close()


class Spectator:
    def __init__(self, browser: Browser, game: str) -> None:
        self.socket = browser.client.socket
        self._browser, self._game = browser, game

    async def follow(self, table: AnyTable) -> None:
        await self._browser.open_game(self._game, table.game_id)
        await self._browser.client.update_to(table.position.version)
        await self._browser.read_board(self._game, table.game_id)

    def version_in(self, message: bytes) -> int | None:
        return self._browser.client.version_in(message)

    async def next_version(self) -> int:
        return await self._browser.client.next_version()


class HomePage:
    async def browse(self, start: float, end: float) -> None:
        """It asks for nothing, as its lists are subscriptions."""


async def new_account(url: str) -> Json:
    """The `token` and the `player` of somebody with a login."""
    with closing(Http(urlsplit(url).netloc, new_address())) as http:
        guest = await posted(http, None, documents.SIGN_IN)
        secrets = {"login": uuid4().hex, "password": uuid4().hex}
        signed_in: Json = await posted(http, guest["token"], documents.REGISTER, **secrets)
        return signed_in


@asynccontextmanager
async def browser_at(
    url: str, *, as_guest: bool = False, token: str | None = None, source: str | None = None
) -> AsyncIterator[Browser]:
    """By default at an address of its own. A visitor has no token until they play."""
    source = source or new_address()
    with closing(Http(urlsplit(url).netloc, source)) as http:
        if as_guest:
            token = (await posted(http, None, documents.SIGN_IN))["token"]
        async with connected(url, token, source) as client:
            # Every page follows these, for as long as it is open.
            await client.ask(documents.SITE_UPDATES)
            if token:
                await client.ask(documents.CONDUCT_UPDATES)
            await http.fetch("/static/release")
            await posted(http, token, documents.CHECK_SESSION)
            yield Browser(client, http, token)
