"""A class in a lesson. Whoever a test does not look at acts through the API, which is quicker."""

from playwright.async_api import expect

from tests.browser.visitors import INSECURE_HOST, LOOPBACK
from tests.support import mayage_match
from tests.support.lessons import NAMES, Classroom

TABLET = {"viewport": {"width": 1024, "height": 768}, "has_touch": True}
TRIOS = [NAMES[start : start + 3] for start in range(0, len(NAMES), 3)]
TO_PERFORM = "question,answer,skill,type\nMime a cat.,,mime,perform\n"


def over_plain_http(server):
    """As on a school's network, where the browser withholds what needs a secure context."""
    return server.address.replace(LOOPBACK, INSECURE_HOST)


class ClassroomWithScreens(Classroom):
    @property
    def address(self):
        return over_plain_http(self.teacher.server)

    async def open_with_cards(self, sheet, name="Cards", **options):
        self.pack = (await mayage_match.upload(self.teacher, sheet, name=name))["key"]
        await self.open({"mayage": {"pack": self.pack, **options}})

    async def tablet(self, visit, *names, **options):
        """Scans the code, and picks these pupils."""
        device = await visit(f"{self.address}join/{self.code}", **TABLET | options)
        if names:
            await pick(device, *names)
        return device

    async def teachers_screen(self, visit, path=None, **options):
        return await signed_in(
            visit, self.teacher, self.address, path or f"lessons/{self.id}", **options
        )


async def signed_in(visit, client, address, path, **options):
    screen = await visit(f"{address}how/mayage", **options)
    await screen.signs_in_as(client)
    await screen.page.goto(address + path)
    return screen


def tile(device, name):
    return device(".picker").get_by_role("button", name=name, exact=True)


async def pick(device, *names):
    for name in names:
        await tile(device, name).click()
    await device(".joining.go").click()
    await expect(device(".picker")).to_have_count(0)


async def help_pupil(teacher, name, *buttons):
    await teacher(".attendee", has_text=name).first.click()
    for button in buttons:
        await teacher("dialog").get_by_role("button", name=button).click()
