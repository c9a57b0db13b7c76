"""A teacher's own packs."""

import asyncio
import base64
import random
import re
from io import BytesIO
from pathlib import Path

import pytest
from openpyxl import Workbook

from tests.support.clients import Client
from tests.support.documents import BRIEF_UPDATE, everything
from tests.support.mayage_match import UPLOAD, Match, pack_input, upload

TWO_MEGABYTES = 2 * 1024 * 1024
SHEET = "world,question,answer\nHistory,Who built pyramids?,Egyptians\nUmbrella,Who purrs?,cats\n"
OTHER_SHEET = "question,answer\nWho barks?,dogs\n"
BAD_SHEET = "question,answer,wrong 1\nFine?,yes,no\nNo answer?,,\nTwice?,3,3\n"

PREVIEW = f"""query ($input: PackInput!) {{
    result: packPreview(input: $input) {everything("PackPreviewResult")}
}}"""
REPLACE = f"""mutation ($key: String!, $input: PackInput!) {{
    result: replacePack(key: $key, input: $input) {everything("PackResult")}
}}"""
DELETE = f"""mutation ($key: String!) {{
    result: deletePack(key: $key) {everything("DeletePackResult")}
}}"""
ONE = f"query ($key: String!) {{ result: pack(key: $key) {everything('Pack')} }}"
TEMPLATE = "query ($language: String!) { result: packTemplate(language: $language) { base64 } }"


async def result(client, document, **variables):
    return (await client.data(document, **variables))["result"]


async def keys_listed(client):
    return [pack["key"] for pack in await result(client, "{ result: packs { key } }")]


async def create(host, key, visibility="PRIVATE", **fields):
    rules = {"mayage": {"pack": key}}
    return await host.send("createGame", BRIEF_UPDATE, rules=rules, visibility=visibility, **fields)


def workbook(rows):
    book, file = Workbook(), BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(file)
    return file.getvalue()


async def test_anybody_lists_the_packs_that_ship_but_must_sign_in_to_upload(anybody):
    assert await keys_listed(anybody) == ["fr", "en"]
    for document in (UPLOAD, PREVIEW):
        assert (await result(anybody, document, input=pack_input(SHEET)))["code"] == "NOT_SIGNED_IN"


async def test_a_preview_counts_each_deck_and_stores_nothing(ann):
    preview = await result(ann, PREVIEW, input=pack_input(SHEET, language="en"))

    history, *others, umbrella = preview["decks"]
    assert (history["name"], history["cards"], history["own"]) == ("History", 1, 1)
    assert (umbrella["key"], umbrella["cards"], umbrella["own"]) == ("umbrella", 1, 1)
    assert [(deck["own"], deck["cards"] > deck["judgeable"] >= 30) for deck in others] == [
        (0, True)
    ] * 6
    assert await keys_listed(ann) == ["fr", "en"]


async def test_a_csv_and_a_workbook_give_the_same_cards_and_are_listed_newest_first(ann):
    text = await upload(ann, SHEET, name="  Week   12 ")
    book = await upload(ann, workbook(line.split(",") for line in SHEET.splitlines()))

    assert text["name"] == "Week 12"
    assert [card["prompt"] for card in text["cards"]] == ["Who built pyramids?", "Who purrs?"]
    assert book["cards"] == text["cards"]
    assert await keys_listed(ann) == ["fr", "en", book["key"], text["key"]]


@pytest.mark.lengthy
async def test_a_workbook_of_nearly_two_megabytes_is_taken(ann):
    noise = random.Random(0)
    rows = [
        ["q" + base64.b85encode(noise.randbytes(392)).decode(), "yes"] for _ in range(4500)
    ]  # random, so that it does not shrink
    data = workbook([["question", "answer"], *rows])
    assert 0.9 * TWO_MEGABYTES < len(data) <= TWO_MEGABYTES

    pack = await upload(ann, data)

    assert sum(deck["own"] for deck in pack["decks"]) == 4500


async def test_a_file_over_two_megabytes_is_refused(ann):
    refused = await upload(ann, SHEET.ljust(TWO_MEGABYTES + 1, "\n"))

    assert [problem["code"] for problem in refused["problems"]] == ["TOO_LARGE"]


async def test_problems_name_their_rows_and_nothing_is_stored_or_replaced(ann, sql):
    pack = await upload(ann, SHEET)

    uploaded = await upload(ann, BAD_SHEET)
    replaced = await result(ann, REPLACE, key=pack["key"], input=pack_input(BAD_SHEET))

    assert [problem["row"] for problem in uploaded["problems"]] == [3, 4]
    assert replaced == uploaded
    assert await result(ann, ONE, key=pack["key"]) == pack | {"warnings": []}
    assert await sql.fetchval("SELECT count(*) FROM materials WHERE owner_id = $1", ann.id) == 1


async def test_problems_and_warnings_come_in_the_readers_language(ann):
    remark = "{ row code message french: message(language: FR) }"
    document = f"""mutation ($input: PackInput!) {{ result: uploadPack(input: $input) {{
        ... on Pack {{ warnings {remark} }}
        ... on SheetProblems {{ problems {remark} warnings {remark} }}
    }} }}"""
    sheet = "question,answer,image\nWho barks?,dogs,dog.png\n"

    stored = await result(ann, document, input=pack_input(sheet))
    refused = await result(ann, document, input=pack_input(sheet + "Who purrs?,,\n"))

    (warning,), (problem,) = stored["warnings"], refused["problems"]
    assert refused["warnings"] == [warning]
    assert (warning["row"], warning["code"], problem["row"]) == (1, "UNUSED_COLUMN", 3)
    assert problem["message"].startswith("There is no answer.")
    assert problem["french"].startswith("Il manque la réponse.")


async def test_a_pack_is_replaced_under_its_key_and_deleted_without_a_trace(ann, sql):
    key = (await upload(ann, SHEET))["key"]
    assert (await create(ann, key, visibility="PUBLIC"))["code"] == "INVALID_INPUT"

    await result(ann, REPLACE, key=key, input=pack_input(OTHER_SHEET))
    replaced = await result(ann, ONE, key=key)
    deleted = await result(ann, DELETE, key=key)

    assert {card["prompt"] for card in replaced["cards"]} == {"Who barks?"}
    assert deleted["key"] == key
    assert (await result(ann, DELETE, key=key))["code"] == "NOT_FOUND"
    assert await sql.fetchval("SELECT count(*) FROM materials WHERE owner_id = $1", ann.id) == 0


@pytest.mark.parametrize("language", ["fr", "en"])
async def test_the_template_uploads_as_it_is_and_opens_a_table(ann, language):
    template = await result(ann, TEMPLATE, language=language)

    pack = await result(ann, UPLOAD, input={"file": template["base64"]})

    assert pack["language"] == language
    assert len({card["answerKind"] for card in pack["cards"]}) == 4
    assert pack["warnings"] == []
    for game_master in (False, True):
        rules = {"mayage": {"pack": pack["key"], "gameMaster": game_master}}
        opened = await ann.send("createGame", BRIEF_UPDATE, rules=rules, visibility="PRIVATE")
        assert opened["game"]["status"] == "OPEN"


async def test_the_mutation_on_the_teachers_page_uploads_a_pack(ann):
    page = (Path(__file__).parents[3] / "docs" / "pack-api.md").read_text()
    document, *_ = re.findall(r"```graphql\n(.*?)```", page, re.DOTALL)

    uploaded = await ann.data(document, **pack_input(SHEET))

    assert uploaded["uploadPack"]["key"] in await keys_listed(ann)


async def test_a_pack_is_for_its_owners_private_games_alone(ann, bob):
    key = (await upload(ann, SHEET))["key"]

    assert await keys_listed(bob) == ["fr", "en"]
    assert await result(bob, ONE, key=key) is None
    for target in (key, "fr"):
        replaced = await result(bob, REPLACE, key=target, input=pack_input(SHEET))
        assert replaced["code"] == (await result(bob, DELETE, key=target))["code"] == "NOT_FOUND"
    assert await create(bob, key) == await create(bob, "no such pack")
    assert (await create(ann, key, "PUBLIC"))["code"] == "INVALID_INPUT"
    assert (await create(ann, key))["game"]["status"] == "OPEN"


async def test_a_game_keeps_its_cards_after_a_replacement_a_deletion_and_a_restart(
    http, own_server
):
    ann, bob = [await Client(http, own_server).sign_in() for _ in range(2)]
    pack = await upload(ann, SHEET)
    match = await Match.started(ann, bob, pack=pack["key"])

    await result(ann, REPLACE, key=pack["key"], input=pack_input(OTHER_SHEET))
    await result(ann, DELETE, key=pack["key"])
    own_server.stop()
    own_server.start()

    card = await match.umbrella_card()
    await match.answer("RED", card, "dogs")
    await match.answer("YELLOW", card, "Cats")
    game = await bob.game(match.id)
    assert (card["prompt"], game["rules"]["packHash"]) == ("Who purrs?", pack["hash"])
    assert [explorer["umbrellas"] for explorer in game["state"]["explorers"]] == [0, 1]
    assert "History" in [
        space["world"]["name"] for space in game["state"]["spaces"] if space["world"]
    ]


async def test_a_creation_sent_again_gets_its_first_answer_though_the_pack_is_gone(ann):
    key = (await upload(ann, SHEET))["key"]
    first = await create(ann, key, commandId="a")

    await result(ann, DELETE, key=key)

    assert await create(ann, key, commandId="a") == first
    assert (await create(ann, key, commandId="b"))["code"] == "INVALID_INPUT"


async def test_a_packs_hash_cannot_be_worked_out_from_its_cards(ann):
    first = await upload(ann, OTHER_SHEET)

    again = await result(ann, REPLACE, key=first["key"], input=pack_input(OTHER_SHEET))

    assert again["cards"] == first["cards"]
    assert again["hash"] != first["hash"]


async def test_a_teacher_has_fifty_packs_at_most_even_uploading_to_two_replicas(ann, other_server):
    clients = [ann, ann.through(other_server)] * 27

    answers = await asyncio.gather(*(upload(client, OTHER_SHEET) for client in clients))

    assert [answer["code"] for answer in answers if "code" in answer] == ["LIMIT_REACHED"] * 4
    key = (await keys_listed(ann))[-1]
    assert (await result(ann, REPLACE, key=key, input=pack_input(SHEET)))["key"] == key


@pytest.mark.parametrize(
    "fields",
    [
        {"file": "not base64!"},
        {"file": "é"},
        {"file": "QUJD\0"},
        {"name": "a\0b"},
        {"name": " "},
        {"name": "x" * 81},
        {"language": "fr\0"},
    ],
    ids=ascii,
)
async def test_a_bad_input_is_refused(ann, fields):
    for document in (UPLOAD, PREVIEW):
        refusal = await result(ann, document, input=pack_input(SHEET) | fields)

        assert refusal["code"] == "INVALID_INPUT"


async def test_a_nul_in_a_key_is_refused(ann, bob):
    match = await Match.started(ann, bob)
    player = match.players[(await ann.game(match.id))["state"]["turn"]]
    await player.do("rollDie", gameId=match.id)

    assert (await player.send("walk", gameId=match.id, destination="\0"))["code"] == "INVALID_INPUT"
    assert await result(ann, ONE, key="\0") is None
    assert (await result(ann, DELETE, key="\0"))["code"] == "NOT_FOUND"
    assert (await result(ann, REPLACE, key="\0", input=pack_input(SHEET)))["code"] == "NOT_FOUND"
    assert (await create(ann, "\0"))["code"] == "INVALID_INPUT"
    (error,) = (await ann.request(TEMPLATE, language="\0"))["errors"]
    assert error["extensions"]["code"] == "INVALID_INPUT"


async def test_a_nul_in_a_cell_is_dropped(ann):
    pack = await upload(ann, SHEET.replace("purrs", "pu\0rrs"))

    assert pack["cards"][-1]["prompt"] == "Who purrs?"
