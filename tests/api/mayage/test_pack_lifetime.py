"""A pack with pictures in a backup, under release 1, and after its owner's erasure."""

import pytest

from releases import RELEASES, ReleaseError, install
from tests.api.mayage.editing import CAT, DOG, fetch, save
from tests.api.mayage.test_pack_pictures import PICTURED, pictures_of
from tests.infra.backup.probes import back_up, contents, restore
from tests.releases.programs import output_of
from tests.support.accounts import call, my_data
from tests.support.commands import tablee
from tests.support.documents import BRIEF_UPDATE
from tests.support.mayage_match import Match, upload
from tests.support.servers import TABLEE, Server, create_database
from tests.support.tables import guests

pytestmark = [pytest.mark.lengthy, pytest.mark.timeout(400)]

IN_PLAY = "{ waitingFor state { ... on MayageState { card { prompt } } } }"


async def answer_cards(match, count, text):
    for _ in range(count):
        card = await match.next_card()
        for color in (await match.host.game(match.id, "{ waitingFor }"))["waitingFor"]:
            assert (await match.answer(color, card, text))["__typename"] == "GameUpdate"


async def test_a_backup_has_the_pictures_and_a_topic_verifies_after_an_erasure(
    embedded, own_server, own_urls, database_url, http, tmp_path
):
    ann, bob = await guests(http, [own_server], 2)
    await call(ann, "sharePack", key=(await upload(ann, PICTURED))["key"])
    cards = [card | {"skill": skill} for skill in ("zzyzx", "pets", "zoo") for card in (CAT, DOG)]
    match = await Match.started(ann, bob, pack=(await save(ann, cards))["key"], skills=[1])
    await answer_cards(match, 4, "cats")

    await back_up(database_url, tmp_path / "backup")
    assert (await call(ann, "deleteMe"))["ok"]

    assert "Checked 1 game" in await tablee("verify", **own_urls)
    left = await contents(database_url)
    assert "zzyzx" not in str(left)
    assert not any(left[table] for table in ("pictures", "material_pictures", "shelf_links"))
    copy_url = await create_database(embedded.database_url)
    await restore(copy_url, tmp_path / "backup")
    copy = await contents(copy_url)
    assert [len(copy[it]) for it in ("pictures", "material_pictures", "shelf_links")] == [2, 2, 1]


async def test_release_1_plays_a_pack_with_pictures_in_words_and_erases_them(own_urls, http):
    try:
        first = install(RELEASES[0]).tablee
    except ReleaseError as error:
        pytest.skip(str(error))
    with Server(**own_urls) as new, Server(command=[first], **own_urls) as old:
        ann, bob = await guests(http, [new], 2)
        pack = await upload(ann, PICTURED)
        old_ann, old_bob = ann.through(old), bob.through(old)
        match = await Match.started(old_ann, old_bob, pack=pack["key"])

        await answer_cards(match, 2, "a red square")
        await match.next_card()

        game = await old_bob.game(match.id, IN_PLAY)
        assert game["state"]["card"]["prompt"] == "Which is the same colour? (a tomato)"
        assert game == await bob.game(match.id, IN_PLAY)
        await old_ann.do("endGame", BRIEF_UPDATE, gameId=match.id)
        for program in (TABLEE, first):
            assert "Checked 1 game" in output_of(program, "verify", **own_urls)
        assert len((await my_data(old_ann))["packs"]) == 1
        await old_ann.data("mutation { deleteMe { __typename } }")
        for picture in pictures_of(pack):
            assert (await fetch(bob, f"/games/pictures/{picture['id']}")).status_code == 404
        assert "Traceback" not in old.log + new.log, old.log + new.log
