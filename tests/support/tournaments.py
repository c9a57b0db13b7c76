"""Hosts and plays tournaments through the API."""

import asyncio

from api.schema import schema
from tests.support.accounts import holder_of, register
from tests.support.clients import Client, eventually
from tests.support.documents import BRIEF_UPDATE
from tests.support.labyrinth_match import Match

ENTRANT = "{ rank points played byes tieBreak state missedTurns nickname player { id } }"
TOURNAMENT = f"""{{
    id version status round name inviteCode isHost entrantCount activeCount tablesPlaying
    startsAt nextRoundAt waitsUntil repeat nextId me {ENTRANT} myGame {{ id }}
    standings {{ edges {{ node {ENTRANT} }} }}
}}"""
SEATING = "{ tables { edges { node { gameId seats { color entrant { player { id } } } } } } }"


async def send(client, name, /, **arguments):
    """A tournament or a refusal."""
    field = schema.mutation_type.fields[name]
    declared = ", ".join(f"${key}: {field.args[key].type}" for key in arguments)
    passed = ", ".join(f"{key}: ${key}" for key in arguments)
    select = f"... on Tournament {TOURNAMENT} ... on Refusal {{ code reason }}"
    document = f"mutation ({declared}) {{ result: {name}({passed}) {{ {select} }} }}"
    return (await client.data(document, **arguments))["result"]


async def create(host, **options):
    length = {"minutes": 5} if options.get("format") == "ARENA" else {"rounds": 1}
    defaults = {"rules": {"labyrinth": {}}, "format": "ROUNDS", "breakSeconds": 0} | length
    return await send(host, "createTournament", input=defaults | options)


async def guests(http, server, count):
    return [await Client(http, server).sign_in() for _ in range(count)]


async def with_login(http, server):
    player = await Client(http, server).sign_in()
    await register(player)
    return player


async def bot_of(owner):
    select = "... on BotCreated { token bot { player { id } } }"
    made = (await owner.data(f'mutation {{ createBot(name: "Mine") {{ {select} }} }}'))["createBot"]
    return holder_of(made | made["bot"], owner)


def places(tournament):
    return {edge["node"]["player"]["id"]: edge["node"] for edge in tournament["standings"]["edges"]}


class Hosted:
    """One tournament, its host and its entrants."""

    def __init__(self, host, created):
        assert "id" in created, created
        self.host, self.id, self.code = host, created["id"], created["inviteCode"]
        self.entrants = {}

    @classmethod
    async def open(cls, host, *entrants, **options):
        hosted = cls(host, await create(host, **options))
        for entrant in entrants:
            assert "id" in await hosted.join(entrant)
        return hosted

    @classmethod
    async def started(cls, host, *entrants, **options):
        hosted = await cls.open(host, *entrants, **options)
        assert (await hosted.send("startTournament"))["status"] == "RUNNING"
        return hosted

    async def send(self, name, by=None, **arguments):
        return await send(by or self.host, name, tournamentId=self.id, **arguments)

    async def join(self, player, **arguments):
        self.entrants[player.id] = player
        return await self.send("joinTournament", player, inviteCode=self.code, **arguments)

    async def read(self, by=None, select=TOURNAMENT, code=None):
        query = (
            f"query ($id: ID!, $code: String) {{ tournament(id: $id, inviteCode: $code) {select} }}"
        )
        return (await (by or self.host).data(query, id=self.id, code=code))["tournament"]

    async def until(self, **expected):
        async def reached():
            tournament = await self.read()
            return expected.items() <= tournament.items() and tournament

        return await eventually(reached)

    async def game_of(self, player):
        async def seated():
            return (await self.read(player, "{ myGame { id } }"))["myGame"]

        return (await eventually(seated))["id"]

    async def matches(self):
        """The tables of the round, once they are open."""
        matches = []
        for edge in (await self.read(select=SEATING))["tables"]["edges"]:
            seats = edge["node"]["seats"]
            players = {it["color"]: self.entrants[it["entrant"]["player"]["id"]] for it in seats}
            await self.game_of(players["RED"])
            matches.append(Match(edge["node"]["gameId"], players, None))
        return matches

    async def play_round(self):
        """Each seat plays a turn. They then resign from the last seat up, so that RED wins."""
        matches = await self.matches()
        await asyncio.gather(*map(won_by_red, matches))
        return matches


async def won_by_red(match):
    await match.play(2 * len(match.players), to_win=False)
    for loser in reversed(list(match.players.values())[1:]):
        await loser.do("leaveGame", BRIEF_UPDATE, gameId=match.id)
