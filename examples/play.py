"""Two guests play a whole game through the public API, and a spectator draws it.

Start `scripts/serve`, then run `.venv/bin/python examples/play.py`.
"""

import asyncio
import random
import sys
from collections.abc import AsyncIterator, Awaitable, Callable
from functools import partial
from typing import Any, Protocol, TypeVar
from uuid import uuid4

import click
from gql import Client, GraphQLRequest
from gql.client import AsyncClientSession as Session
from gql.transport.exceptions import TransportError, TransportQueryError
from gql.transport.websockets import WebsocketsTransport
from labyrinth import Labyrinth
from mayage import Mayage

Json = dict[str, Any]
T = TypeVar("T")

PASSING = {"UNAVAILABLE", "RATE_LIMITED"}
TOKEN_REFUSED = 4403  # a close code


class Game(Protocol):
    """All that differs from one game to another."""

    rules: Json  # a RulesInput
    fragments: str  # `Board` on Game and `Happening` on GameEvent

    def notice(self, update: Json) -> None:
        """Lets the players learn from what has happened."""

    def choose(self, game: Json, color: str) -> tuple[str, Json]:
        """The mutation that this seat sends next, and its input."""

    def draw(self, update: Json) -> list[str]:
        """The lines of one frame."""


GAMES: dict[str, Game] = {
    "labyrinth": Labyrinth(expert=False),
    "labyrinth-expert": Labyrinth(expert=True),
    "mayage": Mayage(),
}

SIGN_IN = """mutation {
  result: signInAsGuest {
    ... on SignedIn { token }
    ... on Refusal { code message retryAfterSeconds }
  }
}"""

COMMAND = """mutation ($input: %sInput!) {
  result: %s(input: $input) {
    ... on GameUpdate { game { id myColors } }
    ... on Refusal { code message retryAfterSeconds }
  }
}"""

UPDATES = """subscription ($gameId: ID!) {
  gameUpdates(gameId: $gameId) {
    version
    events { __typename ...Happening }
    game { status waitingFor seats { color rank player { name } } ...Board }
  }
}"""


def connect(url: str, token: str | None = None) -> Client:
    """One WebSocket carries queries, mutations and subscriptions. A spectator needs no token."""
    init = {"authorization": f"Bearer {token}"} if token else {}
    return Client(transport=WebsocketsTransport(url.replace("http", "ws", 1), init_payload=init))


async def persist(url: str, token: str | None, work: Callable[[Session], Awaitable[T]]) -> T:
    """Connects and does the work. After a drop it starts again, however long the outage lasts."""
    pause = 0.1
    while True:
        try:
            async with connect(url, token) as session:
                return await work(session)
        except TransportQueryError as error:
            code = (error.errors or [{}])[0].get("extensions", {}).get("code")
            if code not in (*PASSING, "VERSION_CONFLICT"):  # the server has lost some moves
                raise
        except (TransportError, OSError) as error:
            closing = getattr(error.__cause__, "rcvd", None)
            if closing and closing.code == TOKEN_REFUSED:
                raise click.ClickException(f"{url} refuses the token: {closing.reason}") from None
            click.echo(f"Lost the connection to {url}. Trying again.", err=True)
        pause = min(2 * pause, 5)
        await asyncio.sleep(pause * random.uniform(0.5, 1))


async def mutate(document: str, variables: Json, session: Session) -> Json:
    """A refusal is an answer like any other, not a GraphQL error."""
    while True:
        answer = await session.execute(GraphQLRequest(document, variable_values=variables))
        result: Json = answer["result"]
        if result.get("code") in (None, "VERSION_CONFLICT"):  # a newer update is on its way
            return result
        if result["code"] not in PASSING:
            raise click.ClickException(f"Refused with {result['code']}: {result['message']}")
        await asyncio.sleep(result["retryAfterSeconds"] or 1)


def command(name: str, **fields: Any) -> Callable[[Session], Awaitable[Json]]:
    """It has one `commandId`, so it is applied once, however often it is sent."""
    document = COMMAND % (name[0].upper() + name[1:], name)
    return partial(mutate, document, {"input": {"commandId": str(uuid4()), **fields}})


async def updates(session: Session, game: Game, game_id: str) -> AsyncIterator[Json]:
    """The game as it stands, then each change. The server ends the stream when the game ends."""
    request = GraphQLRequest(UPDATES + game.fragments, variable_values={"gameId": game_id})
    async for answer in session.subscribe(request):
        yield answer["gameUpdates"]


async def take_turns(game: Game, seated: Json, pace: float, session: Session) -> None:
    """A player has a subscription of their own, as only that one holds their secrets."""
    game_id, (color,) = seated["game"]["id"], seated["game"]["myColors"]
    async for update in updates(session, game, game_id):
        game.notice(update)
        # When several seats are awaited, they go one at a time, so that each sees the last's move.
        if update["game"]["waitingFor"][:1] == [color]:
            await asyncio.sleep(pace)
            name, move = game.choose(update["game"], color)
            await command(name, gameId=game_id, expectedVersion=update["version"], **move)(session)


async def watch(game: Game, game_id: str, session: Session) -> None:
    """Click drops the colours, and `clear` does nothing, when the output is no terminal."""
    click.clear()
    home, erase = ("\x1b[H", "\x1b[K") if sys.stdout.isatty() else ("", "")
    async for update in updates(session, game, game_id):
        click.echo(home + "\n".join(line.rstrip() + erase for line in ["", *game.draw(update)]))


async def play(url: str, game: Game, pace: float) -> None:
    async with connect(url):
        pass  # a wrong address is no outage, and is reported at once
    host, guest = [
        (await persist(url, None, partial(mutate, SIGN_IN, {})))["token"] for _ in range(2)
    ]
    created = await persist(url, host, command("createGame", rules=game.rules, maxPlayers=2))
    game_id = created["game"]["id"]
    joined = await persist(url, guest, command("joinGame", gameId=game_id))
    await persist(url, host, command("startGame", gameId=game_id))
    await asyncio.gather(
        persist(url, None, partial(watch, game, game_id)),
        persist(url, host, partial(take_turns, game, created, pace)),
        persist(url, guest, partial(take_turns, game, joined, pace)),
    )


@click.command(help=__doc__, context_settings={"show_default": True})
@click.option("--url", default="http://127.0.0.1:8000/graphql", help="The server's API.")
@click.option("--game", type=click.Choice(list(GAMES)), default="labyrinth", help="What to play.")
@click.option(
    "--pace",
    type=click.FloatRange(0, 30),
    default=0.5,
    metavar="SECONDS",
    help="The pause before each move.",
)
def main(url: str, game: str, pace: float) -> None:
    try:
        asyncio.run(play(url, GAMES[game], pace))
    except TransportError as error:
        cause = error.__cause__ or error
        raise click.ClickException(
            f"Cannot play at {url}. Is scripts/serve running there? ({cause})"
        ) from None


if __name__ == "__main__":
    main()
