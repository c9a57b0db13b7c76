"""Lists the bot of bot.py as online, and plays whoever challenges it to Labyrinth, one at a time.

Usage: TABLEE_TOKEN=... python challenges.py, with a bot account's token.
"""

import asyncio
import os
import sys
from contextlib import aclosing

from bot import Bot
from gql import GraphQLRequest
from gql.client import AsyncClientSession as Session

IN_PLAY = """query ($me: ID!) {
  games(filter: { playerId: $me, kind: LABYRINTH, status: PLAYING }) { edges { node { id } } }
}"""
CHALLENGES = "subscription { challengeUpdates(kinds: [LABYRINTH]) { id status kind rival { id } } }"
ACCEPT = "mutation ($id: ID!) { acceptChallenge(id: $id) { ... on Refusal { message } } }"


class ChallengeBot(Bot):
    async def connect_and_play(self) -> None:
        """The server says which games are in play, so nothing else is needed to resume."""
        async with self.connection() as session:
            me = (await session.execute(GraphQLRequest("{ me { id } }")))["me"]["id"]
            while True:
                found = await session.execute(GraphQLRequest(IN_PLAY, variable_values={"me": me}))
                for edge in found["games"]["edges"]:
                    self.game_id = edge["node"]["id"]
                    await self.play(session)
                offer = {"id": await next_challenge(session, me)}
                answer = await session.execute(GraphQLRequest(ACCEPT, variable_values=offer))
                if refusal := answer["acceptChallenge"]:  # it may have lapsed meanwhile
                    print(refusal["message"], flush=True)
                    await asyncio.sleep(1)


async def next_challenge(session: Session, me: str) -> str:
    """The bot is listed only while it waits here."""
    async with aclosing(session.subscribe(GraphQLRequest(CHALLENGES))) as updates:
        async for answer in updates:
            for each in reversed(answer["challengeUpdates"]):
                is_for_me = each["rival"]["id"] == me and each["kind"] == "LABYRINTH"
                if is_for_me and each["status"] == "PENDING":
                    return str(each["id"])
    raise ConnectionError("the stream of challenges ended")


if __name__ == "__main__":
    if not os.environ.get("TABLEE_TOKEN"):
        sys.exit(__doc__)
    asyncio.run(ChallengeBot().run())
