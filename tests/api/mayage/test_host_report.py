"""Who reads a game's report, and whose answers it holds."""

import base64
from datetime import datetime

from api.schema.mayage import report_words
from api.web import STATIC
from tests.support.documents import BRIEF_UPDATE
from tests.support.mayage_match import Match, upload
from tests.support.tables import start_table

REPORT = """query ($id: ID!) { hostReport(gameId: $id) {
    seats(language: EN) { name } results { color tried passed } missed { color }
    answers { color given outcome at card { solution } }
    csv { base64 } answersCsv { base64 }
} }"""
REMATCH = "mutation ($id: ID!) { rematch(gameId: $id) { ... on GameUpdate { game { id } } } }"
CREATED = "{ __typename game { id inviteCode } }"


async def opened(host, *, game_master=False, **terms):
    pack = await upload(host, "question,answer\n6 x 7?,42\n")
    rules = {"mayage": {"pack": pack["key"], "gameMaster": game_master}}
    created = await host.do("createGame", CREATED, rules=rules, visibility="PRIVATE", **terms)
    return Match(created["game"], host, {} if game_master else {"RED": host})


async def join(match, player, color, **seat):
    await player.do(
        "joinGame", CREATED, gameId=match.id, inviteCode=match.invite_code, color=color, **seat
    )
    match.players[color] = player


async def answer_for(match, color, card, text):
    await match.players[color].do(
        "answerCard", BRIEF_UPDATE, gameId=match.id, draw=card["draw"], answer=text, color=color
    )


async def report_of(match, reader):
    return (await reader.data(REPORT, id=match.id))["hostReport"]


def given(report):
    return [(it["color"], it["given"], it["outcome"]) for it in report["answers"]]


def lines(file):
    return base64.b64decode(file["base64"]).decode("utf-8-sig").splitlines()


async def test_the_report_stays_with_a_teacher_who_gives_up_her_seat(ann, bob):
    match = await opened(ann)
    await join(match, bob, "YELLOW")
    await join(match, bob, "GREEN", extraSeat=True)
    await ann.do("leaveGame", "{ __typename }", gameId=match.id)
    match.host = bob
    await bob.do("startGame", BRIEF_UPDATE, gameId=match.id)
    card = await match.umbrella_card()
    await answer_for(match, "YELLOW", card, "42")
    assert given(await report_of(match, ann)) == []
    await answer_for(match, "GREEN", card, "41")

    report = await report_of(match, ann)

    (refused,) = (await bob.request(REPORT, id=match.id))["errors"]
    assert refused["extensions"]["reason"] == "REPORT_OPENER_ONLY"
    assert given(report) == [("YELLOW", "42", "PASSED"), ("GREEN", "41", "FAILED")]
    assert lines(report["csv"])[1:] == [
        "Jaune;Poussin jaune;;1;1;",
        "Vert;Grenouille verte;;1;0;6 x 7?",
    ]
    at = datetime.fromisoformat(report["answers"][1]["at"])
    wrong = f"{at:%Y-%m-%d %H:%M};Vert;Grenouille verte;;6 x 7?;41;42;Erreur"
    assert lines(report["answersCsv"])[2] == wrong


async def test_a_rematchs_report_is_not_for_the_pupil_who_asks_first(ann, bob, cleo):
    async def readers(game_id):
        answers = {each: await each.request(REPORT, id=game_id) for each in (ann, bob, cleo)}
        return [each for each, it in answers.items() if (it["data"] or {}).get("hostReport")]

    async def rematch(game_id, host, *players):
        await host.do("endGame", BRIEF_UPDATE, gameId=game_id)
        for player in players:
            answer = await player.data(REMATCH, id=game_id)
        return answer["rematch"]["game"]["id"]

    first = await start_table(ann, bob, cleo, visibility="PRIVATE", rules={"mayage": {}})
    second = await rematch(first, ann, bob, cleo, ann)
    third = await rematch(second, bob, cleo, ann, bob)
    without_ann = await rematch(third, cleo, bob, cleo)
    await bob.do("startGame", BRIEF_UPDATE, gameId=without_ann)

    assert await readers(second) == await readers(third) == [ann]
    assert await readers(without_ann) == []


async def test_a_card_that_is_settled_before_a_childs_answer_is_not_her_mistake(ann, bob):
    match = await opened(ann, game_master=True)
    await join(match, bob, "RED")
    await join(match, bob, "YELLOW", extraSeat=True)
    await ann.do("startGame", BRIEF_UPDATE, gameId=match.id)
    card = await match.umbrella_card()
    await answer_for(match, "RED", card, "41")
    await ann.do("judge", BRIEF_UPDATE, gameId=match.id, draw=card["draw"], winners=[])

    report = await report_of(match, ann)

    assert given(report) == [("RED", "41", "FAILED"), ("YELLOW", None, "UNANSWERED")]
    assert report["results"] == [{"color": "RED", "tried": 1, "passed": 0}]
    assert report["missed"] == [{"color": "RED"}]


async def test_a_childs_answers_stay_hers_when_a_bot_takes_over(ann, bob):
    match = await opened(ann, botTakeover="EASY", nickname="Ann")
    await join(match, bob, "YELLOW", nickname="Léa")
    await ann.do("startGame", BRIEF_UPDATE, gameId=match.id)
    card = await match.umbrella_card()
    await match.answer("YELLOW", card, "41")
    await bob.do("leaveGame", "{ __typename }", gameId=match.id)
    await match.answer("RED", card, "42")

    report = await report_of(match, ann)

    assert report["seats"] == [{"name": "Ann"}, {"name": "Léa"}]
    assert given(report) == [("RED", "42", "PASSED"), ("YELLOW", "41", "FAILED")]


def test_seats_are_named_in_the_words_of_the_web_client():
    client = "".join(path.read_text() for path in (STATIC / "words").glob("*.js"))
    names = [*report_words.PAWNS.values(), *report_words.BOTS.values(), report_words.FORMER_PLAYER]

    assert [name for name in names if '["{}", "{}"]'.format(*name) not in client] == []
