"""A person's wish to play lapses when they start another game."""

import pytest

from tests.api.accounts.test_bot_accounts import CREATE_BOT
from tests.api.lobby.test_rematch import ask, finished
from tests.support.accounts import register
from tests.support.documents import BRIEF_UPDATE
from tests.support.tables import (
    MAYAGE,
    fetch,
    matched,
    play_with_bots,
    quick_match,
    start_table,
    ticket_of,
)


@pytest.fixture(autouse=True)
async def empty_queue(server):
    await fetch(server, "DELETE FROM tickets")


async def at_a_friends_table(player, friend):
    await start_table(friend, player)


async def by_quick_match(player, friend):
    for each in (player, friend):
        await quick_match(each)
    await matched(player, friend)


async def with_the_queues_bots(player, _friend):
    await quick_match(player)
    await play_with_bots(player, "EASY")


@pytest.mark.parametrize("start", [at_a_friends_table, by_quick_match, with_the_queues_bots])
async def test_a_rival_who_accepts_a_rematch_starts_nobody_who_has_begun_another_game(
    ann, bob, cleo, other_server, start
):
    old = await start_table(ann, bob, rated=True)
    await bob.do("leaveGame", BRIEF_UPDATE, gameId=old)
    await ask(ann, old)

    await start(ann.through(other_server), cleo.through(other_server))

    offered = await ask(bob, old)
    assert offered["status"] == "OPEN"
    assert [seat["player"]["id"] for seat in offered["seats"]] == [bob.id]


async def test_a_rematch_that_starts_ends_its_players_other_wishes_and_nobody_elses(ann, bob, cleo):
    of_three, of_two = await finished(ann, bob, cleo), await finished(ann, cleo)
    await ask(ann, of_three)
    waiting = await ask(bob, of_three)
    await quick_match(ann)
    await quick_match(bob, MAYAGE)

    for player in (ann, cleo):
        await ask(player, of_two)

    assert await ticket_of(ann) is None
    assert await ticket_of(bob) is not None
    assert await bob.game(waiting["id"], "{ status host { id } seats { color } }") == {
        "status": "OPEN",
        "host": {"id": bob.id},
        "seats": [{"color": "YELLOW"}],
    }


async def test_a_bot_account_keeps_its_wishes_while_it_plays_other_games(ann, bob):
    await register(ann)
    bot = ann.through(ann.server)
    bot.token = (await ann.data(CREATE_BOT, name="Mine"))["result"]["token"]
    old = await finished(bot, bob)
    await ask(bot, old)
    await quick_match(bot)

    await start_table(bot, bots=["EASY"])

    assert await ticket_of(bot) is not None
    assert (await ask(bob, old))["status"] == "PLAYING"
