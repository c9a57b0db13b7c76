"""A refusal's reason, as a client gets it. tests/test_refusal_reasons.py checks their words."""

from api.schema import schema
from tests.support import mayage_match
from tests.support.documents import BRIEF_UPDATE
from tests.support.labyrinth_match import Match

ASTRONAUT = "Léa 👩\u200d🚀"
LOST_SEAT = "query ($id: ID!) { lostSeat(gameId: $id) }"
SHEET = "question,answer\nOne and one?,2\n"


async def refusal(client, name, **fields):
    kind = schema.mutation_type.fields[name].args["input"].type
    select = "... on Refusal { code reason limit }"
    mutation = f"mutation ($input: {kind}) {{ result: {name}(input: $input) {{ {select} }} }}"
    return tuple((await client.data(mutation, input=fields))["result"].values())


async def why_it_stops(operation):
    while (message := await operation.message())["type"] == "next":
        pass
    return message["payload"][0]["extensions"]


async def test_a_nickname_takes_an_emoji_and_its_refusal_gives_the_limit(ann, bob):
    match = await Match.seated(ann, visibility="PRIVATE")
    seat = {"gameId": match.id, "inviteCode": match.invite_code}

    refused = await refusal(bob, "joinGame", nickname="Léa\u202e", **seat)
    await bob.do("joinGame", nickname=ASTRONAUT, **seat)

    assert refused == ("INVALID_INPUT", "INVALID_NICKNAME", 20)
    assert (await ann.game(match.id, "{ seats { nickname } }"))["seats"][1]["nickname"] == ASTRONAUT


async def test_a_login_may_have_an_accent_and_its_refusal_says_what_is_wrong(ann):
    register = """mutation ($login: String!) { register(login: $login, password: "long enough") {
        ... on Refusal { reason limit }
    } }"""

    for login, answer in [
        ("léa martin", {"reason": "LOGIN_CHARACTERS", "limit": None}),
        ("lé", {"reason": "LOGIN_TOO_SHORT", "limit": 3}),
        ("é" * 33, {"reason": "LOGIN_TOO_LONG", "limit": 32}),
        ("léa.martin", {}),
    ]:
        assert await ann.data(register, login=login) == {"register": answer}


async def test_an_error_has_a_reason_too(anybody):
    for query, code, reason in [
        ('{ games(after: "x") { edges { cursor } } }', "INVALID_INPUT", "INVALID_CURSOR"),
        ("{ nothing }", "GRAPHQL_VALIDATION_FAILED", "GRAPHQL_VALIDATION_FAILED"),
    ]:
        (error,) = (await anybody.request(query))["errors"]
        assert error["extensions"] == {"code": code, "reason": reason}


async def test_a_race_says_why_it_takes_no_bot_and_no_second_seat(ann):
    race = {"mayage": {"umbrellaAward": "FIRST_CORRECT"}}
    game_id = (await ann.do("createGame", visibility="PRIVATE", rules=race))["game"]["id"]

    assert (await refusal(ann, "addBot", gameId=game_id, level="EASY"))[1] == "RACE_TAKES_NO_BOT"
    second_seat = await refusal(ann, "joinGame", gameId=game_id, extraSeat=True)
    assert second_seat[1] == "RACE_NEEDS_OWN_DEVICE"


async def test_a_pack_needs_a_name_and_a_deleted_one_opens_no_table(ann):
    blank = await mayage_match.upload(ann, SHEET, name="   ")
    pack = await mayage_match.upload(ann, SHEET, name=ASTRONAUT)
    await ann.data(
        "mutation ($key: String!) { deletePack(key: $key) { __typename } }", key=pack["key"]
    )

    assert (blank["reason"], blank["limit"]) == ("INVALID_PACK_NAME", 80)
    deleted = await refusal(
        ann, "createGame", visibility="PRIVATE", rules={"mayage": {"pack": pack["key"]}}
    )
    assert deleted == ("INVALID_INPUT", "NO_SUCH_PACK", None)


async def test_a_removed_player_is_told_so_and_a_stranger_learns_nothing(ann, bob, cleo, anybody):
    match = await Match.seated(ann, bob, visibility="PRIVATE")

    async with bob.watch(match.id) as updates:
        await updates.next()
        await ann.do("removePlayer", gameId=match.id, color="YELLOW")
        assert await why_it_stops(updates) == {"code": "NOT_FOUND", "reason": "REMOVED_BY_HOST"}

    again = await refusal(bob, "joinGame", gameId=match.id, inviteCode=match.invite_code)
    assert again[:2] == ("NOT_ALLOWED", "REMOVED_BY_HOST")
    assert (await refusal(cleo, "joinGame", gameId=match.id))[:2] == ("NOT_FOUND", "NO_SUCH_GAME")
    losses = [
        (await each.data(LOST_SEAT, id=match.id))["lostSeat"] for each in (bob, ann, cleo, anybody)
    ]
    assert losses == ["REMOVED_BY_HOST", None, None, None]
    assert await bob.data(LOST_SEAT, id="no id") == {"lostSeat": None}


async def test_a_player_whom_a_bot_replaced_is_told_so_and_keeps_their_starting_seat(
    ann, bob, cleo
):
    match = await Match.seated(ann, botTakeover="EASY", visibility="PRIVATE")
    await bob.do("joinGame", gameId=match.id, inviteCode=match.invite_code, nickname="Bob")
    select = "{ startingSeats { nickname botLevel player { id } } }"
    assert await ann.game(match.id, select) == {"startingSeats": []}
    await ann.do("startGame", BRIEF_UPDATE, gameId=match.id, firstColor="RED")

    await bob.do("leaveGame", BRIEF_UPDATE, gameId=match.id)

    assert (await refusal(bob, "leaveGame", gameId=match.id))[:2] == (
        "NOT_FOUND",
        "REPLACED_BY_BOT",
    )
    assert await bob.data(LOST_SEAT, id=match.id) == {"lostSeat": "REPLACED_BY_BOT"}
    seat = {"nickname": "Bob", "botLevel": None, "player": {"id": bob.id}}
    assert (await ann.game(match.id, select))["startingSeats"][1] == seat
    watched = await cleo.game(match.id, select, inviteCode=match.invite_code)
    assert watched["startingSeats"][1] == seat | {"nickname": None}


async def test_a_block_gives_both_players_the_same_reason(ann, bob):
    tables = {
        bob: await Match.seated(ann, visibility="PRIVATE"),
        ann: await Match.seated(bob, visibility="PRIVATE"),
    }

    await ann.data("mutation ($id: ID!) { blockPlayer(playerId: $id) { __typename } }", id=bob.id)

    for player, table in tables.items():
        refused = await refusal(player, "joinGame", gameId=table.id, inviteCode=table.invite_code)
        assert refused == ("NOT_ALLOWED", "TABLE_UNAVAILABLE", None)


async def test_an_unknown_address_is_a_page_for_a_browser_and_json_for_a_program(http, server):
    for path in ("join", "jion/ABC", "static/any/missing.js"):
        page = await http.get(server.address + path, headers={"Accept": "text/html,*/*;q=0.8"})
        answer = await http.get(server.address + path)

        assert (page.status_code, answer.status_code) == (404, 404)
        assert page.text == (await http.get(server.address)).text
        assert "default-src 'none'" in page.headers["content-security-policy"]
        assert answer.json() == {"status_code": 404, "detail": "Not Found"}
