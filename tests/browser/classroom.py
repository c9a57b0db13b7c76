"""A class in a lesson. Whoever a test does not look at acts through the API, which is quicker."""

from dataclasses import dataclass

from playwright.async_api import expect

from tests.browser.visitors import INSECURE_HOST, LOOPBACK
from tests.support import accounts, mayage_match
from tests.support.clients import Client

TABLET = {"viewport": {"width": 1024, "height": 768}, "has_touch": True}
NAMES = [
    *("Adam", "Alice", "Amir", "Chloé", "Elio", "Emma", "Gabin", "Hugo", "Inès", "Jade", "Jules"),
    *("Lina", "Louis", "Maël", "Mila", "Nina", "Noah", "Omar", "Paul", "Rose", "Sacha", "Tom"),
    *("Yanis", "Zoé"),
]
TO_PERFORM = "question,answer,type\nMime a cat.,,perform\n"

_CREATE_CLASS = """mutation ($input: CreateClassInput!) {
    createClass(input: $input) { ... on Class { id pupils { id name } } }
}"""
_OPEN_LESSON = """mutation ($input: OpenLessonInput!) {
    openLesson(input: $input) { ... on Lesson { id inviteCode } }
}"""
_JOIN = """mutation ($code: String!, $pupils: [ID!]!) {
    joinLesson(inviteCode: $code, pupilIds: $pupils) { __typename }
}"""


def over_plain_http(server):
    """As on a school's network, where the browser withholds what needs a secure context."""
    return server.address.replace(LOOPBACK, INSECURE_HOST)


@dataclass
class Classroom:
    teacher: Client
    class_id: str
    pupil_ids: dict
    lesson_id: str = ""
    code: str = ""

    @classmethod
    async def of(cls, teacher, names, name="Year 2"):
        await accounts.register(teacher)
        made = await teacher.data(_CREATE_CLASS, input={"name": name, "pupils": names})
        pupils = made["createClass"]["pupils"]
        return cls(teacher, made["createClass"]["id"], {p["name"]: p["id"] for p in pupils})

    @property
    def address(self):
        return over_plain_http(self.teacher.server)

    async def open(self, sheet=None, game_master=False, **choices):
        """Labyrinth, or with a sheet of cards, Mayage."""
        rules = {"labyrinth": {}}
        if sheet:
            pack = await mayage_match.upload(self.teacher, sheet, name="Cards")
            rules = {"mayage": {"pack": pack["key"], "gameMaster": game_master}}
        wanted = {"classId": self.class_id, "rules": rules} | choices
        lesson = (await self.teacher.data(_OPEN_LESSON, input=wanted))["openLesson"]
        self.lesson_id, self.code = lesson["id"], lesson["inviteCode"]
        return self

    async def do(self, name):
        mutation = f"mutation ($id: ID!) {{ result: {name}(lessonId: $id) {{ __typename }} }}"
        answer = await self.teacher.data(mutation, id=self.lesson_id)
        assert answer["result"] == {"__typename": "Lesson"}

    async def seat(self, device, *names):
        pupils = [self.pupil_ids[name] for name in names]
        answer = await device.data(_JOIN, code=self.code, pupils=pupils)
        assert answer["joinLesson"] == {"__typename": "Lesson"}

    async def tablet(self, visit, *names, **options):
        """Scans the code, and picks these pupils."""
        device = await visit(f"{self.address}join/{self.code}", **TABLET | options)
        if names:
            await pick(device, *names)
        return device

    async def teachers_screen(self, visit, path=None, **options):
        screen = await visit(f"{self.address}how/mayage", **options)
        await screen.signs_in_as(self.teacher)
        await screen.page.goto(self.address + (path or f"lessons/{self.lesson_id}"))
        return screen


def tile(device, name):
    return device(".picker").get_by_role("button", name=name, exact=True)


async def pick(device, *names):
    for name in names:
        await tile(device, name).click()
    await device(".joining.go").click()
    await expect(device(".picker")).to_have_count(0)


async def help_pupil(teacher, name, *buttons):
    await teacher(".pupil-button", has_text=name).first.click()
    for button in buttons:
        await teacher("dialog").get_by_role("button", name=button).click()
