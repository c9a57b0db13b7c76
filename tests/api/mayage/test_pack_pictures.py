"""Pictures on cards: uploaded, played, kept and erased."""

import base64
import json
from datetime import timedelta
from io import BytesIO

import pytest
from PIL import Image

from infra.settings import read_settings
from services import wiring
from services.packs.pictures.keeping import DRAFT_LIFETIME
from tests.api.accounts.test_app_tokens import app_of
from tests.api.mayage.editing import (
    CAT,
    add_picture,
    download,
    fetch,
    open_sheet,
    save,
    table_for,
)
from tests.services.packs.pictures import colour_of, photo, square, workbook
from tests.support.accounts import call, my_data, register
from tests.support.documents import everything
from tests.support.mayage_match import Match, upload

CARD = f"{{ state {{ ... on MayageState {{ card {everything('Card')} }} }} }}"
ROWS = [
    ["question", "description", "answer", "answer description", "wrong", "wrong description"],
    ["Which is the same colour?", "a tomato", None, "a red square", None, "a blue square"],
]
PICTURED = workbook(ROWS, {"A2": square("red"), "C2": square("red"), "E2": square("blue")})


def showing(picture):
    return CAT | {"picture": {"id": picture["id"], "description": "whiskers"}}


async def status(client, picture):
    return (await fetch(client, f"/games/pictures/{picture['id']}")).status_code


def pictures_of(pack):
    (card,) = json.loads(pack["draft"])["cards"]
    return card["answerPicture"], card["wrong"][0]["picture"]


async def test_a_phones_photo_is_turned_upright_scaled_down_and_stripped(ann, anybody):
    original = photo()
    assert len(original) > 4 * 1024 * 1024, "which is more than a GraphQL request can hold"

    picture = await add_picture(ann, original)

    shown = await fetch(anybody, picture["url"])
    assert shown.headers["content-type"] == "image/jpeg"
    assert Image.open(BytesIO(shown.content)).size == (768, 1024)
    assert colour_of(shown.content, (0.5, 0.1)) == "blue"
    assert b"Zzyzx" not in shown.content
    assert b"Exif" not in shown.content
    rows = [["question", "answer", "description"], ["Where?", "here", "a view"]]
    opened = await open_sheet(ann, workbook(rows, {"A2": original}), "?language=en&name=Views")
    assert json.loads(opened["draft"])["cards"][0]["picture"]["id"] == picture["id"]


async def test_a_bad_upload_is_refused_by_name(ann, anybody):
    assert (await add_picture(anybody, square("red")))["reason"] == "NOT_SIGNED_IN"
    assert (await add_picture(ann, square("red", "GIF")))["reason"] == "PICTURE_IS_GIF"
    assert (await add_picture(ann, square("red")[:60]))["reason"] == "PICTURE_DAMAGED"
    assert (await add_picture(ann, b""))["reason"] == "NOT_A_PICTURE"
    too_large = await add_picture(ann, bytes(24 * 1024 * 1024 + 1))
    assert (too_large["reason"], too_large["limit"]) == ("UPLOAD_TOO_LARGE", 24)
    assert (await open_sheet(ann, b"a", "?language=de"))["reason"] == "INVALID_SHEET_OPTION"
    (problem,) = (await open_sheet(ann, b"question,answer\nWho?,\n"))["problems"]
    assert (problem["row"], problem["message"]["fr"][:9]) == (2, "Il manque")
    for name in ("0" * 64, "nothing", "00000000-0000-4000-8000-000000000000"):
        assert await status(anybody, {"id": name}) == 404


async def test_picture_choices_are_played_and_no_address_tells_the_answer(
    ann, bob, anybody, other_server
):
    pack = await upload(ann, PICTURED)
    match = await Match.started(ann, bob, pack=pack["key"])
    seen = []

    for _ in range(3):
        await match.next_card()
        game = await ann.game(match.id, f"{{ waitingFor {CARD[1:]}")
        card, pictures = game["state"]["card"], game["state"]["card"]["pictures"]
        assert (await bob.through(other_server).game(match.id, CARD))["state"]["card"] == card
        assert card["prompt"] == "Which is the same colour? (a tomato)"
        assert pictures["question"] == "Which is the same colour?"
        assert [choice["text"] for choice in pictures["choices"]] == card["choices"]
        for choice in pictures["choices"]:
            shown = await fetch(anybody, choice["picture"]["url"])
            assert choice["text"] == f"a {colour_of(shown.content)} square"
            assert choice["caption"] is None
            assert not {"etag", "last-modified", "content-disposition"} & shown.headers.keys()
        seen += [pictures["picture"]["url"], *(it["picture"]["url"] for it in pictures["choices"])]
        for color in game["waitingFor"]:
            select = "{ events { ... on CardAnswered { correct } } }"
            answered = await match.answer(color, card, "a red square", select)
        assert answered["events"][0] == {"correct": True}

    halves = [url[-64:][start : start + 32] for url in seen for start in (0, 32)]
    ids = [picture["id"].replace("-", "") for picture in pictures_of(pack)]
    assert len({*halves, *ids}) == 2 * 9 + 2
    assert (await table_for(ann, pack["key"], gameMaster=True))["game"]["id"]


@pytest.mark.lengthy
async def test_a_pack_with_pictures_is_downloaded_and_read_back_by_anybody(ann, bob):
    pack = await upload(ann, PICTURED)

    sheet = (await download(ann, pack["key"])).content

    assert (await upload(ann, sheet))["draft"] == pack["draft"]
    await upload(bob, sheet)
    anns, bobs = [(await my_data(owner))["pictures"] for owner in (ann, bob)]
    assert sorted(colour_of(base64.b64decode(it["base64"])) for it in anns) == ["blue", "red"]
    assert {it["base64"] for it in anns} == {it["base64"] for it in bobs}
    assert not {it["id"] for it in anns} & {it["id"] for it in bobs}


async def test_a_card_takes_only_a_picture_of_its_own_author(ann, bob):
    picture = await add_picture(ann, square("red"))

    for stranger in (picture, {"id": "'; --"}):
        problems = (await save(bob, [CAT, showing(stranger)]))["problems"]
        assert [(it["row"], it["code"]) for it in problems] == [(2, "PICTURE_GONE")]


async def test_a_copy_survives_the_erasure_of_the_original_which_leaves_nothing(
    ann, bob, cleo, sql
):
    pack = await upload(ann, PICTURED)
    match = await Match.started(ann, cleo, pack=pack["key"])
    await match.next_card()
    url = (await cleo.game(match.id, CARD))["state"]["card"]["pictures"]["picture"]["url"]
    code = (await call(ann, "sharePack", key=pack["key"]))["shareCode"]
    copy = await call(bob, "copyPack", code=code)

    assert (await call(ann, "deleteMe"))["ok"]

    assert (await fetch(cleo, url)).status_code == 404
    assert [await status(bob, it) for it in pictures_of(pack)] == [404, 404]
    assert [await status(bob, it) for it in pictures_of(copy)] == [200, 200]
    left = await sql.fetchval("SELECT content::text FROM materials WHERE hash = $1", pack["hash"])
    assert not [word for word in ("tomato", "red square", "colour?") if word in left]
    assert (await call(cleo, "copyPack", code=code))["reason"] == "NO_SUCH_PACK_LINK"
    assert (await table_for(bob, copy["key"]))["game"]["id"]


@pytest.mark.parametrize("was_played", [False, True])
@pytest.mark.lengthy
async def test_deleting_a_pack_deletes_its_pictures_unless_a_game_has_them(ann, was_played):
    pack = await upload(ann, PICTURED)
    red, blue = pictures_of(pack)
    await save(ann, [showing(red)])
    if was_played:
        await table_for(ann, pack["key"])

    await call(ann, "deletePack", key=pack["key"])

    assert (await status(ann, red), await status(ann, blue)) == (200, 200 if was_played else 404)


@pytest.mark.lengthy
async def test_a_picture_is_swept_once_no_pack_or_recent_draft_uses_it(ann, sql, shared_urls):
    colours = ("red", "lime", "blue", "black")
    rows = [["question", "answer", "description"], *[["What?", "that", it] for it in colours]]
    sheet = workbook(rows, {f"A{row}": square(it) for row, it in enumerate(colours, start=2)})
    cards = json.loads((await open_sheet(ann, sheet))["draft"])["cards"]
    saved, replaced, drafted, _ = cards
    await save(ann, [saved])
    key = (await save(ann, [replaced]))["key"]
    aged = "UPDATE pictures SET used_at = used_at - $2::interval WHERE owner_id = $1"
    await sql.execute(aged, ann.id, DRAFT_LIFETIME - timedelta(hours=1))
    await save(ann, [CAT], key=key)
    unfinished = json.dumps({"cards": [drafted | {"question": ""}]})
    await ann.data(
        "query ($it: String!) { draftPreview(draft: $it) { __typename } }", it=unfinished
    )
    await sql.execute(aged, ann.id, timedelta(hours=2))

    async with wiring.replica(read_settings(shared_urls), serves=False) as services:
        await services.accounts.erasure.sweep()

    assert [await status(ann, card["picture"]) for card in cards] == [200, 200, 200, 404]


async def test_an_app_needs_the_scope_for_teaching_to_reach_cards_and_files(ann):
    await register(ann)
    key = (await save(ann, [CAT]))["key"]
    reader, teacher = [await app_of(ann, scope) for scope in ("READ", "TEACH")]

    for field in ("draft", "shareCode", "cards { key }"):
        (error,) = (await reader.request(f"{{ packs {{ {field} }} }}"))["errors"]
        assert error["extensions"]["code"] == "NOT_ALLOWED"
    assert (await add_picture(reader, square("red")))["reason"] == "SCOPE_MISSING"
    assert [(await download(app, key)).status_code for app in (reader, teacher)] == [403, 200]
