"""Promise 4: resumed from any version, on any replica, a watcher misses and repeats nothing."""

import asyncio

from domain.game import Kit
from domain.table.commands import Join, Leave, Start
from services.live.watching import EVENTS_PER_UPDATE
from tests.support.clients import events_of, versions_of
from tests.support.documents import BRIEF_UPDATE, EVENT
from tests.support.labyrinth_match import Match
from tests.support.logs import Script, new_id

EVENTS = f"{{ version events {EVENT} }}"


async def test_resuming_from_every_version_on_either_replica_gives_exactly_the_rest(
    ann, bob, server, other_server
):
    match = await Match.started(ann, bob.through(other_server), rules={"expert": True})
    await match.play(4)
    await bob.do("leaveGame", BRIEF_UPDATE, gameId=match.id)
    log = (await ann.game(match.id, f"{{ events {EVENT} }}"))["events"]

    for replica in (server, other_server):
        async with ann.through(replica).socket() as socket:
            for version in range(len(log) + 1):
                watcher = await socket.watch(match.id, EVENTS, afterVersion=version)
                assert events_of(await watcher.to_the_end()) == log[version:]


async def test_a_watcher_who_keeps_changing_replica_during_play_gets_each_event_once(
    ann, bob, anybody, server, other_server
):
    match = await Match.started(ann, bob.through(other_server))

    async def play_then_resign():
        await match.play(16, to_win=False)
        return await bob.do("leaveGame", BRIEF_UPDATE, gameId=match.id)

    playing = asyncio.create_task(play_then_resign())
    updates = [{"version": 0, "events": [], "game": {"status": "OPEN"}}]
    while updates[-1]["game"]["status"] != "FINISHED":
        watcher = anybody.through([server, other_server][len(updates) % 2])
        seen = updates[-1]["version"]
        async with watcher.watch(match.id, BRIEF_UPDATE, afterVersion=seen) as watching:
            updates.append((await watching.until(seen + 1))[-1])

    assert versions_of(updates) == list(range(1, (await playing)["version"] + 1))


async def test_a_long_catch_up_comes_in_pages_that_end_where_commands_do(anybody, shared_database):
    game = Script(expert=True)
    for _ in range(3):
        game.do(new_id(), Join())
    game.do(game.host, Start())
    while game.version < 2 * EVENTS_PER_UPDATE + 50:
        table = game.table
        turn = table.rules.neutral_move(table.play, Kit(table.dice, None))  # two events
        game.happen(table.seat(table.waiting_for[0]).player, turn)
    for seat in game.table.seats[1:]:
        game.do(seat.player, Leave())
    await game.store(shared_database)
    ends_of_commands = {step.commit.version for step in game.steps}

    for after in (0, 1, 2):
        async with anybody.watch(game.game_id, BRIEF_UPDATE, afterVersion=after) as watcher:
            pages = await watcher.to_the_end()

        assert len(pages) == 3
        assert versions_of(pages) == list(range(after + 1, game.version + 1))
        for page in pages:
            assert page["version"] == page["game"]["version"] == page["events"][-1]["version"]
            assert page["version"] in ends_of_commands


async def test_a_watcher_who_arrives_as_the_last_one_leaves_misses_nothing(
    ann, bob, anybody, other_server
):
    match = await Match.started(ann, bob)
    async with anybody.through(other_server).socket() as socket:
        watcher = await socket.watch(match.id, BRIEF_UPDATE)
        seen = (await watcher.next())["version"]
        for _ in range(8):
            player, name, fields = await match.next_move(to_win=False)

            _, watcher, answer = await asyncio.gather(
                socket.send(type="complete", id=watcher.id),
                socket.watch(match.id, BRIEF_UPDATE, afterVersion=seen),
                player.do(name, BRIEF_UPDATE, **fields),
            )

            seen = answer["version"]
            assert events_of(await watcher.until(seen)) == answer["events"]


async def test_a_version_beyond_the_log_is_an_error(ann):
    match = await Match.seated(ann)

    async with ann.watch(match.id, BRIEF_UPDATE, afterVersion=3) as watcher:
        assert await watcher.error_code() == "INVALID_INPUT"
