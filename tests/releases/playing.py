"""Plays either game through the API, with nothing that release 1 did not offer."""

import asyncio
from collections import deque
from dataclasses import dataclass, field, replace
from uuid import uuid4

from tests.support.clients import PATIENCE, Client
from tests.support.labyrinth_match import Match

LABYRINTH, MAYAGE = {"labyrinth": {}}, {"mayage": {}}
# The answer to each card is its last word, which is what a player types.
SHEET = "question,answer\n" + "".join(
    f"Écris le mot {word},{word}\n" for word in ("chat", "école", "œuf", "Noël", "vélo")
)
RECEIPT = "{ __typename version events { __typename version at } }"

_SEATED = "{ __typename game { id inviteCode myColors } }"
_TO_DECIDE = """{ kind status waitingFor rules { ... on MayageRules { gameMaster } }
  state { ... on MayageState {
    phase turn card { draw prompt choices } walks { destination useUmbrella }
    explorers { color suitcase { key } } spaces { key neighbors world { key } }
} } }"""


@dataclass
class Table:
    id: str
    invite_code: str | None
    host: Client
    players: dict[str, Client]  # by colour, without the server's bots
    sent: list = field(default_factory=list)  # who, the command, its input and its answer

    @classmethod
    async def opened(cls, host, *guests, rules, bots=(), **options):
        game = (await host.do("createGame", _SEATED, rules=rules, **options))["game"]
        table = cls(game["id"], game["inviteCode"], host, dict.fromkeys(game["myColors"], host))
        for guest in guests:
            await table.seat(guest)
        for level in bots:
            await table.do(host, "addBot", level=level)
        return table

    @classmethod
    async def started(cls, host, *guests, **options):
        table = await cls.opened(host, *guests, **options)
        await table.do(host, "startGame")
        return table

    def through(self, reach):
        """The same table, with `reach(player)` in the place of each player."""
        players = {color: reach(player) for color, player in self.players.items()}
        return replace(self, host=reach(self.host), players=players, sent=[])

    async def seat(self, guest, **fields):
        joined = await guest.do(
            "joinGame", _SEATED, gameId=self.id, inviteCode=self.invite_code, **fields
        )
        self.players |= dict.fromkeys(joined["game"]["myColors"], guest)

    async def do(self, player, name, **fields):
        fields = {"gameId": self.id, "commandId": str(uuid4()), **fields}
        answer = await player.do(name, RECEIPT, **fields)
        self.sent.append((player, name, fields, answer))

    async def read(self, selection):
        return await self.host.game(self.id, selection)

    async def play(self, moves=None):
        """That many moves of people, or to the end. It waits while a bot has the turn."""
        labyrinth = Match(self.id, self.players, self.invite_code)
        while moves != 0 and (game := await self._persons_turn()):
            if game["kind"] == "LABYRINTH":
                player, name, fields = await labyrinth.next_move()
            else:
                player, name, fields = self._mayage_move(game)
            await self.do(player, name, **fields)
            moves = moves and moves - 1

    async def _persons_turn(self):
        async with asyncio.timeout(PATIENCE):
            while (game := await self.read(_TO_DECIDE))["status"] == "PLAYING":
                if self.players.keys() >= set(game["waitingFor"]):
                    return game
                await asyncio.sleep(0.005)
        return None

    def _mayage_move(self, game):
        state = game["state"]
        if (card := state["card"]) and game["rules"]["gameMaster"] and not game["waitingFor"]:
            return self.host, "judge", {"draw": card["draw"], "winners": [state["turn"]]}
        player = self.players[game["waitingFor"][0]]
        if card:
            answer = (card["choices"] or card["prompt"].split())[-1]
            return player, "answerCard", {"draw": card["draw"], "answer": answer}
        if state["phase"] == "ROLL":
            return player, "rollDie", {}
        nearest_first = _spaces_from_missing_worlds(state)
        return (
            player,
            "walk",
            min(state["walks"], key=lambda w: nearest_first.index(w["destination"])),
        )


def _spaces_from_missing_worlds(state):
    (explorer,) = (each for each in state["explorers"] if each["color"] == state["turn"])
    spaces = {space["key"]: space for space in state["spaces"]}
    worlds = {key: space["world"] for key, space in spaces.items() if space["world"]}
    queue = deque(key for key, world in worlds.items() if world not in explorer["suitcase"])
    found = []
    while queue:
        if (key := queue.popleft()) not in found:
            found.append(key)
            queue += spaces[key]["neighbors"]
    return found
