"""A page of games loads only what its query needs, and says the same either way."""

import asyncio

import pytest

from api.schema.play.lookahead import OUTLINE_FIELDS, SEAT_FIELDS, TURN_FIELDS
from domain.table.aggregate import TABLE
from infra import time_slices
from infra.eventlog.event_store import EventStore
from services.streams import histories
from tests.support import mayage_match
from tests.support.clients import Client
from tests.support.documents import BRIEF_UPDATE, everything
from tests.support.in_process import serving_in_this_process
from tests.support.labyrinth_match import Match
from tests.support.logs import new_id
from tests.support.servers import environment_with
from tests.support.stored_games import ended_game, store
from tests.support.tables import open_table

SEAT = {"player": "{ id name }", "pupil": "{ id }", "ratingChange": "{ after }"}
GAME = {
    "rules": everything("GameRules"),
    "host": "{ id }",
    "seats": "{ %s }" % " ".join(f"{name} {SEAT.get(name, '')}" for name in SEAT_FIELDS),  # noqa: UP031
    "presence": everything("Presence"),
    "fairness": everything("Fairness"),
}
OUTLINE = " ".join(f"{name} {GAME.get(name, '')}" for name in OUTLINE_FIELDS)


async def games_of_every_sort(ann, bob):
    """Returns the ids of those that are in play."""
    shared = await open_table(ann, visibility="PRIVATE", nickname="Anna", bots=["EASY"])
    await ann.do("joinGame", BRIEF_UPDATE, gameId=shared, extraSeat=True, nickname="Zoé")
    await ann.do("leaveGame", BRIEF_UPDATE, gameId=await open_table(ann, bob))
    await bob.do("leaveGame", BRIEF_UPDATE, gameId=await open_table(bob))
    resigned = await Match.seated(ann, bob, rated=True)
    await ann.do("startGame", BRIEF_UPDATE, gameId=resigned.id)
    await resigned.play(4, to_win=False)
    await bob.do("leaveGame", BRIEF_UPDATE, gameId=resigned.id)
    paused = await Match.started(ann, bob, visibility="PRIVATE", botTakeover="EASY")
    await paused.play(1)
    await bob.do("leaveGame", BRIEF_UPDATE, gameId=paused.id)
    await ann.do("pauseGame", BRIEF_UPDATE, gameId=paused.id)
    timed = await Match.started(ann, bob, turnSeconds=60)
    await timed.play(3, to_win=False)
    ended = await mayage_match.Match.started(ann, bob)
    await ann.do("endGame", BRIEF_UPDATE, gameId=ended.id)
    return {paused.id, timed.id}


async def test_a_page_loads_a_history_only_for_the_fields_that_need_it(http, own_urls, monkeypatch):
    async def page(viewer, fields):
        loaded.clear()
        query = f"""{{ games {{ ...Page }} }} fragment Page on GameConnection {{
            edges {{ it: node {{ ... {{ {fields} }} }} }}
        }}"""
        return [edge["it"] for edge in (await viewer.data(query))["games"]["edges"]]

    async def note_and_read(self, after, most=None):
        loaded.update(after)
        return await read(self, after, most)

    loaded, read = set(), EventStore.read
    async with serving_in_this_process(environment_with(**own_urls)) as server:
        ann, bob = [await Client(http, server).sign_in() for _ in range(2)]
        playing = await games_of_every_sort(ann, bob)
        monkeypatch.setattr(EventStore, "read", note_and_read)

        for viewer in (ann, Client(http, server)):
            whole = await page(viewer, f"{OUTLINE} {' '.join(TURN_FIELDS)} state {{ __typename }}")
            assert loaded == {game["id"] for game in whole}
            for fields, needed in [(OUTLINE, set()), (f"id {' '.join(TURN_FIELDS)}", playing)]:
                brief = await page(viewer, fields)
                assert loaded == needed & {game["id"] for game in whole}
                assert len(brief) == len(whole) > 0
                for part, game in zip(brief, whole, strict=True):
                    assert part == {name: game[name] for name in part}


@pytest.mark.parametrize("readers", [1, 3])
async def test_long_histories_are_read_in_slices_between_which_others_run(
    database, monkeypatch, readers
):
    games = [ended_game(new_id(), moves) for moves in (0, 30, 61)]
    await store(database, *games)
    monkeypatch.setattr(histories, "ROWS_PER_READ", 1)
    monkeypatch.setattr(time_slices, "SLICE_SECONDS", 0)
    cache, ids = histories.Histories(TABLE, EventStore(database)), [game.game_id for game in games]
    longest, lengths = cache.get(ids[-1]), set()

    reading = asyncio.gather(*(cache.read_each(ids) for _ in range(readers)))
    while not reading.done():
        lengths.add(len(longest.steps))
        await asyncio.sleep(0)

    for read in await reading:
        assert [history.state for history in read] == [game.table for game in games]
    assert len(lengths) >= len(longest.steps) / readers
