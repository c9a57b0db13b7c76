"""A release and today's code serve one database together, and the release serves it afterwards."""

from contextlib import AsyncExitStack

import pytest

from faults.cluster.clocks import SettableClock, why_no_clock_can_be_set
from tests.releases.community import register, sign_in, upload
from tests.releases.playing import LABYRINTH, MAYAGE, RECEIPT, Table
from tests.releases.programs import output_of
from tests.support.clients import Client, events_of, eventually
from tests.support.servers import TABLEE, Server, create_database, enterable_folder
from tests.support.tables import events_until, guests, start_table, types_of

pytestmark = [pytest.mark.lengthy, pytest.mark.timeout(400)]


async def with_own_cards(host, guest):
    rules = {"mayage": {"pack": await upload(host)}}
    return await Table.started(host, guest, rules=rules, visibility="PRIVATE")


async def play_across(table, servers):
    """To the end, with each move on the other server. Returns what a watcher on each was sent."""
    sides = [table.through(lambda player, on=server: player.through(on)) for server in servers]
    async with AsyncExitStack() as sockets:
        watchers = [
            await sockets.enter_async_context(side.host.watch(table.id, RECEIPT, afterVersion=0))
            for side in sides
        ]
        updates = [[await watcher.next()] for watcher in watchers]
        version = updates[0][0]["version"]
        while (await table.read("{ status }"))["status"] == "PLAYING":
            sides.reverse()
            await sides[0].play(1)
            version = sides[0].sent[-1][-1]["version"]
            for watcher, received in zip(watchers, updates, strict=True):
                received += await watcher.until(version)
        assert all(side.sent for side in sides)
    return version, [events_of(received) for received in updates]


async def test_both_games_are_played_across_a_release_and_todays_code(release, own_urls, http):
    with Server(command=[release.tablee], **own_urls) as old:
        ann, bob = await guests(http, [old], 2)
        begun_before = await Table.started(ann, bob, rules=LABYRINTH, rated=True, turnSeconds=3600)
        await begun_before.play(2)

        with Server(**own_urls) as new:
            (cleo,) = await guests(http, [new], 1)
            for table in (begun_before, await with_own_cards(cleo, bob)):
                version, (on_old, on_new) = await play_across(table, [old, new])

                assert [event["version"] for event in on_old] == list(range(1, version + 1))
                assert on_old[-1]["__typename"] == "GameFinished"
                assert on_new == on_old

            for player in (ann, ann.through(new)):
                await eventually(lambda player=player: rated_games(player))
            assert "Checked 2 games" in output_of(TABLEE, "verify", **own_urls)
            assert "Traceback" not in old.log + new.log, old.log + new.log


async def rated_games(player):
    return (await player.data("{ ratingHistory(pool: LABYRINTH) { gameId } }"))["ratingHistory"]


async def test_after_a_rollback_the_release_goes_on_with_what_todays_code_began(
    release, own_urls, http, embedded, tmp_path
):
    with Server(command=[release.tablee], **own_urls) as old:
        (ann,) = await guests(http, [old], 1)

        with Server(**own_urls) as new:
            bob, cleo = await guests(http, [new], 2)
            await register(bob, "bob")
            # Once the release has stopped, Mayage opens under rules that it refuses to play.
            tables = [
                await with_own_cards(bob, ann.through(new)),
                await Table.started(bob, rules=MAYAGE, bots=["HARD"], visibility="PRIVATE"),
            ]
            old.stop()
            tables += [
                await Table.started(bob, rules=LABYRINTH, bots=["HARD"], visibility="PRIVATE")
            ]
            for table in tables:
                await table.play(3)
            timed = await Table.started(bob, cleo, rules=LABYRINTH, turnSeconds=3)

        old.start()
        timed, *tables = (table.through(lambda p: p.through(old)) for table in (timed, *tables))
        since = (await timed.read("{ version }"))["version"]

        async def has_timed_out():
            game = await timed.read(f"{{ events(afterVersion: {since}) {{ __typename }} }}")
            return {"__typename": "TurnTimedOut"} in game["events"]

        await eventually(has_timed_out)
        for table in tables:
            await table.play()
            assert await table.read("{ status }") == {"status": "FINISHED"}
        assert await sign_in(Client(http, old), "bob") == bob.id
        assert "Checked 4 games" in output_of(release.tablee, "verify", **own_urls)
        output_of(release.tablee, "backup", tmp_path / "backup", **own_urls)
        assert "Traceback" not in old.log, old.log

    restored = own_urls | {"DATABASE_URL": await create_database(embedded.database_url)}
    output_of(TABLEE, "restore", tmp_path / "backup", **restored)
    assert "Checked 4 games" in output_of(TABLEE, "verify", **restored)


async def test_a_release_whose_clock_is_ahead_leaves_the_clocks_to_todays_code(
    release, own_urls, http
):
    if reason := why_no_clock_can_be_set():
        pytest.skip(f"Cannot set a clock wrong: {reason}.")
    with enterable_folder() as folder:
        clock = SettableClock(folder, "release")
        clock.set(12)
        with (
            Server(command=[release.tablee], **own_urls, **clock.environment),
            Server(**own_urls) as new,
        ):
            ann, bob = await guests(http, [new], 2)
            game_id = await start_table(ann, bob, turnSeconds=3)

            events = types_of(await events_until(ann, game_id, "TurnTimedOut"))

            assert events.count("ClockExtended") <= 1  # for an outage as the second one starts
