"""The teacher's live screen, and what a device is told."""

from tests.support.documents import BRIEF_UPDATE
from tests.support.lessons import change_class, names, seating
from tests.support.mayage_match import upload
from tests.support.tables import next_where

BOARDS = (
    """{ status tables { number game { version } } changedTables { number game { version } } }"""
)
PARIS = "What is the capital of France?,Paris,,"
ANSWERS = "{ attendance { lastAnswers { id given outcome isOverruled } } }"
QUEUE = """{ cardsToPerform { table gameId seats { color pupil { name } }
    game { state { ... on MayageState { card { draw prompt } } } } }
    tables { game { deadline } } }"""


async def only(room, *rows, **options):
    """Rules under which every space draws one of those cards."""
    lines = ["world,question,answer,level,type", *(f"Numbers,{row}" for row in rows)]
    pack = await upload(room.teacher, "\n".join(lines), name="Ours")
    return {"mayage": {"pack": pack["key"], "worlds": ["numbers"], **options}}


async def miss_a_card(room, device):
    """Everybody whom it is put to does. Returns it."""
    match = await room.mayage(device)
    card = await match.next_card()
    for color in (await device.game(match.id, "{ waitingFor }"))["waitingFor"]:
        fields = {"gameId": match.id, "draw": card["draw"], "color": color}
        await device.do("answerCard", BRIEF_UPDATE, answer="Pari", **fields)
    return card


async def weights(room, game_id, color):
    select = "{ state { ... on MayageState { playableCards(color: %s) { key weight } } } }"
    cards = (await room.teacher.game(game_id, select % color))["state"]["playableCards"]
    return {card["key"]: card["weight"] for card in cards}


def online(lesson):
    return [device["online"] for device in lesson["devices"]]


async def test_a_teacher_on_another_replica_sees_who_arrives_and_who_goes_offline(
    room, other_server
):
    await room.open()
    async with room.teacher.through(other_server).socket() as socket:
        screen = await room.follow(socket)
        assert (await screen.next())["devices"] == []

        device = await room.device("Anouk", "Basile")
        arrived = await next_where(screen, lambda it: it["devices"])
        async with device.socket() as own:
            await (await room.follow(own)).next()
            await next_where(screen, lambda it: online(it) == [True])
        await next_where(screen, lambda it: online(it) == [False])

    assert names(arrived["devices"][0]["pupils"]) == ["Anouk", "Basile"]


async def test_a_teacher_is_sent_the_board_of_only_the_table_that_moved(room, other_server):
    _, second = await room.start("Anouk Basile", "Cléo Driss", tableSize=2)
    async with room.teacher.through(other_server).socket() as socket:
        screen = await room.follow(socket, BOARDS)
        first = await screen.next()

        (move,) = await (await room.labyrinth(second)).play(1)

        update = await next_where(screen, lambda it: it["changedTables"])
    assert [table["number"] for table in first["changedTables"]] == [1, 2]
    assert update["changedTables"] == [{"number": 2, "game": {"version": move["version"]}}]


async def test_a_device_hears_of_its_table_and_of_the_end_but_of_nothing_at_other_tables(
    room, other_server
):
    await room.open(tableSize=2)
    device = await room.device("Anouk", "Basile", server=other_server)
    other = await room.device("Cléo", "Driss")
    async with device.socket() as socket:
        updates = await room.follow(socket)
        assert (await updates.next())["tables"] == []
        await room.do("startLesson")
        dealt = await next_where(updates, lambda it: it["tables"])
        assert await device.game(dealt["tables"][0]["gameId"], "{ status }")

        await (await room.labyrinth(other)).play(4, to_win=False)
        await room.end_game(other)
        await room.until(lambda it: it["attendance"][2]["status"] == "WAITING")
        # Once the replica has read that news, it cannot mix it with the end of the device's game.
        async with room.teacher.through(other_server).socket() as teachers:
            await (await room.follow(teachers)).next()
        await room.do("endLesson")

        rest = await updates.to_the_end()
    assert seating(dealt) == [["Anouk", "Basile"]]
    assert {update["status"] for update in rest} == {"ENDED"}
    assert rest[-1]["tables"][0]["game"]["status"] == "FINISHED"


async def test_a_teacher_sees_each_answer_and_then_its_overruling(room, other_server):
    (device,) = await room.start("Anouk Basile", rules=await only(room, PARIS))

    def answers(update):
        return [answer for each in update["attendance"] for answer in each["lastAnswers"]]

    async with room.teacher.through(other_server).socket() as socket:
        screen = await room.follow(socket, ANSWERS)
        assert answers(await screen.next()) == []
        await miss_a_card(room, device)
        missed, *_ = answers(await next_where(screen, answers))
        await change_class(room.teacher, "overruleAnswer", answerId=missed["id"], passed=True)
        update = await next_where(screen, lambda it: any(a["isOverruled"] for a in answers(it)))

    assert (missed["given"], missed["outcome"]) == ("Pari", "MISSED")
    assert missed | {"outcome": "PASSED", "isOverruled": True} in answers(update)


async def test_a_card_to_perform_waits_in_the_queue_with_no_clock_until_any_teacher_judges(room):
    rules = await only(room, PARIS, "Mime un lion,,,perform", gameMaster=True)
    (device,) = await room.start("Anouk Basile", rules=rules, turnSeconds=600)
    colleague = await room.colleague()
    while (await (await room.mayage(device)).next_card())["answerKind"] != "PERFORMED":
        assert (await room.lesson(select=QUEUE))["cardsToPerform"] == []
        await miss_a_card(room, device)

    lesson = await room.lesson(colleague, QUEUE)

    (waiting,) = lesson["cardsToPerform"]
    card = waiting["game"]["state"]["card"]
    assert (waiting["table"], card["prompt"]) == (1, "Mime un lion")
    assert lesson["tables"] == [{"game": {"deadline": None}}]
    assert (await room.lesson(device, QUEUE))["cardsToPerform"] == []
    verdict = {"draw": card["draw"], "winners": [waiting["seats"][0]["color"]]}
    await colleague.do("judge", BRIEF_UPDATE, gameId=waiting["gameId"], **verdict)
    assert (await room.lesson(colleague, QUEUE))["cardsToPerform"] == []


async def test_pupils_at_one_table_each_draw_among_the_cards_of_their_level(room):
    for name, level in (("Anouk", 1), ("Basile", 3)):
        await change_class(room.teacher, "setPupilLevel", pupilId=room.pupils[name], level=level)
    rules = await only(room, "1 + 1?,2,1,", "31 + 11?,42,3,", "52 + 17?,69,3,")
    (device,) = await room.start("Anouk Basile Cléo", rules=rules)
    game_id = await room.game_of(device)
    await room.do("endLesson")

    decks = [await weights(room, game_id, color) for color in ("RED", "YELLOW", "GREEN")]

    assert list(map(len, decks)) == [1, 2, 3]


async def test_a_review_favours_the_card_that_was_missed_in_an_earlier_lesson(room):
    rules = await only(room, PARIS, "What is the capital of Italy?,Rome,,")
    (device,) = await room.start("Anouk Basile", rules=rules)
    missed = await miss_a_card(room, device)
    await room.do("endLesson")

    (device,) = await room.start("Anouk Basile", rules=rules, review=True)
    game_id = await room.game_of(device)
    await room.do("endLesson")

    decks = [await weights(room, game_id, color) for color in ("RED", "YELLOW")]
    assert {key for deck in decks for key, weight in deck.items() if weight > 1} == {missed["key"]}
