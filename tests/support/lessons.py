"""A class and its lesson, through the API."""

import asyncpg

from api.schema import schema
from tests.support import labyrinth_match, mayage_match
from tests.support.accounts import register
from tests.support.clients import Client, eventually
from tests.support.documents import BRIEF_UPDATE

NAMES = (  # noqa: SIM905
    "Anouk Basile Cléo Driss Elsa Farid Gaëlle Hugo Inès Jules Kenza Liam"
    " Maëlys Noam Océane Paco Quitterie Rayan Salomé Timéo Ulysse Violette Wassim Yaëlle"
).split()
LABYRINTH, MAYAGE = {"labyrinth": {}}, {"mayage": {"pack": "en"}}

SEATS = "seats { color isBot awaited online pupil { id name level } }"
LESSON = f"""{{
    id number status inviteCode locked viewerTeaches className myPupils {{ name }}
    pupils {{ id name level }}
    attendance {{ pupil {{ name }} status device table online }}
    devices {{ number online pupils {{ name }} }}
    groups {{ devices withBot pupils {{ name }} }}
    tables {{ number gameId waitingSince game {{ status paused version }} {SEATS} }}
}}"""


def _field(root, name, arguments):
    """The operation's variables, and the field that takes them."""
    declared = ", ".join(f"${key}: {root.fields[name].args[key].type}" for key in arguments)
    passed = ", ".join(f"{key}: ${key}" for key in arguments)
    return (f"({declared})", f"result: {name}({passed})") if arguments else ("", f"result: {name}")


async def ask(client, name, select=LESSON, /, **arguments):
    variables, field = _field(schema.query_type, name, arguments)
    return (await client.data(f"query {variables} {{ {field} {select} }}", **arguments))["result"]


async def send(client, name, select=LESSON, /, **arguments):
    """The lesson, or the reason of the refusal."""
    variables, field = _field(schema.mutation_type, name, arguments)
    selection = f"{{ ... on Lesson {select} ... on Refusal {{ reason }} }}"
    answer = await client.data(f"mutation {variables} {{ {field} {selection} }}", **arguments)
    return answer["result"].get("reason") or answer["result"]


async def change_class(client, name, /, **arguments):
    variables, field = _field(schema.mutation_type, name, arguments)
    selection = "{ __typename ... on Refusal { reason } }"
    answer = await client.data(f"mutation {variables} {{ {field} {selection} }}", **arguments)
    assert answer["result"]["__typename"] != "Refusal", answer


def names(pupils):
    return [pupil and pupil["name"] for pupil in pupils]


def seating(lesson):
    """The names at each table. A bot is None."""
    return [names(seat["pupil"] for seat in table["seats"]) for table in lesson["tables"]]


def statuses(lesson):
    return {each["pupil"]["name"]: each["status"] for each in lesson["attendance"]}


class Classroom:
    """A teacher, their class, and its latest lesson. Pupils go by their names."""

    def __init__(self, http, teacher, created):
        self._http = http
        self.teacher = teacher
        self.class_id = created["id"]
        self.pupils = {pupil["name"]: pupil["id"] for pupil in created["pupils"]}
        self.id = self.code = None

    @classmethod
    async def created(cls, http, server, size=8):
        teacher = await Client(http, server).sign_in()
        await register(teacher)
        created = await teacher.data(
            """mutation ($pupils: [String!]!) { createClass(input: {name: "CE1", pupils: $pupils}) {
                ... on Class { id pupils { id name } }
            } }""",
            pupils=NAMES[:size],
        )
        return cls(http, teacher, created["createClass"])

    async def open(self, rules=LABYRINTH, **choices):
        fields = {"classId": self.class_id, "rules": rules, **choices}
        lesson = await send(self.teacher, "openLesson", input=fields)
        assert isinstance(lesson, dict), lesson
        self.id, self.code = lesson["id"], lesson["inviteCode"]
        return lesson

    async def start(self, *devices, rules=LABYRINTH, **choices):
        """Each device is given as its pupils' names. Returns the devices."""
        await self.open(rules, **choices)
        joined = [await self.device(*pupils.split()) for pupils in devices]
        await self.do("startLesson")
        return joined

    async def guest(self, server=None):
        return await Client(self._http, server or self.teacher.server).sign_in()

    async def colleague(self):
        colleague = await self.guest()
        login, _ = await register(colleague)
        await change_class(self.teacher, "addColleague", classId=self.class_id, login=login)
        return colleague

    async def join(self, device, *pupils):
        ids = [self.pupils.get(name, name) for name in pupils]
        return await send(device, "joinLesson", inviteCode=self.code, pupilIds=ids)

    async def device(self, *pupils, server=None):
        device = await self.guest(server)
        joined = await self.join(device, *pupils)
        assert isinstance(joined, dict), joined
        return device

    async def send(self, name, pupil=None, *, by=None, **arguments):
        if pupil:
            arguments["pupilId"] = self.pupils.get(pupil, pupil)
        return await send(by or self.teacher, name, lessonId=self.id, **arguments)

    async def do(self, name, pupil=None, **arguments):
        lesson = await self.send(name, pupil, **arguments)
        assert isinstance(lesson, dict), lesson
        return lesson

    async def lesson(self, viewer=None, select=LESSON):
        return await ask(viewer or self.teacher, "lesson", select, id=self.id)

    async def until(self, check, viewer=None, select=LESSON):
        async def holds():
            lesson = await self.lesson(viewer, select)
            return check(lesson) and lesson

        return await eventually(holds)

    async def game_of(self, device):
        """The id of its newest game."""
        return (await self.lesson(device, "{ games { id } }"))["games"][0]["id"]

    async def follow(self, socket, select=LESSON):
        document = f"subscription ($id: ID!) {{ lessonUpdates(lessonId: $id) {select} }}"
        return await socket.start(document, id=self.id)

    async def labyrinth(self, *devices):
        """The game that those devices share."""
        game_id = await self.game_of(devices[0])
        return labyrinth_match.Match(game_id, await _by_color(game_id, devices), None)

    async def mayage(self, *devices):
        game_id = await self.game_of(devices[0])
        game = {"id": game_id, "inviteCode": None}
        return mayage_match.Match(game, devices[0], await _by_color(game_id, devices))

    async def end_game(self, device):
        await self.teacher.do("endGame", BRIEF_UPDATE, gameId=await self.game_of(device))


async def _by_color(game_id, devices):
    return {
        color: device
        for device in devices
        for color in (await device.game(game_id, "{ myColors }"))["myColors"]
    }


async def error_reason(operation):
    """Of the error that ends a subscription, after any updates."""
    while (message := await operation.message())["type"] == "next":
        pass
    assert message["type"] == "error", message
    return message["payload"][0]["extensions"]["reason"]


async def move_refusal(device, game_id):
    """The reason why it may not roll the die."""
    document = """mutation ($id: ID!) {
        rollDie(input: {gameId: $id}) { ... on Refusal { reason } }
    }"""
    return (await device.data(document, id=game_id))["rollDie"].get("reason")


async def until_checked(environment, lesson_id):
    """Until the timer has found its tables as they should be."""
    last = """SELECT events -> 0 ->> 'type' = 'TablesChecked' FROM stream_commands
        WHERE stream_id = $1 ORDER BY version DESC LIMIT 1"""
    connection = await asyncpg.connect(environment["DATABASE_URL"])
    try:
        await eventually(lambda: connection.fetchval(last, lesson_id))
    finally:
        await connection.close()
