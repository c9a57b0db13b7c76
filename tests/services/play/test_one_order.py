"""Promises 2 and 3: a game has one order of events, and a command is applied once."""

import asyncio
from collections import Counter

from tests.support.background import open_transaction, until_blocked
from tests.support.clients import Client, events_of, versions_of
from tests.support.documents import BRIEF_UPDATE, EVENT
from tests.support.labyrinth_match import Match

SEAT = "{ __typename version game { myColors } }"
RULES = {"labyrinth": {}}


def verdicts(answers):
    return Counter(answer.get("code", "accepted") for answer in answers)


async def race(database, shared_urls, *commands):
    """Holds each command at its append until all have been decided, one on each replica."""
    async with open_transaction(shared_urls["DATABASE_URL"]) as gate:
        await gate.execute("LOCK commands IN SHARE MODE")
        answers = asyncio.gather(*commands)
        await until_blocked(database, statements=len(commands))
    return await answers


async def test_of_many_who_join_through_two_replicas_all_who_are_accepted_have_a_seat(
    http, ann, server, other_server
):
    crowd = [await Client(http, replica).sign_in() for replica in [server, other_server] * 4]
    for _ in range(3):
        match = await Match.seated(ann)

        answers = await asyncio.gather(
            *(guest.send("joinGame", SEAT, gameId=match.id) for guest in crowd)
        )

        assert verdicts(answers) == {"accepted": 3, "GAME_FULL": 5}
        promised = {
            answer["game"]["myColors"][0]: guest.id
            for guest, answer in zip(crowd, answers, strict=True)
            if "game" in answer
        }
        for replica in (server, other_server):
            game = await ann.through(replica).game(match.id, "{ seats { color player { id } } }")
            seats = {seat["color"]: seat["player"]["id"] for seat in game["seats"]}
            assert seats == {"RED": ann.id, **promised}


async def test_the_loser_of_a_race_is_decided_again(
    ann, bob, cleo, other_server, shared_database, shared_urls
):
    match = await Match.seated(ann)
    joins = [
        guest.do("joinGame", SEAT, gameId=match.id) for guest in (bob, cleo.through(other_server))
    ]

    answers = await race(shared_database, shared_urls, *joins)

    seats = sorted((answer["version"], *answer["game"]["myColors"]) for answer in answers)
    assert seats == [(3, "YELLOW"), (4, "GREEN")]


async def test_the_loser_of_a_race_is_refused_if_it_expected_a_version(
    ann, bob, cleo, other_server, shared_database, shared_urls
):
    match = await Match.seated(ann)
    joins = [
        guest.send("joinGame", SEAT, gameId=match.id, expectedVersion=2)
        for guest in (bob, cleo.through(other_server))
    ]

    answers = await race(shared_database, shared_urls, *joins)

    assert verdicts(answers) == {"accepted": 1, "VERSION_CONFLICT": 1}


async def test_moves_that_race_through_two_replicas_give_everybody_one_order(
    ann, bob, server, other_server
):
    match = await Match.started(ann, bob)
    start = (await ann.game(match.id, "{ version }"))["version"]
    select = f"{{ __typename version events {EVENT} }}"
    accepted = []
    async with (
        ann.watch(match.id, select, afterVersion=start) as here,
        ann.through(other_server).watch(match.id, select, afterVersion=start) as there,
    ):
        for _ in range(6):
            player, name, fields = await match.next_move(to_win=False)
            answers = await asyncio.gather(
                *(
                    player.through(replica).send(name, select, **fields)
                    for replica in [server, other_server] * 2
                )
            )
            assert verdicts(answers)["accepted"] == 1
            accepted += [answer for answer in answers if "events" in answer]

        end = accepted[-1]["version"]
        assert versions_of(accepted) == list(range(start + 1, end + 1))
        assert events_of(await here.until(end)) == events_of(accepted)
        assert events_of(await there.until(end)) == events_of(accepted)


async def test_a_stale_replica_checks_the_log_before_it_refuses(ann, bob, other_server):
    match = await Match.seated(ann)
    await bob.through(other_server).do("joinGame", SEAT, gameId=match.id)

    answer = await ann.send("startGame", BRIEF_UPDATE, gameId=match.id, expectedVersion=3)

    assert answer["game"]["status"] == "PLAYING"


async def test_a_stale_replica_checks_the_log_before_it_accepts(ann, bob, other_server):
    match = await Match.seated(ann, bob)
    await bob.through(other_server).do("leaveGame", SEAT, gameId=match.id)

    answer = await ann.send("startGame", BRIEF_UPDATE, gameId=match.id)

    assert answer["code"] == "TOO_FEW_PLAYERS"


async def test_a_stale_replica_checks_the_log_before_it_answers(ann, bob, other_server):
    match = await Match.seated(ann)
    await bob.through(other_server).do("joinGame", SEAT, gameId=match.id)

    assert await ann.game(match.id, "{ version }") == {"version": 3}


async def test_moves_stay_out_of_the_feed(ann, bob, shared_database):
    match = await Match.started(ann, bob)
    await match.play(2, to_win=False)
    await bob.do("leaveGame", BRIEF_UPDATE, gameId=match.id)

    await shared_database.fetch("SELECT advance_feed()")
    first_events = await shared_database.fetch_value(
        "SELECT array_agg(events -> 0 ->> 'type' ORDER BY position)"
        " FROM feed JOIN commands USING (game_id, previous_version) WHERE game_id = $1",
        match.id,
    )
    assert first_events == ["GameCreated", "SeatTaken", "GameStarted", "PlayerResigned"]


async def test_a_command_sent_again_later_gets_its_first_answer_from_either_replica(
    ann, bob, server, other_server
):
    match = await Match.started(ann, bob)
    insertion = {"gameId": match.id, "arrow": "TOP_1", "commandId": "once"}
    first = await ann.do("insertTile", **insertion)
    *_, last = await match.play(3, to_win=False)  # so that the insertion is legal again

    for replica in (server, other_server):
        assert await ann.through(replica).send("insertTile", **insertion) == first

    assert await ann.game(match.id, "{ version }") == {"version": last["version"]}


async def test_a_command_sent_through_two_replicas_at_once_is_applied_once(
    ann, other_server, shared_database, shared_urls
):
    match = await Match.seated(ann, visibility="PRIVATE")
    joins = [
        sender.do("joinGame", gameId=match.id, extraSeat=True, commandId="once")
        for sender in (ann, ann.through(other_server))
    ]

    one, other = await race(shared_database, shared_urls, *joins)

    assert one == other
    assert await ann.game(match.id, "{ myColors }") == {"myColors": ["RED", "YELLOW"]}


async def test_a_game_created_through_two_replicas_at_once_is_one_game(
    ann, other_server, shared_database, shared_urls
):
    creations = [
        sender.do("createGame", rules=RULES, commandId="once")
        for sender in (ann, ann.through(other_server))
    ]

    one, other = await race(shared_database, shared_urls, *creations)

    assert one == other == await ann.do("createGame", rules=RULES, commandId="once")
    listed = await ann.data(
        "query ($id: ID) { games(filter: {playerId: $id}) { edges { node { id } } } }", id=ann.id
    )
    assert listed["games"]["edges"] == [{"node": {"id": one["game"]["id"]}}]


async def test_a_command_id_belongs_to_one_player_and_one_request(ann, bob, other_server):
    anns = await ann.do("createGame", BRIEF_UPDATE, rules=RULES, commandId="1")
    bobs = await bob.do("createGame", BRIEF_UPDATE, rules=RULES, commandId="1")
    changed = await ann.through(other_server).send(
        "createGame", BRIEF_UPDATE, rules=RULES, commandId="1", maxPlayers=2
    )

    assert anns["game"]["id"] != bobs["game"]["id"]
    assert changed["code"] == "COMMAND_ID_REUSED"
