"""How many bytes of packs a player may keep, an address may upload, and a request may list."""

import asyncio
import itertools

import pytest

from tests.api.mayage.editing import CAT, add_picture, save
from tests.services.packs.pictures import noise, saved
from tests.support.accounts import call, my_data, register
from tests.support.clients import Client
from tests.support.documents import BRIEF_UPDATE
from tests.support.mayage_match import Match, pack_input, upload
from tests.support.servers import Server

# A pack of one card takes about 290,000 bytes, with the shipped cards that fill its other worlds.
ROOM_FOR_THREE, ROOM_FOR_FIVE = 1_015_000, 1_595_000
SHEET = "world,question,answer\nNumbers,What is 6 + 9?,15\n"

_addresses = (f"203.0.113.{number}" for number in itertools.count(1))  # only ever in a header


@pytest.fixture(scope="module")
def limited(shared_urls):
    with Server(
        **shared_urls,
        TABLEE_RATE_LIMITS="on",
        TABLEE_TRUSTED_PROXIES="127.0.0.1",
        TABLEE_MAX_PLAYER_PACK_BYTES=ROOM_FOR_THREE,
        TABLEE_PACK_BYTES_PER_ADDRESS=f"{ROOM_FOR_FIVE}/1d",
        TABLEE_GUEST_PACK_BYTES_PER_ADDRESS=f"{ROOM_FOR_FIVE}/1d",
    ) as running:
        yield running
        assert "Traceback" not in running.log, running.log


@pytest.fixture
def guest(http, limited):
    http.headers["X-Forwarded-For"] = next(_addresses)
    return lambda: Client(http, limited).sign_in()


async def replace(owner, key, sheet=SHEET):
    return await call(owner, "replacePack", key=key, input=pack_input(sheet))


async def use(owner, key):
    await owner.do(
        "createGame", BRIEF_UPDATE, rules={"mayage": {"pack": key}}, visibility="PRIVATE"
    )


async def test_the_versions_that_games_have_used_count_against_a_players_quota(guest):
    ann = await guest()
    key = (await upload(ann, SHEET))["key"]
    for _ in range(2):
        await use(ann, key)
        assert "key" in await replace(ann, key)
    await use(ann, key)

    refused = await replace(ann, key)

    assert refused["code"] == "LIMIT_REACHED"
    assert "1,015,000 bytes" in refused["message"]
    assert "TABLEE_MAX_PLAYER_PACK_BYTES" in refused["message"]
    assert len((await my_data(ann))["packs"]) == 3


async def test_uploads_at_once_keep_to_the_quota_and_deleting_makes_room(guest):
    ann = await guest()

    answers = await asyncio.gather(*(upload(ann, SHEET) for _ in range(5)))

    keys = [answer["key"] for answer in answers if "key" in answer]
    assert len(keys) == 3
    await call(ann, "deletePack", key=keys[0])
    assert "key" in await upload(ann, SHEET), "and the refused ones cost the address nothing"


async def test_guests_and_new_accounts_share_a_quota_at_their_address_and_older_ones_another(
    guest, http, sql
):
    async def uploads(is_old):
        answers = []
        for number in range(6):
            player = await guest()
            if is_old or number % 2:
                await register(player)
            if is_old:
                aged = "UPDATE players SET created_at = now() - interval '8 days' WHERE id = $1"
                await sql.execute(aged, player.id)
            answers.append(await upload(player, SHEET))
        return answers

    for is_old, setting in [(False, "TABLEE_GUEST_PACK_BYTES"), (True, "TABLEE_PACK_BYTES")]:
        *accepted, refused = await uploads(is_old)

        assert all("key" in answer for answer in accepted)
        assert refused["code"] == "RATE_LIMITED"
        assert f"{setting}_PER_ADDRESS" in refused["message"]
    http.headers["X-Forwarded-For"] = next(_addresses)
    assert "key" in await upload(await guest(), SHEET)


async def test_a_player_who_is_already_past_the_quota_keeps_everything(
    ann, bob, guest, limited, sql
):
    keys = [(await upload(ann, SHEET))["key"] for _ in range(20)]
    await sql.execute("UPDATE materials SET bytes = NULL WHERE owner_id = $1", ann.id)  # release 1
    ann, bob = ann.through(limited), bob.through(limited)

    assert (await upload(ann, SHEET))["code"] == "LIMIT_REACHED"

    listed = (await ann.data("{ packs { key cards { prompt } } }"))["packs"]
    assert {pack["key"] for pack in listed if pack["cards"]} == set(keys)
    assert len((await my_data(ann))["packs"]) == 20
    await Match.started(ann, bob, pack=keys[0])
    smaller = pack_input(SHEET, onlyMyCards=True)
    assert "key" in await call(ann, "replacePack", key=keys[1], input=smaller)
    assert "key" in await call(ann, "deletePack", key=keys[2])
    assert (await call(ann, "deleteMe"))["ok"]


async def test_cards_past_the_limit_of_one_request_are_listed_a_pack_at_a_time(ann):
    sheet = "question,answer\n" + "".join(f"{n:0>490}?,{n}\n" for n in range(1000))
    key = (await upload(ann, sheet))["key"]

    def listing(times):
        return " ".join(f"as{number}: cards {{ key }}" for number in range(times))

    (error, *_) = (await ann.request(f'{{ pack(key: "{key}") {{ {listing(18)} }} }}'))["errors"]

    assert error["extensions"]["code"] == "LIMIT_REACHED"
    assert "8,388,608 bytes" in error["message"]
    assert (
        len((await ann.data(f'{{ pack(key: "{key}") {{ {listing(1)} }} }}'))["pack"]["as0"]) == 1000
    )


@pytest.mark.lengthy
async def test_pictures_count_against_the_quota_and_so_does_a_copy_with_its_own(guest, http):
    ann = await guest()
    first, second = (saved(noise(750, seed), "JPEG", quality=95) for seed in (1, 2))  # 343 kB
    picture = {"id": (await add_picture(ann, first))["id"], "description": "snow"}
    key = (await save(ann, [CAT | {"world": "nature", "picture": picture}]))["key"]
    code = (await call(ann, "sharePack", key=key))["shareCode"]
    await upload(ann, SHEET)
    assert (await add_picture(ann, second))["reason"] == "PACK_STORAGE_FULL"
    assert (await add_picture(ann, first))["id"] == picture["id"]

    http.headers["X-Forwarded-For"] = next(_addresses)
    bob = await guest()
    others = [(await upload(bob, SHEET))["key"] for _ in range(2)]
    assert (await call(bob, "copyPack", code=code))["reason"] == "PACK_STORAGE_FULL"
    assert (await my_data(bob))["pictures"] == []
    await call(bob, "deletePack", key=others[0])
    assert "key" in await call(bob, "copyPack", code=code)


async def test_guesses_at_a_link_are_limited_and_right_ones_cost_nothing(guest):
    ann = await guest()
    code = (await call(ann, "sharePack", key=(await save(ann, [CAT]))["key"]))["shareCode"]

    async def reason(code):
        document = "query ($it: String!) { sharedPack(code: $it) { ... on Refusal { reason } } }"
        return (await ann.data(document, it=code))["sharedPack"].get("reason")

    assert {await reason(code) for _ in range(25)} == {None}
    assert {await reason(f"{n:022}") for n in range(20)} == {"NO_SUCH_PACK_LINK"}
    assert await reason(code) == "RATE_LIMITED"
