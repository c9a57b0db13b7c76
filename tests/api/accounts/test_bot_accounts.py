import asyncio
import uuid

import asyncpg
import pytest

from tests.support.accounts import call, my_data
from tests.support.clients import Client
from tests.support.labyrinth_match import Match
from tests.support.servers import TABLEE
from tests.support.tables import refusal

CREATE_BOT = """mutation ($name: String!) { result: createBot(name: $name) {
    ... on BotCreated { token bot { name player { id name isBot } } }
    ... on Refusal { code }
} }"""
REVOKE_BOT = """mutation ($id: ID!) { result: revokeBot(playerId: $id) {
    ... on Done { ok } ... on Refusal { code }
} }"""
REGISTER = """mutation ($login: String!) {
    result: register(login: $login, password: "long enough") { ... on Refusal { code } }
}"""
QUICK_MATCH = """mutation {
    quickMatch(input: {rules: {labyrinth: {crossroads: 1, theme: "cars3"}}}) { __typename }
}"""
MY_UPDATES = "subscription { myUpdates { kind game { id version rated waitingFor myColors } } }"
LABYRINTH = {"labyrinth": {}}


async def result(client, document, **variables):
    return (await client.data(document, **variables))["result"]


@pytest.fixture
async def owner(http, server):
    client = await Client(http, server).sign_in()
    await result(client, REGISTER, login=uuid.uuid4().hex)
    return client


@pytest.fixture
def new_bot(http, server, owner):
    async def create(name="Mine"):
        created = await result(owner, CREATE_BOT, name=name)
        return Client(http, server, created["token"], created["bot"]["player"]["id"])

    return create


async def test_only_a_registered_player_makes_a_bot_and_only_they_see_its_name(owner, ann, new_bot):
    assert await result(ann, CREATE_BOT, name="Mine") == {"code": "NOT_ALLOWED"}
    for bad in ["", "a\0", "a" * 41]:
        assert await result(owner, CREATE_BOT, name=bad) == {"code": "INVALID_INPUT"}

    bot = await new_bot("Deep Otter")

    me = (await bot.data("{ me { name isBot } }"))["me"]
    assert me["isBot"]
    assert me["name"] != "Deep Otter"
    assert await owner.data("{ myBots { name } }") == {"myBots": [{"name": "Deep Otter"}]}
    assert await ann.data("{ myBots { name } }") == {"myBots": []}
    assert (await result(bot, REGISTER, login=uuid.uuid4().hex))["code"] == "NOT_ALLOWED"
    assert await result(bot, CREATE_BOT, name="Its own") == {"code": "NOT_ALLOWED"}


async def test_a_player_has_ten_bots_at_most_however_fast_they_ask(owner):
    answers = await asyncio.gather(*(result(owner, CREATE_BOT, name="One") for _ in range(13)))

    assert answers.count({"code": "LIMIT_REACHED"}) == 3


async def test_a_bot_sits_only_where_bots_are_allowed_and_is_logged_as_one(
    ann, new_bot, shared_urls
):
    bot = await new_bot()
    for_people = await Match.seated(ann)
    assert (await bot.send("joinGame", gameId=for_people.id))["code"] == "NOT_ALLOWED"
    assert (await bot.send("createGame", rules=LABYRINTH, rated=True))["code"] == "INVALID_INPUT"
    refused = await ann.send("createGame", rules=LABYRINTH, rated=True, allowBots=True)
    assert refused["code"] == "INVALID_INPUT"
    assert (await bot.do("createGame", rules=LABYRINTH))["game"]["allowBots"]

    match = await Match.started(ann, bot, allowBots=True)
    await match.play(4)

    log = await asyncpg.connect(shared_urls["DATABASE_URL"])
    actors = await log.fetch(
        "SELECT DISTINCT actor ->> 'player', actor ->> 'type' FROM commands WHERE game_id = $1",
        match.id,
    )
    await log.close()
    assert sorted(map(tuple, actors)) == sorted([(ann.id, "person"), (bot.id, "bot")])


async def test_bots_are_matched_with_bots_and_not_with_people(ann, new_bot, other_server):
    one, other = await new_bot(), (await new_bot()).through(other_server)
    async with one.socket() as socket, ann.socket() as anns_socket:
        notices = await socket.start(MY_UPDATES)
        await anns_socket.start(MY_UPDATES)
        for player in (ann, one, other):
            await player.data(QUICK_MATCH)

        matched = await notices.next()

        assert (await ann.data("{ myTicket { game { id } } }"))["myTicket"] == {"game": None}
    assert (matched["kind"], matched["game"]["rated"]) == ("MATCHED", False)
    seats = (await one.game(matched["game"]["id"]))["seats"]
    assert {seat["player"]["id"] for seat in seats} == {one.id, other.id}


async def test_revoking_a_bot_closes_its_socket_and_resigns_its_games(owner, ann, new_bot):
    bot = await new_bot()
    match = await Match.started(ann, bot, allowBots=True)
    assert await result(ann, REVOKE_BOT, id=bot.id) == {"code": "NOT_FOUND"}

    async with bot.socket() as socket:
        assert await result(owner, REVOKE_BOT, id=bot.id) == {"ok": True}
        await socket.connection.wait_closed()

    assert socket.connection.close_code == 4403
    assert await bot.data("{ me { id } }") == {"me": None}
    assert (await ann.game(match.id))["status"] == "FINISHED"


async def test_a_bot_is_banned_and_erased_with_its_owner(owner, new_bot, server):
    bot = await new_bot()

    async def admin(action):
        process = await asyncio.create_subprocess_exec(
            TABLEE, "admin", action, owner.id, env=server.environment
        )
        assert await process.wait() == 0

    await admin("ban")
    assert (await bot.send("createGame", rules=LABYRINTH))["code"] == "NOT_ALLOWED"
    await admin("unban")
    await bot.do("createGame", rules=LABYRINTH)

    await owner.data("mutation { deleteMe { __typename } }")
    assert await bot.data("{ me { id } }") == {"me": None}


async def test_a_block_covers_the_bots_of_whoever_is_blocked(owner, ann, new_bot):
    bot = await new_bot()
    table = await Match.seated(ann, bot, allowBots=True)

    await call(ann, "blockPlayer", playerId=owner.id)

    assert len((await ann.game(table.id))["seats"]) == 1
    assert await refusal(await new_bot(), "joinGame", gameId=table.id) == "NOT_ALLOWED"
    assert await refusal(ann, "joinGame", gameId=(await Match.seated(bot)).id) == "NOT_ALLOWED"


async def test_blocking_a_bot_blocks_its_owner_unnamed_and_outlasts_the_bot(owner, ann, new_bot):
    bot, table = await new_bot(), await Match.seated(ann, allowBots=True)

    assert (await call(ann, "blockPlayer", playerId=bot.id)).get("ok")
    await result(owner, REVOKE_BOT, id=bot.id)

    assert (await my_data(ann))["blocked_players"] == [bot.id]
    for blocked in (owner, await new_bot()):
        assert await refusal(blocked, "joinGame", gameId=table.id) == "NOT_ALLOWED"
    await call(ann, "unblockPlayer", playerId=bot.id)
    assert await refusal(owner, "joinGame", gameId=table.id) is None


async def test_an_owners_data_holds_what_their_bots_typed(owner, new_bot):
    await Match.seated(await new_bot("Deep Otter"), visibility="PRIVATE", nickname="Otto")

    (bot,) = (await my_data(owner))["bots"]

    assert (bot["label"], [kept["text"] for kept in bot["typed_texts"]]) == ("Deep Otter", ["Otto"])
