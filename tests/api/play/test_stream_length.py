"""Loops that bring a game no nearer its end are cut, and the game still gets there (T10)."""

from functools import partial

import pytest

from domain.actors import BotLevel
from domain.colors import Color
from domain.table.commands import AddBot, Join, Leave, Pause, Remove, Resume, Start
from domain.table.length import MAX_EVENTS_BEFORE_START, MAX_PAUSES
from tests.support.clients import Client
from tests.support.commands import tablee
from tests.support.documents import BRIEF_UPDATE
from tests.support.labyrinth_match import Match
from tests.support.servers import Server
from tests.support.stored_games import store, table_of
from tests.support.tables import open_table, refusal


async def until_refused(*steps):
    """How many commands were accepted, and the refusal."""
    for accepted in range(2 * MAX_EVENTS_BEFORE_START):
        answer = await steps[accepted % len(steps)]()
        if answer["__typename"] == "Refusal":
            return accepted, answer
    raise AssertionError("None was refused.")


def sending(player, name, **fields):
    return partial(player.send, name, "{ __typename }", **fields)


async def test_t10_pauses_run_out_and_the_game_goes_on(ann, bob):
    match = await Match.started(ann, bob, visibility="PRIVATE")

    accepted, refused = await until_refused(
        sending(ann, "pauseGame", gameId=match.id), sending(ann, "resumeGame", gameId=match.id)
    )

    assert (accepted, refused["code"]) == (2 * MAX_PAUSES, "LIMIT_REACHED")
    assert f"{MAX_PAUSES} pauses" in refused["message"]
    assert len(await match.play(2)) == 2
    await ann.do("endGame", BRIEF_UPDATE, gameId=match.id)


async def test_t10_adding_and_removing_a_bot_runs_out_and_the_game_still_starts(ann):
    game_id = await open_table(ann)

    _, refused = await until_refused(
        sending(ann, "addBot", gameId=game_id, color="BLUE"),
        sending(ann, "removePlayer", gameId=game_id, color="BLUE"),
    )

    assert f"{MAX_EVENTS_BEFORE_START} changes of seats" in refused["message"]
    await ann.do("startGame", BRIEF_UPDATE, gameId=game_id)


@pytest.mark.lengthy
async def test_t10_longer_streams_that_are_stored_go_on_and_verify(own_urls, database, http):
    with Server(**own_urls) as server:
        ann, bob, cleo = [await Client(http, server).sign_in() for _ in range(3)]
        paused, waiting = table_of(ann.id), table_of(ann.id)
        paused.do(bob.id, Join())
        paused.do(ann.id, Start(Color.RED))
        for _ in range(MAX_EVENTS_BEFORE_START):
            for command in (Pause(), Resume()):
                paused.do(ann.id, command)
            for command in (Join(), Leave()):
                waiting.do(bob.id, command)
        for command in (AddBot(BotLevel.EASY, Color.BLUE), Remove(Color.BLUE)):
            waiting.do(ann.id, command)
        waiting.do(cleo.id, Join())
        paused.do(ann.id, Pause())
        await store(database, paused, waiting)

        await ann.do("resumeGame", BRIEF_UPDATE, gameId=paused.game_id)
        assert await refusal(ann, "pauseGame", gameId=paused.game_id) == "LIMIT_REACHED"
        assert len(await Match(paused.game_id, {"RED": ann, "YELLOW": bob}, None).play(2)) == 2
        await bob.do("leaveGame", BRIEF_UPDATE, gameId=paused.game_id)

        at = {"gameId": waiting.game_id}
        assert await refusal(ann, "joinGame", extraSeat=True, **at) == "LIMIT_REACHED"
        await ann.do("removePlayer", BRIEF_UPDATE, color="YELLOW", **at)
        await ann.do("addBot", BRIEF_UPDATE, **at)
        await ann.do("startGame", BRIEF_UPDATE, firstColor="RED", **at)
        await ann.do("endGame", BRIEF_UPDATE, **at)

    await tablee("verify", **own_urls)
