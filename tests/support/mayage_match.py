"""Plays Mayage through the API."""

import base64

from domain.mayage.pack import Card
from services.packs.shipped import shipped_pack
from tests.domain.mayage.trips import distances_from
from tests.support.documents import BRIEF_UPDATE, everything

_TO_DECIDE = """{ waitingFor rules { ... on MayageRules { language } } state { ... on MayageState {
    phase turn walks { destination useUmbrella } explorers { color suitcase { key } }
    card { draw deck key prompt answerKind choices solution }
} } }"""
_WORLDS = [world.key for world in shipped_pack("en").worlds]
UPLOAD = f"""mutation ($input: PackInput!) {{
    result: uploadPack(input: $input) {everything("PackResult")}
}}"""


def pack_input(sheet, **fields):
    data = sheet.encode() if isinstance(sheet, str) else sheet
    return {"file": base64.b64encode(data).decode(), **fields}


async def upload(owner, sheet, **fields):
    return (await owner.data(UPLOAD, input=pack_input(sheet, **fields)))["result"]


def shipped_solution(language, card):
    """Looked up in the pack's source, as the API does not tell."""
    written = next(c for c in shipped_pack(language).deck(card["deck"]) if c.key == card["key"])
    if isinstance(written, Card):
        return written.answers[0]
    fillings = (
        written.filled(a, b)
        for a in range(written.a[0], written.a[1] + 1)
        for b in range(written.b[0], written.b[1] + 1)
    )
    return next(filled.answers[0] for filled in fillings if filled.prompt == card["prompt"])


class Match:
    """A game and its players, by colour."""

    def __init__(self, game, host, players):
        self.id = game["id"]
        self.invite_code = game["inviteCode"]
        self.host = host
        self.players = players

    @classmethod
    async def started(cls, host, *guests, visibility="PRIVATE", **rules):
        """Seats go clockwise from RED, which is the host's unless they are the game master."""
        select = "{ __typename game { id inviteCode myColors } }"
        created = await host.do(
            "createGame", select, rules={"mayage": rules}, visibility=visibility
        )
        match = cls(created["game"], host, dict.fromkeys(created["game"]["myColors"], host))
        for guest in guests:
            joined = await guest.do(
                "joinGame", select, gameId=match.id, inviteCode=match.invite_code
            )
            match.players |= dict.fromkeys(joined["game"]["myColors"], guest)
        await host.do("startGame", BRIEF_UPDATE, gameId=match.id)
        return match

    async def answer(self, color, card, text, select=BRIEF_UPDATE, **fields):
        return await self.players[color].send(
            "answerCard", select, gameId=self.id, draw=card["draw"], answer=text, **fields
        )

    async def next_card(self):
        """Heads for red spaces, and stops on a world only if it must, until a card is in play."""
        while not (state := (await self._game())["state"])["card"]:
            await self._move(state, _distance_to_red)
        return state["card"]

    async def umbrella_card(self):
        """The game's first card. A later one may be a challenge: a 2 leads from red to a world."""
        card = await self.next_card()
        assert card["draw"] == 1, "Only the first card is sure to be an umbrella card."
        assert card["deck"] not in _WORLDS
        return card

    async def last_challenge(self, solution):
        """Plays a pack that has one solution, until a card would win a seventh object."""
        while True:
            game = await self._game()
            state, card = game["state"], game["state"]["card"]
            if card is None:
                await self._move(state, _distance_to_missing_world)
                continue
            explorer = next(each for each in state["explorers"] if each["color"] == state["turn"])
            if state["phase"] == "CHALLENGE" and len(explorer["suitcase"]) == len(_WORLDS) - 1:
                return state["turn"], card
            await self.answer(game["waitingFor"][0], card, solution)

    async def play_to_the_end(self):
        """Everybody is always right, and a game master agrees with the player in turn."""
        while (game := await self._game())["state"]["turn"]:
            state, card = game["state"], game["state"]["card"]
            if card is None:
                await self._move(state, _distance_to_missing_world)
            elif self.host not in self.players.values():
                verdict = {"draw": card["draw"], "winners": [state["turn"]]}
                await self.host.do("judge", BRIEF_UPDATE, gameId=self.id, **verdict)
            else:
                text = shipped_solution(game["rules"]["language"], card)
                answered = await self.answer(game["waitingFor"][0], card, text)
                assert answered["__typename"] == "GameUpdate", answered

    async def _game(self):
        return await self.host.game(self.id, _TO_DECIDE)

    async def _move(self, state, cost):
        player = self.players[state["turn"]]
        if state["phase"] == "ROLL":
            await player.do("rollDie", BRIEF_UPDATE, gameId=self.id)
        else:
            walk = min(state["walks"], key=lambda walk: cost(state, walk["destination"]))
            await player.do("walk", BRIEF_UPDATE, gameId=self.id, **walk)


def _distance_to_red(_, space):
    reds = (steps for key, steps in distances_from(space).items() if key.endswith("rim-b"))
    return (space in _WORLDS, min(reds))


def _distance_to_missing_world(state, space):
    explorer = next(each for each in state["explorers"] if each["color"] == state["turn"])
    missing = (key for key in _WORLDS if {"key": key} not in explorer["suitcase"])
    return min(distances_from(space)[key] for key in missing)
