"""What a browser asks of the server for each page of the web client, static files aside."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from urllib.parse import urlsplit

from bench.addresses import new_address
from bench.plain_http import Http, http_to
from bench.tablee import documents
from bench.tablee.client import Client, Json, connected, posted


class Browser:
    """One tab. Queries go over HTTP, and commands and subscriptions over its socket."""

    def __init__(self, client: Client, http: Http, token: str | None) -> None:
        self.client = client
        self.http = http
        self.token = token
        self._subscriptions: list[str] = []

    async def open_game(self, game: str, game_id: str) -> None:
        """The caller reads the game's updates from `client`."""
        self.leave_page()
        self._subscribe(documents.TABLE_UPDATES, id=game_id, code=None)
        terms = await posted(self.http, self.token, documents.READ_TERMS, id=game_id)
        after = max(0, terms["version"] - documents.RECENT_EVENTS)
        self._subscribe(documents.game_updates(game), id=game_id, code=None, after=after)

    async def read_board(self, game: str, game_id: str) -> Json:
        """A game's page asks for this once the game has started."""
        found = await posted(self.http, self.token, documents.read_board(game), id=game_id)
        board: Json = found["state"]
        return board

    def leave_page(self) -> None:
        while self._subscriptions:
            self.client.stop(self._subscriptions.pop())

    def _subscribe(self, document: str, **variables: object) -> None:
        self._subscriptions.append(self.client.start(document, **variables))


@asynccontextmanager
async def browser_at(url: str, *, as_guest: bool = False) -> AsyncIterator[Browser]:
    """At an address of its own. A visitor has no token until they play."""
    source = new_address()
    async with http_to(urlsplit(url).netloc, source) as http:
        token = (await posted(http, None, documents.SIGN_IN))["token"] if as_guest else None
        async with connected(url, token, source) as client:
            await http.fetch("/static/release")
            await posted(http, token, documents.CHECK_SESSION)
            yield Browser(client, http, token)
