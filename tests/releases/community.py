"""People who use a server in every way that leaves something stored."""

from dataclasses import dataclass, field

from tests.releases.playing import LABYRINTH, MAYAGE, SHEET, Table
from tests.support.clients import Client, eventually
from tests.support.mayage_match import pack_input

PASSWORD = "un crocodile à Noël"
A_DAY = 24 * 60 * 60  # so that no clock runs out while the tests compare

_PACK = "{ ... on Pack { key } }"


async def mutate(client, field_and_selection, **variables):
    """A mutation that must not be refused. Its only variable, if any, is a pack's `input`."""
    head = "($input: PackInput!)" if variables else ""
    answer = await client.data(f"mutation {head} {{ it: {field_and_selection} }}", **variables)
    assert answer["it"], f"Refused: {field_and_selection}"
    return answer["it"]


async def register(guest, login):
    """Returns the recovery code."""
    selection = "{ ... on SignedIn { token recoveryCode } }"
    answer = await mutate(guest, f'register(login: "{login}", password: "{PASSWORD}") {selection}')
    guest.token = answer["token"]
    return answer["recoveryCode"]


async def sign_in(anybody, login):
    """Returns the player's id."""
    return await _player_id(anybody, f'signIn(login: "{login}", password: "{PASSWORD}")')


async def recover(anybody, login, code):
    """Returns the player's id."""
    arguments = f'login: "{login}", recoveryCode: "{code}", newPassword: "{PASSWORD}"'
    return await _player_id(anybody, f"recoverAccount({arguments})")


async def _player_id(anybody, call):
    answer = await mutate(anybody, f"{call} {{ ... on SignedIn {{ player {{ id }} }} }}")
    return answer["player"]["id"]


async def upload(owner, sheet=SHEET):
    return (
        await mutate(
            owner, f"uploadPack(input: $input) {_PACK}", input=pack_input(sheet, onlyMyCards=True)
        )
    )["key"]


@dataclass
class Community:
    people: dict[str, Client]
    recovery_code: str = ""  # Eve's, who plays no game: using it ends her tokens
    pack: str = ""  # Ann's
    ended: dict[str, Table] = field(default_factory=dict)
    running: dict[str, Table] = field(default_factory=dict)
    waiting: dict[str, Table] = field(default_factory=dict)

    @classmethod
    async def founded(cls, http, server):
        names = ("ann", "bob", "cleo", "dan", "eve")
        community = cls({name: await Client(http, server).sign_in() for name in names})
        await community._make_accounts()
        await community._finish_games()
        await community._leave_games_unfinished()
        dan = community.people.pop("dan")
        await mutate(dan, "deleteMe { ... on Done { ok } }")
        return community

    @property
    def tables(self):
        return self.ended | self.running | self.waiting

    async def until_projected(self, client):
        """Waits until the lists, the ratings and the statistics have every game."""
        started = len(self.ended | self.running)
        query = """query ($id: ID) {
            games(filter: { status: OPEN, playerId: $id }) { edges { cursor } }
            standing(pool: MAYAGE) { played }
            statistics(filter: { includeBots: true }) { games { started } }
        }"""

        async def has_caught_up():
            seen = await client.data(query, id=client.id)
            counted = seen["statistics"]["games"]["started"]
            return seen["games"]["edges"] and seen["standing"] and counted == started

        await eventually(has_caught_up)

    async def _make_accounts(self):
        ann, eve = self.people["ann"], self.people["eve"]
        await register(ann, "ann")
        self.recovery_code = await register(eve, "eve")
        made = await mutate(
            ann, 'createBot(name: "Écho") { ... on BotCreated { token bot { player { id } } } }'
        )
        bot = self.people["bot"] = ann.through(ann.server)
        bot.token, bot.id = made["token"], made["bot"]["player"]["id"]
        await mutate(eve, f'blockPlayer(playerId: "{bot.id}") {{ ... on Done {{ ok }} }}')
        self.pack = await upload(ann)

    async def _finish_games(self):
        ann, bob, cleo, dan, _, bot = self.people.values()
        own_cards = {"mayage": {"pack": await upload(ann)}}
        self.ended = {
            "rated labyrinth": await Table.started(ann, bob, rules=LABYRINTH, rated=True),
            "expert with a bot account": await Table.started(
                bob, bot, rules={"labyrinth": {"expert": True}}, allowBots=True
            ),
            "mayage with a bot": await Table.started(cleo, rules=MAYAGE, bots=["HARD"]),
            "own cards": await Table.started(ann, dan, rules=own_cards, visibility="PRIVATE"),
            "game master": await Table.started(
                bob, ann, cleo, rules={"mayage": {"gameMaster": True, "pack": "en"}}
            ),
        }
        for table in self.ended.values():
            await table.play()
        await mutate(
            ann,
            f'deletePack(key: "{own_cards["mayage"]["pack"]}") {{ ... on PackDeleted {{ key }} }}',
        )

        deserted = await Table.started(cleo, rules=LABYRINTH, bots=["EASY"], visibility="PRIVATE")
        await deserted.do(cleo, "endGame")
        resigned = await Table.started(ann, dan, rules=MAYAGE, rated=True)
        while {player for player, name, *_ in resigned.sent if name == "walk"} != {ann, dan}:
            await resigned.play(1)
        await resigned.do(dan, "leaveGame")
        self.ended |= {"ended by its host": deserted, "resigned": resigned}

    async def _leave_games_unfinished(self):
        ann, bob, cleo, *_ = self.people.values()
        own_cards = {"mayage": {"pack": self.pack}}
        self.running = {
            "labyrinth": await Table.started(
                bob, cleo, rules=LABYRINTH, rated=True, turnSeconds=A_DAY
            ),
            "mayage": await Table.started(ann, bob, rules=own_cards, visibility="PRIVATE"),
            "paused": await Table.started(
                cleo, rules=LABYRINTH, bots=["MEDIUM"], visibility="PRIVATE"
            ),
        }
        for table in self.running.values():
            await table.play(15 if table.players.keys() > {"RED"} else 1)
        await self.running["paused"].do(cleo, "pauseGame")
        # The running game keeps the cards that it began with.
        await mutate(
            ann,
            f'replacePack(key: "{self.pack}", input: $input) {_PACK}',
            input=pack_input(SHEET + "Écris le mot lune,lune\n", onlyMyCards=True),
        )
        self.waiting["open"] = await Table.opened(
            ann, rules=LABYRINTH, visibility="PRIVATE", nickname="Annie"
        )
