import asyncio

import asyncpg
import pytest
from msgspec.structs import replace

from infra.errors import Unavailable
from infra.eventlog import group_commit
from infra.eventlog.event_store import Append, EventStore
from infra.eventlog.group_commit import GroupCommit
from tests.support.background import insert_uncommitted, open_transaction, until_blocked, working
from tests.support.logs import new_id, opaque


@pytest.fixture
async def writer(database):
    writer = GroupCommit(EventStore(database))
    async with working(writer.run):
        yield writer


def at_once(writer, appends):
    return asyncio.gather(*map(writer.append, appends), return_exceptions=True)


async def commits_in(database):
    return await database.fetch_value("SELECT count(DISTINCT xmin::text) FROM commands")


async def games_in(database):
    return {game for (game,) in await database.fetch("SELECT game_id FROM commands")}


async def test_the_commands_of_many_games_share_one_commit(writer, database):
    games = {new_id() for _ in range(50)}

    assert await at_once(writer, map(opaque, games)) == [True] * 50

    assert await games_in(database) == games
    assert await commits_in(database) == 1


async def test_a_batch_holds_one_command_of_a_game_so_each_gets_its_own_verdict(writer, database):
    game = new_id()

    outcomes = await at_once(writer, [opaque(game, 0), opaque(game, 0), opaque(game, 1)])

    assert outcomes == [True, False, True]
    assert await commits_in(database) == 2


async def test_a_crowd_is_written_in_batches_of_bounded_size(writer, database):
    crowd = [opaque(new_id()) for _ in range(group_commit.MAX_BATCH + 1)]

    assert set(await at_once(writer, crowd)) == {True}
    assert await commits_in(database) == 2


@pytest.mark.parametrize(
    "flaw",
    [{"events": rb'["\u0000"]'}, {"version": 7}, {"version": 2**31}],
    ids=["a NUL", "a miscount", "an overflow"],
)
async def test_a_bad_row_fails_alone(writer, database, flaw):
    good = [opaque(new_id()) for _ in range(8)]
    bad = Append(replace(opaque(new_id()).record, **flaw), enters_feed=False)

    outcomes = await at_once(writer, [*good[:3], bad, *good[3:]])

    assert isinstance(outcomes.pop(3), asyncpg.PostgresError)
    assert outcomes == [True] * 8
    assert await games_in(database) == {append.record.stream_id for append in good}


async def test_a_command_given_up_before_its_turn_is_never_written(writer, database, database_url):
    slow, given_up, later = new_id(), new_id(), new_id()
    async with open_transaction(database_url) as obstacle:
        await insert_uncommitted(obstacle, slow)
        under_way = asyncio.create_task(writer.append(opaque(slow)))
        await until_blocked(database)
        waiting = asyncio.create_task(writer.append(opaque(given_up)))
        await asyncio.sleep(0)
        waiting.cancel()
        under_way.cancel()

    assert await writer.append(opaque(later))
    assert await games_in(database) == {slow, later}


async def test_a_full_queue_turns_commands_away(writer, monkeypatch):
    monkeypatch.setattr(group_commit, "MAX_WAITING", 2)

    *accepted, refused = await at_once(writer, [opaque(new_id()) for _ in range(3)])

    assert accepted == [True, True]
    assert isinstance(refused, Unavailable)
