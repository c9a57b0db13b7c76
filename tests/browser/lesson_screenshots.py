"""The screens of the teacher's guide, in a lesson that a made-up class really plays."""

import random
from contextlib import AsyncExitStack

from tests.browser.classroom import TRIOS, ClassroomWithScreens, tile
from tests.browser.visitors import together
from tests.support.clients import eventually
from tests.support.documents import BRIEF_UPDATE
from tests.support.lessons import NAMES

LAPTOP = {"width": 1180, "height": 720}
CARDS_A_TABLE = 12
PACK_NAMES = {"en": "Sums, week 12", "fr": "Calcul, semaine 12"}
SKILLS = [0, 1, 2, 3]  # as a topic, so that every space draws from the whole sheet
SHEETS = {
    "en": """question,answer,skill,type
Mime someone brushing their teeth.,,mime,perform
What is 6 + 9?,15,addition,
What is 8 + 7?,15,addition,
What is 20 - 5?,15,subtraction,
What is 24 - 9?,15,subtraction,
What is half of 30?,15,halves,
""",
    "fr": """question;réponse;compétence;type
Mime quelqu’un qui se brosse les dents.;;mime;à jouer
Combien font 6 + 9 ?;15;addition;
Combien font 8 + 7 ?;15;addition;
Combien font 20 - 5 ?;15;soustraction;
Combien font 24 - 9 ?;15;soustraction;
Quelle est la moitié de 30 ?;15;moitiés;
""",
}
_IN_PLAY = "{ waitingFor state { ... on MayageState { turn card { answerKind } } } }"


async def lesson_screens(visit, http, server, language):
    """Yields the name of each picture, and the visitor who has it on their screen."""
    room = await ClassroomWithScreens.created(http, server, size=len(NAMES))
    await room.open_with_cards(
        SHEETS[language], name=PACK_NAMES[language], gameMaster=True, skills=SKILLS
    )
    laptop = {"viewport": LAPTOP, "locale": language}

    async with AsyncExitStack() as online:

        async def arrive(trio):
            device = await room.device(*trio)
            await room.follow(await online.enter_async_context(device.socket()), "{ status }")
            return device

        devices = [await arrive(trio) for trio in TRIOS[:5]]
        projector = await room.teachers_screen(visit, f"lessons/{room.id}?projector", **laptop)
        await projector(".qr").evaluate("(image) => image.decode()")
        yield "projector", projector

        tablet = await room.tablet(visit, locale=language)
        for name in TRIOS[5]:
            await tile(tablet, name).click()
        yield "pictures", tablet

        devices += [await arrive(trio) for trio in TRIOS[5:]]
        await room.do("startLesson")
        await room.until(lambda lesson: len(lesson["tables"]) == len(devices))
        await together(*(_play(room, device, seed) for seed, device in enumerate(devices)))
        teacher = await room.teachers_screen(
            visit, **laptop | {"viewport": LAPTOP | {"height": 900}}
        )
        await teacher(".lesson-table .board").nth(len(devices) - 1).wait_for()
        yield "live", teacher

    await room.do("endLesson")
    await eventually(lambda: _everybody_has_progress(room))
    await teacher.page.set_viewport_size(LAPTOP)
    await teacher.page.goto(f"{room.address}classes/{room.class_id}/progress")
    await teacher("tbody tr").first.wait_for()
    yield "progress", teacher

    await teacher.page.goto(f"{room.address}lessons/new?class={room.class_id}")
    await teacher(".chip", has_text=PACK_NAMES[language]).first.wait_for()
    yield "choices", teacher


async def _play(room, device, seed):
    """The first table stops at a card to perform, which then waits in the queue."""
    match, luck = await room.mayage(device), random.Random(seed)
    cards = 0
    while cards < CARDS_A_TABLE or seed == 0:
        card = await match.next_card()
        cards += 1
        game = await device.game(match.id, _IN_PLAY)
        if game["state"]["card"]["answerKind"] != "PERFORMED":
            for color in game["waitingFor"]:
                given = {"draw": card["draw"], "answer": "15" if luck.random() < 0.7 else "14"}
                await device.do("answerCard", BRIEF_UPDATE, gameId=match.id, color=color, **given)
        elif cards > CARDS_A_TABLE:
            return
        else:
            verdict = {"draw": card["draw"], "winners": [game["state"]["turn"]]}
            await room.teacher.do("judge", BRIEF_UPDATE, gameId=match.id, **verdict)


async def _everybody_has_progress(room):
    (taught,) = (await room.teacher.data("{ myClasses { progress { tried } } }"))["myClasses"]
    return all(row["tried"] for row in taught["progress"])
