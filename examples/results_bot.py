"""Writes a line for each game that ends, exactly once, however often it or the server is stopped.

Usage: python results_bot.py results.jsonl
Needs `pip install "gql[websockets]"`. Reads TABLEE_URL, and TABLEE_TOKEN to see private games too.
"""

import asyncio
import json
import os
import random
import sys
from pathlib import Path
from typing import Any

from gql import Client, GraphQLRequest
from gql.transport.exceptions import TransportError, TransportQueryError
from gql.transport.websockets import WebsocketsTransport

Json = dict[str, Any]

URL = os.environ.get("TABLEE_URL", "http://127.0.0.1:8000/graphql").replace("http", "ws", 1)
TOKEN = os.environ.get("TABLEE_TOKEN")
PASSING = {"UNAVAILABLE", "RATE_LIMITED"}
FIRST_PAUSE, LONGEST_PAUSE = 0.1, 5
BEGINNING = ""  # as a cursor
TOKEN_REFUSED = 4403  # a close code

ENTRY = "{ cursor kind at game { id kind status seats { rank player { id name } } } }"
UPDATES = f"subscription ($after: String) {{ gameFeedUpdates(after: $after) {ENTRY} }}"


class ResultsBot:
    """A line holds its result and its cursor, so a crash cannot save one without the other."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.pause = FIRST_PAUSE
        written = path.read_bytes() if path.exists() else b""
        whole = written[: written.rfind(b"\n") + 1]  # a crash may have cut the last line
        if whole != written:
            os.truncate(path, len(whole))
        results = [json.loads(line) for line in whole.splitlines()]
        self.known = {result["game"]["id"] for result in results}
        self.cursor: str = results[-1]["cursor"] if results else BEGINNING

    async def run(self) -> None:
        while True:
            try:
                await self.follow()
            except TransportQueryError as error:
                code = (error.errors or [{}])[0].get("extensions", {}).get("code")
                if code == "VERSION_CONFLICT":  # the server has lost entries: read it all again
                    self.cursor = BEGINNING
                elif code not in PASSING:
                    raise
            except (TransportError, OSError) as error:
                closing = getattr(error.__cause__, "rcvd", None)
                if closing and closing.code == TOKEN_REFUSED:
                    sys.exit(f"{URL} refuses the token: {closing.reason}")
                print(f"Lost the connection to {URL}: {error}", file=sys.stderr)
            self.pause = min(2 * self.pause, LONGEST_PAUSE)
            await asyncio.sleep(self.pause * random.uniform(0.5, 1))

    async def follow(self) -> None:
        init = {"authorization": f"Bearer {TOKEN}"} if TOKEN else {}
        async with Client(transport=WebsocketsTransport(URL, init_payload=init)) as session:
            request = GraphQLRequest(UPDATES, variable_values={"after": self.cursor})
            async for answer in session.subscribe(request):
                self.take(answer["gameFeedUpdates"])

    def take(self, entry: Json) -> None:
        if entry["kind"] == "ENDED" and entry["game"]["id"] not in self.known:
            with self.path.open("a", encoding="utf-8") as file:
                print(json.dumps(entry), file=file)
            self.known.add(entry["game"]["id"])
        self.cursor, self.pause = entry["cursor"], FIRST_PAUSE


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    asyncio.run(ResultsBot(Path(sys.argv[1])).run())
