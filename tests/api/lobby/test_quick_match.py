import asyncio
from collections import Counter

import pytest

from tests.support.accounts import call
from tests.support.clients import eventually
from tests.support.documents import BRIEF_UPDATE
from tests.support.tables import (
    LABYRINTH,
    MAYAGE,
    TICKET,
    fetch,
    guests,
    matched,
    next_where,
    play_with_bots,
    quick_match,
    ticket_of,
)

FOLLOW = f"subscription {{ ticketUpdates {TICKET} }}"
EXPERT = {"labyrinth": {"expert": True}}


@pytest.fixture(autouse=True)
async def empty_queue(server):
    await fetch(server, "DELETE FROM tickets")


async def cancel(player):
    answer = await player.data("mutation { cancelQuickMatch { __typename } }")
    return answer["cancelQuickMatch"]["__typename"]


async def until_gone(server, player):
    query = "SELECT 1 FROM tickets WHERE player_id = $1 AND present_until < now()"
    await eventually(lambda: fetch(server, query, player.id))


async def test_players_meet_by_game_variant_and_size(http, server, other_server):
    wishes = [(LABYRINTH, 2), (EXPERT, 2), (MAYAGE, 2), (LABYRINTH, 3)] * 2 + [(LABYRINTH, 3)]
    players = await guests(http, [server, other_server], len(wishes))

    for player, wish in zip(players, wishes, strict=True):
        await quick_match(player, *wish)
    ids = await matched(*players)

    assert ids == [*ids[:4], *ids[:4], ids[3]]
    games = [await player.game(id_) for player, id_ in zip(players[:4], ids, strict=False)]
    assert [(game["kind"], game["rules"].get("expert"), len(game["seats"])) for game in games] == [
        ("LABYRINTH", False, 2),
        ("LABYRINTH", True, 2),
        ("MAYAGE", None, 2),
        ("LABYRINTH", False, 3),
    ]
    for game in games:
        assert (game["status"], game["rated"], game["host"]) == ("PLAYING", True, None)
        assert game["deadline"]


async def test_a_wish_that_no_table_could_meet_is_refused(ann, anybody):
    for rules, size in [(LABYRINTH, 1), (LABYRINTH, 5), ({"mayage": {"gameMaster": True}}, 2)]:
        assert await quick_match(ann, rules, size) == {"code": "INVALID_INPUT"}
    assert await quick_match(anybody) == {"code": "NOT_SIGNED_IN"}
    assert await ticket_of(ann) is None


async def test_a_wrong_size_is_refused_in_the_name_of_the_field_that_gave_it(ann):
    answer = await ann.data("""mutation {
        quickMatch(input: {rules: {labyrinth: {}}, players: 9}) { ... on Refusal { message } }
    }""")

    assert answer["quickMatch"] == {"message": "Set players from 2 to 4."}


async def test_the_stream_of_a_ticket_ends_with_its_game(ann, bob, other_server):
    await quick_match(ann)
    async with ann.socket() as socket:
        ticket = await socket.start(FOLLOW)
        assert (await ticket.next())["game"] is None

        await quick_match(bob.through(other_server))

        last = await next_where(ticket, lambda update: update["game"])
        assert [last["game"]["id"]] == await matched(bob)
        assert await ticket.next() is None


async def test_asking_again_keeps_the_place_then_the_game_and_after_it_starts_anew(ann, bob):
    first = await quick_match(ann)
    assert await quick_match(ann) == first
    await quick_match(bob)
    (game_id,) = await matched(ann)
    assert (await quick_match(ann, MAYAGE))["game"] == {"id": game_id}
    assert await cancel(ann) == "Ticket"

    await bob.do("leaveGame", BRIEF_UPDATE, gameId=game_id)

    assert await cancel(bob) == "Done"
    assert await play_with_bots(ann, "EASY") == {"code": "WRONG_PHASE"}
    again = await quick_match(ann)
    assert again["game"] is None
    assert again["since"] > first["since"]


async def test_nobody_is_matched_after_cancelling_closing_the_socket_or_falling_silent(
    http, server
):
    cancelled, closed, silent, *present = await guests(http, [server], 7)
    for player in (silent, cancelled, closed):
        await quick_match(player, players=4)
    assert await cancel(cancelled) == "Done"
    async with closed.socket() as socket:
        await (await socket.start(FOLLOW)).next()
    await until_gone(server, closed)
    await until_gone(server, silent)

    for player in present:
        await quick_match(player, players=4)

    assert len(set(await matched(*present))) == 1
    assert await ticket_of(cancelled) is None
    assert [(await ticket_of(player))["game"] for player in (closed, silent)] == [None, None]


async def test_a_player_is_not_matched_with_somebody_who_blocked_them(ann, bob, cleo):
    await bob.data("mutation ($id: ID!) { blockPlayer(playerId: $id) { __typename } }", id=ann.id)

    for player in (ann, bob, cleo):
        await quick_match(player)

    assert len(set(await matched(ann, cleo))) == 1
    assert (await ticket_of(bob))["game"] is None


async def test_bots_fill_the_table_of_an_unrated_game_but_not_of_a_race(ann, bob):
    assert await play_with_bots(ann, "HARD") == {"code": "WRONG_PHASE"}
    await quick_match(ann, players=3)
    await quick_match(bob, {"mayage": {"umbrellaAward": "FIRST_CORRECT"}})

    ticket = await play_with_bots(ann, "HARD")

    game = await ann.game(ticket["game"]["id"], "{ rated seats { botLevel } }")
    assert [seat["botLevel"] for seat in game["seats"]] == [None, "HARD", "HARD"]
    assert not game["rated"]
    assert await play_with_bots(bob, "HARD") == {"code": "INVALID_INPUT"}


async def test_100_players_who_ask_at_once_on_two_replicas_each_end_in_exactly_one_game(
    http, server, other_server
):
    players = await guests(http, [server, other_server], 100)

    async def wait_for_a_game(player):
        async with player.socket() as socket:
            await quick_match(player)
            return (await (await socket.start(FOLLOW)).to_the_end())[-1]["game"]["id"]

    ids = await asyncio.gather(*map(wait_for_a_game, players))

    assert set(Counter(ids).values()) == {2}
    seats = await fetch(
        server,
        "SELECT event->>'player', game_id::text FROM commands, jsonb_array_elements(events) event"
        " WHERE event->>'type' = 'SeatTaken' AND event->>'player' = ANY($1)",
        [player.id for player in players],
    )
    told = zip((player.id for player in players), ids, strict=True)
    assert sorted(map(tuple, seats)) == sorted(told)


async def test_bots_are_offered_after_a_wait_but_never_for_a_race(ann, bob, server):
    await quick_match(ann)
    await quick_match(bob, {"mayage": {"umbrellaAward": "FIRST_CORRECT"}})

    await fetch(server, "UPDATE tickets SET created_at = created_at - interval '1 minute'")

    assert [(await ticket_of(player))["botsOffered"] for player in (ann, bob)] == [True, False]


async def test_players_who_wait_apart_for_want_of_the_same_pack_are_told(http, server):
    async def other_packs(player):
        return (await player.data("{ myTicket { otherPacks } }"))["myTicket"]["otherPacks"]

    blocker, of_three, french, english = await guests(http, [server], 4)
    for other in (french, english):
        await call(blocker, "blockPlayer", playerId=other.id)
    await quick_match(blocker, {"mayage": {"pack": "en"}})
    await quick_match(of_three, {"mayage": {"pack": "en"}}, players=3)
    await quick_match(french, {"mayage": {"pack": "fr"}})
    await quick_match(english, {"mayage": {"pack": "en"}})

    assert await eventually(lambda: other_packs(english)) == ["fr"]
    assert await other_packs(french) == ["en"]
    assert await other_packs(blocker) == await other_packs(of_three) == []
