"""Challenges between people, and to bots."""

import asyncio

import pytest

from tests.support.accounts import call, my_data, register
from tests.support.clients import eventually
from tests.support.commands import tablee
from tests.support.documents import BRIEF_UPDATE
from tests.support.tables import LABYRINTH, MAYAGE, guests, next_where, open_table, start_table

UPDATES = (
    "subscription ($kinds: [GameKind!]) { challengeUpdates(kinds: $kinds) { id status gameId } }"
)
SEATS = "{ status visibility rated turnSeconds seats { player { id } } }"


async def challenge(player, rival, rules=LABYRINTH, **terms):
    return await call(player, "challenge", input={"playerId": rival.id, "rules": rules, **terms})


async def meet(one, other):
    await other.do("leaveGame", BRIEF_UPDATE, gameId=await start_table(one, other))


async def bot_of(owner):
    await register(owner)
    made, bot = await call(owner, "createBot", name="Mine"), owner.through(owner.server)
    bot.token, bot.id = made["token"], made["bot"]["player"]["id"]
    return bot


async def statuses(player):
    listed = (await player.data("{ myChallenges { status } }"))["myChallenges"]
    return [each["status"] for each in listed]


@pytest.fixture
async def met(ann, bob):
    await meet(ann, bob)


@pytest.mark.usefixtures("met")
async def test_an_accepted_challenge_starts_one_game_and_tells_both(ann, bob, other_server):
    async with ann.socket() as anns, bob.through(other_server).socket() as bobs:
        sent, received = await anns.start(UPDATES), await bobs.start(UPDATES)
        assert await received.next() == []
        first = await challenge(ann, bob, MAYAGE, commandId="1", rated=True, turnSeconds=90)
        assert first == await challenge(ann, bob, MAYAGE, commandId="1")
        (offer,) = await received.next()

        answers = await asyncio.gather(
            *(
                call(one, "acceptChallenge", id=offer["id"])
                for one in (bob, bob.through(other_server))
            )
        )
        (seen,) = await next_where(sent, lambda listed: listed and listed[0]["gameId"])

    assert {answer["gameId"] for answer in answers} == {seen["gameId"]}
    assert await ann.game(seen["gameId"], SEATS) == {
        "status": "PLAYING",
        "visibility": "PUBLIC",
        "rated": True,
        "turnSeconds": 90,
        "seats": [{"player": {"id": ann.id}}, {"player": {"id": bob.id}}],
    }
    assert (await call(ann, "declineChallenge", id=offer["id"]))["reason"] == "CHALLENGE_OVER"
    assert (await challenge(ann, bob))["status"] == "PENDING"


async def test_a_person_is_challenged_only_by_those_they_have_played_and_will_play(ann, bob, cleo):
    async def reasons():
        return {(await challenge(ann, rival)).get("reason") for rival in (ann, bob, cleo)}

    await open_table(ann, bob)
    await start_table(ann, bob, cleo, visibility="PRIVATE", sit=False)
    assert await reasons() == {"CANNOT_CHALLENGE"}

    await meet(ann, bob)
    await meet(ann, cleo)
    await call(bob, "setTakesChallenges", takes=False)
    await call(cleo, "blockPlayer", playerId=ann.id)
    assert await reasons() == {"CANNOT_CHALLENGE"}
    assert (await my_data(bob))["takes_challenges"] is False

    await call(bob, "setTakesChallenges", takes=True)
    assert (await challenge(ann, bob))["status"] == "PENDING"


@pytest.mark.usefixtures("met")
@pytest.mark.parametrize("status", ["DECLINED", "CANCELLED", "LAPSED"])
async def test_one_that_is_not_accepted_starts_nothing_and_cannot_be_sent_again_at_once(
    ann, bob, cleo, sql, status
):
    sent = (await challenge(ann, bob))["id"]
    assert (await call(cleo, "declineChallenge", id=sent))["reason"] == "NO_SUCH_CHALLENGE"
    assert (await call(ann, "acceptChallenge", id=sent))["reason"] == "NO_SUCH_CHALLENGE"
    async with ann.socket() as socket:
        updates = await socket.start(UPDATES)
        await updates.next()
        if status == "LAPSED":
            await sql.execute("UPDATE challenges SET expires_at = now() WHERE id = $1", sent)
        else:
            await call(bob if status == "DECLINED" else ann, "declineChallenge", id=sent)

        assert await updates.next() == [{"id": sent, "status": status, "gameId": None}]
    assert (await call(bob, "acceptChallenge", id=sent))["reason"] == "CHALLENGE_OVER"
    assert (await challenge(ann, bob))["reason"] == "CHALLENGED_ALREADY"


@pytest.mark.usefixtures("met")
async def test_a_block_hides_a_challenge_without_telling_its_sender(ann, bob):
    sent = (await challenge(ann, bob))["id"]
    await call(bob, "blockPlayer", playerId=ann.id)

    assert (await statuses(ann), await statuses(bob)) == (["PENDING"], [])
    assert (await call(bob, "acceptChallenge", id=sent))["reason"] == "NO_SUCH_CHALLENGE"


@pytest.mark.usefixtures("met")
async def test_accepting_again_finishes_what_a_crash_has_interrupted(ann, bob, sql):
    sent = (await challenge(ann, bob))["id"]
    await sql.execute("UPDATE challenges SET answer = 'ACCEPTED' WHERE id = $1", sent)

    assert await statuses(ann) == ["PENDING"]
    assert (await call(bob, "acceptChallenge", id=sent))["gameId"]


@pytest.mark.usefixtures("met")
@pytest.mark.parametrize(
    ("terms", "reason"),
    [
        ({"rules": {"mayage": {"gameMaster": True}}}, "MATCH_HAS_NO_GAME_MASTER"),
        ({"turnSeconds": 0}, "PUBLIC_NEEDS_CLOCK"),
        ({"playerId": "nobody"}, "CANNOT_CHALLENGE"),
    ],
)
async def test_what_cannot_be_played_is_refused(ann, bob, terms, reason):
    assert (await challenge(ann, bob, **terms))["reason"] == reason


async def test_a_bot_is_listed_and_takes_a_strangers_challenge_while_it_listens(
    http, own_server, own_urls
):
    async def online():
        return (await ann.data("{ botsOnline { kinds player { id } } }"))["botsOnline"]

    ann, owner = await guests(http, [own_server], 2)
    bot = await bot_of(owner)
    assert (await challenge(ann, bot))["reason"] == "CANNOT_CHALLENGE"

    async with bot.socket() as socket:
        await (await socket.start(UPDATES, kinds=["LABYRINTH"])).next()
        assert await online() == [{"kinds": ["LABYRINTH"], "player": {"id": bot.id}}]
        assert (await challenge(ann, bot, MAYAGE))["reason"] == "CANNOT_CHALLENGE"
        assert (await challenge(ann, bot, rated=True))["reason"] == "RATED_TAKES_NO_BOT"
        accepted = await call(bot, "acceptChallenge", id=(await challenge(ann, bot))["id"])

    async def is_gone():
        return not await online()

    await eventually(is_gone)
    assert (await ann.game(accepted["gameId"], "{ allowBots }"))["allowBots"]
    await tablee("verify", **own_urls)


@pytest.mark.usefixtures("met")
async def test_a_banned_players_challenge_cannot_be_accepted(ann, bob, sql):
    sent = (await challenge(ann, bob))["id"]
    await sql.execute("UPDATE players SET banned_at = now() WHERE id = $1", ann.id)

    assert (await call(bob, "acceptChallenge", id=sent)).get("reason") == "NO_SUCH_CHALLENGE"


@pytest.mark.usefixtures("met")
async def test_starting_a_game_cancels_the_other_challenges_that_a_person_has_sent(ann, bob, cleo):
    await meet(ann, cleo)
    to_bob, to_cleo = [(await challenge(ann, rival))["id"] for rival in (bob, cleo)]

    await call(bob, "acceptChallenge", id=to_bob)

    assert (await statuses(bob), await statuses(cleo)) == (["ACCEPTED"], ["CANCELLED"])
    assert (await call(cleo, "acceptChallenge", id=to_cleo))["reason"] == "CHALLENGE_OVER"


@pytest.mark.usefixtures("met")
@pytest.mark.parametrize("is_mutual", [False, True])
async def test_of_two_accepted_at_once_only_one_starts(ann, bob, cleo, other_server, is_mutual):
    await meet(ann, cleo)
    sender, rival = (bob, ann) if is_mutual else (ann, cleo)
    sent = {
        bob: await challenge(ann, bob),
        rival.through(other_server): await challenge(sender, rival),
    }

    answers = await asyncio.gather(
        *(call(player, "acceptChallenge", id=each["id"]) for player, each in sent.items())
    )

    assert {each.get("status") or each["reason"] for each in answers} == {
        "ACCEPTED",
        "CHALLENGE_OVER",
    }
    assert sorted(await statuses(ann)) == ["ACCEPTED", "CANCELLED"]
