import asyncio

from services.lobby.rematches import MAX_ATTEMPTS
from tests.support.documents import BRIEF_UPDATE
from tests.support.mayage_match import upload
from tests.support.tables import (
    fetch,
    follow_table,
    next_where,
    open_table,
    refusal,
    start_table,
    stored_commands,
)

SHEET = "deck,question,answer\numbrella,Which animal holds hands?,otter\n"
REMATCH = """mutation ($id: ID!) { rematch(gameId: $id) {
    ... on Refusal { code }
    ... on GameUpdate { game {
        id status rematchOf turnSeconds visibility host { id }
        seats { color nickname botLevel player { id } }
    } }
} }"""


async def ask(player, game_id):
    answer = (await player.data(REMATCH, id=game_id))["rematch"]
    return answer.get("game") or answer["code"]


async def finished(host, *others, **options):
    game_id = await start_table(host, *others, visibility="PRIVATE", **options)
    await host.do("endGame", BRIEF_UPDATE, gameId=game_id)
    return game_id


def seating(game):
    return [(seat["color"], seat["botLevel"] or seat["player"]["id"]) for seat in game["seats"]]


async def test_a_rematch_keeps_the_seats_and_options_and_starts_when_all_have_asked(ann, bob, cleo):
    old = await start_table(ann, bob, turnSeconds=90)
    assert await ask(bob, old) == "WRONG_PHASE"
    await bob.do("leaveGame", BRIEF_UPDATE, gameId=old)
    assert await ask(cleo, old) == "NOT_ALLOWED"

    async with ann.socket() as socket:
        news = await follow_table(socket, old)
        offered = await ask(bob, old)
        await next_where(news, lambda update: update["rematchWantedBy"] == ["YELLOW"])
    assert offered == await ask(bob, old)
    assert (offered["status"], offered["rematchOf"], offered["turnSeconds"]) == ("OPEN", old, 90)
    assert await refusal(cleo, "joinGame", gameId=offered["id"]) == "NOT_ALLOWED"
    joinable = await cleo.data("{ games(filter: {joinable: true}) { edges { node { id } } } }")
    assert offered["id"] not in str(joinable)

    accepted = await ask(ann, old)
    assert (accepted["id"], accepted["status"]) == (offered["id"], "PLAYING")
    assert seating(accepted) == [("RED", ann.id), ("YELLOW", bob.id)]


async def test_a_rematch_brings_back_bots_and_a_shared_device_with_its_nicknames(ann, bob):
    old = await open_table(ann, bots=["HARD"], visibility="PRIVATE", nickname="Zoé")
    await ann.do("joinGame", BRIEF_UPDATE, gameId=old, extraSeat=True, nickname="Tom")
    for name in ("startGame", "endGame"):
        await ann.do(name, BRIEF_UPDATE, gameId=old)

    game = await ask(ann, old)

    assert (game["status"], game["visibility"]) == ("PLAYING", "PRIVATE")
    assert seating(game) == [("RED", ann.id), ("YELLOW", "HARD"), ("GREEN", ann.id)]
    assert [seat["nickname"] for seat in game["seats"]] == ["Zoé", None, "Tom"]
    assert await ask(bob, old) == "NOT_FOUND"


async def test_a_rematch_drops_a_blank_nickname_that_release_1_stored(ann, bob, server):
    old = await finished(ann, bob, nickname="Zoé")
    await fetch(server, "UPDATE typed_texts SET text = $2 WHERE game_id = $1", old, "\u3164")

    assert [seat["nickname"] for seat in (await ask(ann, old))["seats"]] == [None]


async def test_a_game_master_or_the_owner_of_the_pack_must_ask_first(ann, bob, cleo):
    pack = await upload(ann, SHEET, language="en")
    assert "key" in pack, pack
    for rules in ({"gameMaster": True}, {"pack": pack["key"]}):
        old = await finished(ann, bob, cleo, rules={"mayage": rules})
        assert await ask(bob, old) == "NOT_ALLOWED"

        games = [await ask(player, old) for player in (ann, bob, cleo)]

        assert [game["status"] for game in games] == ["OPEN", "OPEN", "PLAYING"]
        assert games[-1]["host"]["id"] == ann.id


async def test_a_rematch_that_all_have_left_can_be_asked_for_again_up_to_a_limit(ann, bob):
    async def ask_and_leave(game_id):
        table = (await ask(ann, game_id))["id"]
        await ann.do("leaveGame", BRIEF_UPDATE, gameId=table)
        return table

    old, worn_out = await finished(ann, bob), await finished(ann, bob)
    called_off = await ask_and_leave(old)
    attempts = {await ask_and_leave(worn_out) for _ in range(MAX_ATTEMPTS)}

    offered, accepted = await ask(bob, old), await ask(ann, old)

    assert called_off != offered["id"] == accepted["id"]
    assert (accepted["status"], accepted["rematchOf"]) == ("PLAYING", old)
    assert len(attempts) == MAX_ATTEMPTS
    assert await ask(bob, worn_out) == "WRONG_PHASE"


async def test_a_private_rematch_that_started_without_a_player_is_not_shown_to_them(ann, bob, cleo):
    old = await finished(ann, bob, cleo)
    offered = await ask(ann, old)
    await ask(bob, old)

    await ann.do("startGame", BRIEF_UPDATE, gameId=offered["id"])

    assert await ask(cleo, old) == "WRONG_PHASE"


async def test_all_who_ask_at_once_on_two_replicas_reach_one_game(ann, bob, server, other_server):
    for _ in range(5):
        old = await finished(ann, bob, bots=["EASY"])
        askers = [player.through(at) for player in (ann, bob) for at in (server, other_server)]

        answers = await asyncio.gather(*(ask(player, old) for player in askers))

        (new,) = {game["id"] for game in answers}
        game = await ask(ann, old)
        assert seating(game) == [("RED", ann.id), ("YELLOW", bob.id), ("GREEN", "EASY")]
        assert str(await stored_commands(server, new)).count("GameStarted") == 1


async def test_whoever_has_the_old_code_can_follow_until_a_player_is_sent_away(
    ann, bob, cleo, anybody
):
    follow = """subscription ($id: ID!, $code: String) {
        tableUpdates(gameId: $id, inviteCode: $code) { rematch { gameId inviteCode joined } }
    }"""
    old = await finished(ann, bob, cleo)
    code = (await ann.game(old, "{ inviteCode }"))["inviteCode"]

    async with anybody.socket() as projector, cleo.socket() as awaited:
        news = await projector.start(follow, id=old, code=code)
        offered = await ask(ann, old)
        rematch = (await next_where(news, lambda update: update["rematch"]))["rematch"]
        assert (rematch["gameId"], rematch["joined"]) == (offered["id"], False)
        assert await anybody.game(offered["id"], "{ id }", inviteCode=code) is None
        assert await anybody.game(offered["id"], "{ id }", inviteCode=rematch["inviteCode"])

        await ask(bob, old)
        await ann.do("removePlayer", BRIEF_UPDATE, gameId=offered["id"], color="YELLOW")

        await next_where(news, lambda update: update["rematch"] is None)
        assert (await (await awaited.start(follow, id=old)).next())["rematch"] == rematch
