"""Enters the bot of bot.py in a Labyrinth tournament for bots, and plays it to the end.

Usage: TABLEE_TOKEN=... python ladder.py TOURNAMENT_ID [INVITE_CODE], with a bot account's token.
"""

import asyncio
import sys

from bot import REFUSAL, Bot, mutate
from gql import GraphQLRequest

JOIN = f"""mutation ($id: ID!, $code: String) {{
  result: joinTournament(tournamentId: $id, inviteCode: $code) {{ __typename {REFUSAL} }}
}}"""
ENTRY = """subscription ($id: ID!) { myTournamentEntry(tournamentId: $id) {
  status entrant { state rank points played } game { id }
} }"""


class LadderBot(Bot):
    def __init__(self, tournament_id: str, invite_code: str | None = None) -> None:
        super().__init__()
        self.tournament_id = tournament_id
        self.invite_code = invite_code
        self.has_entered = False

    async def connect_and_play(self) -> None:
        """The first update says where the bot stands, so nothing else is needed to resume."""
        async with self.connection() as session:
            if not self.has_entered:  # entering twice would change nothing, until it has ended
                await mutate(session, JOIN, id=self.tournament_id, code=self.invite_code)
                self.has_entered = True
            request = GraphQLRequest(ENTRY, variable_values={"id": self.tournament_id})
            played = None
            async for answer in session.subscribe(request):  # it also keeps the bot in an arena
                entry = answer["myTournamentEntry"]
                status, entrant = entry["status"], entry["entrant"]
                if status in ("FINISHED", "CANCELLED") or entrant["state"] == "REMOVED":
                    print(
                        f"The tournament is {status}. Rank {entrant['rank']},"
                        f" with {entrant['points']} points from {entrant['played']} games."
                    )
                    return
                if entrant["state"] == "STEPPED_OUT":  # it has missed its turns
                    await mutate(session, JOIN, id=self.tournament_id)
                elif entry["game"] and entry["game"]["id"] != played:
                    self.game_id = played = entry["game"]["id"]
                    await self.play(session)
        raise ConnectionError("the stream ended before the tournament did")


if __name__ == "__main__":
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    asyncio.run(LadderBot(*sys.argv[1:]).run())
