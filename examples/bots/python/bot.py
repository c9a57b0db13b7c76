"""A bot that quick-matches, plays one game of Labyrinth, and outlives a restart of the server.

Needs `pip install "gql[websockets]"`. Reads TABLEE_URL, and TABLEE_TOKEN if it has an account.
"""

import asyncio
import os
import random
import sys
from typing import Any
from uuid import uuid4

from gql import Client, GraphQLRequest
from gql.client import AsyncClientSession as Session
from gql.transport.exceptions import TransportError, TransportQueryError
from gql.transport.websockets import WebsocketsTransport

Json = dict[str, Any]

URL = os.environ.get("TABLEE_URL", "http://127.0.0.1:8000/graphql").replace("http", "ws", 1)
PASSING = {"UNAVAILABLE", "RATE_LIMITED"}
FIRST_PAUSE = 0.1
TOKEN_REFUSED = 4403  # a close code

REFUSAL = "... on Refusal { code message retryAfterSeconds }"
SIGN_IN = f"mutation {{ result: signInAsGuest {{ ... on SignedIn {{ token }} {REFUSAL} }} }}"
QUICK_MATCH = f"""mutation {{
  result: quickMatch(input: {{ rules: {{ labyrinth: {{}} }} }}) {{ __typename {REFUSAL} }}
}}"""
INSERT = f"""mutation ($input: InsertTileInput!) {{
  result: insertTile(input: $input) {{ __typename {REFUSAL} }}
}}"""
MOVE = f"""mutation ($input: MovePawnInput!) {{
  result: movePawn(input: $input) {{ __typename {REFUSAL} }}
}}"""
TICKET = "subscription { ticketUpdates { game { id } } }"
UPDATES = """subscription ($gameId: ID!) { gameUpdates(gameId: $gameId) { game {
  version status myColors waitingFor seats { color rank }
  state { ... on LabyrinthState {
    phase target { number } tiles { token { number } } reachable { row column }
    insertions { arrow quarterTurns reachable { row column } }
  } }
} } }"""


def choose(board: Json) -> tuple[str, Json]:
    """Takes the target if it can. It overlooks that an insertion may shift it: do better!"""

    def has_target(cell: Json) -> bool:
        return bool(board["tiles"][cell["row"]][cell["column"]]["token"] == board["target"])

    if board["phase"] == "MOVE":
        cells = board["reachable"]
        return MOVE, {"to": random.choice(list(filter(has_target, cells)) or cells)}
    promising = [way for way in board["insertions"] if any(map(has_target, way["reachable"]))]
    way = random.choice(promising or board["insertions"])
    return INSERT, {"arrow": way["arrow"], "quarterTurns": way["quarterTurns"]}


async def mutate(session: Session, document: str, **variables: Any) -> Json:
    """Sends the very same request again for as long as the refusal is a passing one."""
    while True:
        request = GraphQLRequest(document, variable_values=variables)
        result: Json = (await session.execute(request))["result"]
        if result.get("code") in (None, "VERSION_CONFLICT"):  # a newer update is on its way
            return result
        if result["code"] not in PASSING:
            sys.exit(f"Refused with {result['code']}: {result['message']}")
        await asyncio.sleep(result["retryAfterSeconds"] or 1)


class Bot:
    """Holds what must outlast a connection."""

    def __init__(self) -> None:
        self.token = os.environ.get("TABLEE_TOKEN")
        self.game_id: str | None = None
        self.pause = FIRST_PAUSE

    async def run(self) -> None:
        while True:
            try:
                return await self.connect_and_play()
            except TransportQueryError as error:
                code = (error.errors or [{}])[0].get("extensions", {}).get("code")
                if code not in (*PASSING, "VERSION_CONFLICT"):  # the server has lost some moves
                    raise
            except (TransportError, OSError) as error:
                closing = getattr(error.__cause__, "rcvd", None)
                if closing and closing.code == TOKEN_REFUSED:
                    sys.exit(f"{URL} refuses the token: {closing.reason}")
                print(f"Lost the connection to {URL}: {error}", flush=True)
            self.pause = min(2 * self.pause, 5)
            await asyncio.sleep(self.pause * random.uniform(0.5, 1))

    def connection(self) -> Client:
        init = {"authorization": f"Bearer {self.token}"} if self.token else {}
        return Client(transport=WebsocketsTransport(URL, init_payload=init))

    async def connect_and_play(self) -> None:
        if not self.token:
            async with self.connection() as anonymous:
                self.token = (await mutate(anonymous, SIGN_IN))["token"]
        async with self.connection() as session:
            while not self.game_id:
                await mutate(session, QUICK_MATCH)
                async for answer in session.subscribe(GraphQLRequest(TICKET)):
                    self.game_id = (answer["ticketUpdates"]["game"] or {}).get("id")
            await self.play(session)

    async def play(self, session: Session) -> None:
        """The first update is the game as it stands, so nothing else is needed to resume."""
        request = GraphQLRequest(UPDATES, variable_values={"gameId": self.game_id})
        async for answer in session.subscribe(request):
            self.pause = FIRST_PAUSE
            game = answer["gameUpdates"]["game"]
            (color,) = game["myColors"]
            if game["status"] in ("FINISHED", "ABORTED"):
                rank = next(seat["rank"] for seat in game["seats"] if seat["color"] == color)
                print(f"Game {self.game_id} is {game['status']}. {color} has rank {rank}.")
                return
            if color in game["waitingFor"]:
                document, move = choose(game["state"])
                print(f"{color} plays {move}", flush=True)
                move |= {"gameId": self.game_id, "expectedVersion": game["version"]}
                await mutate(session, document, input=move | {"commandId": str(uuid4())})
        raise ConnectionError("the stream ended before the game did")


if __name__ == "__main__":
    asyncio.run(Bot().run())
