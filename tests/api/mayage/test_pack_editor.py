"""Opening a pack as a draft, saving it, downloading it, and copying it through a link."""

import asyncio
import json

import pytest

from tests.api.mayage.editing import CAT, DOG, download, open_sheet, save, saved_draft, table_for
from tests.support.accounts import call, my_data
from tests.support.mayage_match import pack_input, upload

SHEET = """world,question,answer,wrong 1,wrong 2,skill,level,accents,type
History,Who built pyramids?,Egyptians,Vikings,Aztecs,dates,2,,
Words,Summer in French?,été | l'été,,,,,yes,
Umbrella,Mime a cat.,,,,,,,perform
"""


def questions(pack):
    return {card["question"]: card["key"] for card in json.loads(pack["draft"])["cards"]}


@pytest.mark.parametrize("only_mine", [False, True])
async def test_a_pack_is_the_same_once_opened_and_saved_or_downloaded_and_uploaded(ann, only_mine):
    pack = await upload(ann, SHEET, name="Week 12", language="fr", onlyMyCards=only_mine)
    draft = json.loads(pack["draft"])

    assert (draft["name"], draft["language"], draft["onlyMyCards"]) == ("Week 12", "fr", only_mine)
    assert [card["world"] for card in draft["cards"]] == ["History", "words", "umbrella"]
    assert [choice["text"] for choice in draft["cards"][0]["wrong"]] == ["Aztecs", "Vikings"]
    assert (await save(ann, draft, key=pack["key"]))["hash"] == pack["hash"]
    sheet = (await download(ann, pack["key"])).content
    for again in (await save(ann, draft), await upload(ann, sheet, name="Week 12")):
        assert again["key"] != pack["key"]
        for field in ("draft", "cards", "decks", "skills"):
            assert again[field] == pack[field]


async def test_a_sheet_that_was_only_previewed_opens_in_the_editor(ann):
    previewed = await ann.data(
        "query ($input: PackInput!) { packPreview(input: $input) {... on PackPreview { draft }} }",
        input=pack_input(SHEET),
    )

    assert previewed["packPreview"]["draft"] == (await open_sheet(ann, SHEET.encode()))["draft"]
    assert (await my_data(ann))["packs"] == []
    pack = await save(ann, json.loads(previewed["packPreview"]["draft"]))
    assert pack["cards"] == (await upload(ann, SHEET))["cards"]


async def test_a_pack_that_release_1_stored_opens_too(ann, sql):
    pack = await upload(ann, SHEET)
    await sql.execute(
        "UPDATE materials SET content = content - 'authorship' WHERE hash = $1", pack["hash"]
    )

    assert await saved_draft(ann, pack["key"]) == json.loads(pack["draft"])


async def test_each_problem_names_its_card_in_both_languages_and_nothing_is_saved(ann):
    cards = [CAT, {"answers": ["1"]}, DOG | {"wrong": [{"text": "dogs"}]}, DOG | {"level": 4}]

    found = await ann.data(
        """query ($draft: String!) { draftPreview(draft: $draft) { ... on SheetProblems {
            problems { row code fr: message(language: FR) }
        } } }""",
        draft=json.dumps({"name": "Mine", "cards": cards}),
    )

    problems = found["draftPreview"]["problems"]
    expected = [(2, "NO_PROMPT"), (3, "ANSWER_AMONG_WRONG"), (4, "UNKNOWN_VALUE")]
    assert [(it["row"], it["code"]) for it in problems] == expected
    assert problems[0]["fr"].endswith("supprimez la carte.")
    assert [(it["row"], it["code"]) for it in (await save(ann, cards))["problems"]] == expected
    assert (await save(ann, {"name": " ", "cards": [CAT]}))["reason"] == "INVALID_PACK_NAME"
    assert (await my_data(ann))["packs"] == []


async def test_a_retried_save_makes_one_pack_and_is_no_conflict(ann, bob, other_server):
    replicas = (ann, ann.through(other_server), ann)
    tries = await asyncio.gather(*(save(it, [CAT], commandId="first") for it in replicas))
    pack = tries[0]
    assert tries == [pack] * 3
    assert (await save(bob, [CAT], commandId="first"))["key"] != pack["key"]

    over = {"key": pack["key"], "basedOn": pack["hash"]}
    changed = await save(ann, [CAT, DOG], **over)

    assert await save(ann, [CAT, DOG], **over) == changed
    assert (await save(ann, [DOG], **over))["reason"] == "PACK_CHANGED"
    assert len((await my_data(ann))["packs"]) == 1
    assert (await save(bob, [DOG], key=pack["key"]))["reason"] == "NO_SUCH_PACK"
    assert (await download(bob, pack["key"])).status_code == 404


async def test_cards_keep_their_keys_in_the_editor_and_in_a_sheet_and_none_is_used_twice(ann):
    pack = await save(ann, [CAT, DOG, {"question": "Who moos?", "answers": ["cows"]}])
    cat, dog, _ = json.loads(pack["draft"])["cards"]

    pack = await save(ann, [dog | {"question": "Who barks, then?"}, cat], key=pack["key"])
    assert questions(pack) == {"Who barks, then?": "own-2", "Who purrs?": "own-1"}

    sheet = "question,answer\nWho bleats?,sheep\nWho purrs?,a cat\nWho barks then?,dogs\n"
    await call(ann, "replacePack", key=pack["key"], input=pack_input(sheet))
    cards = (await saved_draft(ann, pack["key"]))["cards"]
    assert [card["key"] for card in cards] == ["own-4", "own-1", "own-2"]


@pytest.mark.parametrize("only_mine", [False, True])
async def test_an_edited_or_copied_pack_opens_a_table_with_and_without_a_game_master(
    ann, bob, only_mine
):
    cards = [
        {"world": world, "question": "Mime.", "perform": True} for world in ("Art", "umbrella")
    ]
    pack = await save(ann, {"name": "Mimes", "onlyMyCards": only_mine, "cards": cards})
    code = (await call(ann, "sharePack", key=pack["key"]))["shareCode"]
    copy = await call(bob, "copyPack", code=code)

    for owner, key in ((ann, pack["key"]), (bob, copy["key"])):
        for game_master in (False, True):
            assert (await table_for(owner, key, gameMaster=game_master))["game"]["id"]


async def test_a_link_copies_a_pack_until_it_is_revoked(ann, bob, anybody):
    async def shown(code):
        document = """query ($code: String!) {
            sharedPack(code: $code) { ... on SharedPack { name cards } ... on Refusal { reason } }
        }"""
        return (await anybody.data(document, code=code))["sharedPack"]

    pack = await upload(ann, SHEET, name="Week 12", onlyMyCards=True)
    assert pack["shareCode"] is None
    assert (await call(bob, "sharePack", key=pack["key"]))["reason"] == "NO_SUCH_PACK"
    code = (await call(ann, "sharePack", key=pack["key"]))["shareCode"]

    assert (await call(ann, "sharePack", key=pack["key"]))["shareCode"] == code
    assert (await my_data(ann))["pack_links"] == {pack["key"]: code}
    assert await shown(code) == {"name": "Week 12", "cards": 3}
    assert (await call(anybody, "copyPack", code=code))["code"] == "NOT_SIGNED_IN"
    copy = await call(bob, "copyPack", code=code, commandId="once")
    assert (copy["draft"], copy["shareCode"]) == (pack["draft"], None)
    assert (await call(bob, "unsharePack", key=pack["key"]))["reason"] == "NO_SUCH_PACK"

    assert (await call(ann, "unsharePack", key=pack["key"]))["shareCode"] is None
    assert await call(bob, "copyPack", code=code, commandId="once") == copy
    for wrong in (code, pack["key"], "", "\0"):
        assert await shown(wrong) == {"reason": "NO_SUCH_PACK_LINK"}
    assert (await call(bob, "copyPack", code=code))["reason"] == "NO_SUCH_PACK_LINK"
    assert (await call(ann, "sharePack", key=pack["key"]))["shareCode"] != code


async def test_a_banned_players_link_leads_nowhere(ann, bob, sql):
    code = (await call(ann, "sharePack", key=(await save(ann, [CAT]))["key"]))["shareCode"]

    await sql.execute("UPDATE players SET banned_at = now() WHERE id = $1", ann.id)

    assert (await call(bob, "copyPack", code=code))["reason"] == "NO_SUCH_PACK_LINK"


async def test_a_packs_skills_are_numbered_and_count_a_repeated_card_once(ann):
    pack = await save(
        ann, [CAT | {"skill": "cats"}, DOG | {"skill": "dogs"}, DOG | {"skill": "cats"}]
    )

    found = [(it["number"], it["name"], it["cards"]) for it in pack["skills"]]
    assert found == [(0, "cats", 2), (1, "dogs", 1)]
    assert pack["skills"][1]["decks"][0] == "words"
