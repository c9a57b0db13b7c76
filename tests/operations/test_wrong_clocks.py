"""A wrong clock harms nobody, whether it is a replica's or Postgres's."""

import json
from datetime import UTC, datetime, timedelta

import pytest

from faults.cluster.clocks import SettableClock, why_no_clock_can_be_set
from infra.doctor.checks import examine_postgres
from infra.embedded import Postgres
from infra.postgres import clock as clocks
from infra.settings import read_settings
from services import wiring
from services.accounts.names import Language
from tests.support.clients import Client, eventually
from tests.support.clusters import own
from tests.support.in_process import serving_in_this_process
from tests.support.labyrinth_match import Match
from tests.support.servers import Server, enterable_folder
from tests.support.tables import (
    events_until,
    fetch,
    guests,
    open_table,
    start_table,
    stored_commands,
    types_of,
)

MONTH = 31 * 24 * 60 * 60
SKEW = "Clock skew"


@pytest.fixture
def clock():
    if reason := why_no_clock_can_be_set():
        pytest.skip(f"Cannot set a clock wrong: {reason}.")
    with enterable_folder() as folder:
        yield SettableClock(folder, "test")


@pytest.fixture
def postgres(clock):
    with own(Postgres, prepare=clock.give_to) as running:
        yield running


@pytest.fixture
async def server(postgres, embedded, monkeypatch):
    """Its machine's clock is right, and it soon follows a jump of Postgres's."""
    monkeypatch.setattr(clocks, "SYNC_SECONDS", 0.05)
    monkeypatch.setattr(clocks, "JUMP_PATIENCE_SECONDS", 0.3)
    urls = {"DATABASE_URL": postgres.url, "REDIS_URL": embedded.redis_url}
    async with serving_in_this_process(urls) as running:
        running.environment = urls
        yield running


def logged(server, event):
    return [json.loads(line) for line in server.log.splitlines() if event in line]


async def until_logged(server, event):
    async def is_there():
        return logged(server, event)

    return await eventually(is_there)


async def doctor_on_skew(url):
    (finding,) = (each for each in await examine_postgres(url) if each.subject == "skew")
    return f"{finding.verdict} {finding.text}"


async def until_the_doctor_says(url, words):
    async def says_so():
        return words in await doctor_on_skew(url)

    await eventually(says_so)


async def days_ahead(client):
    told = datetime.fromisoformat((await client.data("{ now }"))["now"])
    return round((told - datetime.now(UTC)) / timedelta(days=1))


async def until_days_ahead(client, days):
    async def has_followed():
        return await days_ahead(client) == days

    await eventually(has_followed)


async def assert_still_known(*players):
    for player in players:
        assert await player.data("{ me { id } }") == {"me": {"id": player.id}}


async def assert_a_clock_runs_out(ann, bob):
    await events_until(ann, await start_table(ann, bob, turnSeconds=1), "TurnTimedOut")


@pytest.mark.lengthy
@pytest.mark.parametrize("seconds", [12, MONTH, -MONTH])
async def test_a_replica_with_a_wrong_clock_goes_by_postgres_and_is_named(
    http, own_urls, clock, seconds
):
    with Server(**own_urls) as sound:
        ann, bob = await guests(http, [sound], 2)
        running = await start_table(ann, bob, turnSeconds=600)
        waiting = await open_table(ann)
        clock.set(seconds)

        with Server(**own_urls, **clock.environment) as wrong:  # which sweeps as it starts
            began = datetime.now(UTC)
            game_id = await start_table(ann.through(wrong), bob.through(wrong), turnSeconds=2)
            await events_until(ann, game_id, "TurnTimedOut")

            log = await stored_commands(sound, game_id)
            times = [datetime.fromisoformat(row["at"]) for row in log]
            assert began - timedelta(seconds=2) < times[0] <= times[-1] <= datetime.now(UTC)
            assert times[3] - times[2] >= timedelta(seconds=2)
            assert len(await stored_commands(sound, running)) == 3
            assert len(await stored_commands(sound, waiting)) == 1
            await assert_still_known(ann, bob.through(wrong))
            assert [round(line["seconds_ahead"]) for line in logged(wrong, SKEW)] == [seconds]
            side = "ahead of" if seconds > 0 else "behind"
            said = await doctor_on_skew(own_urls["DATABASE_URL"])
            assert f"FAIL A replica's clock is {abs(seconds):,} s {side} Postgres's" in said
            assert not logged(sound, SKEW)


@pytest.mark.lengthy
async def test_a_replicas_passing_mistake_leaves_only_a_warning(http, own_urls, clock):
    url = own_urls["DATABASE_URL"]
    with Server(**own_urls, **clock.environment) as server:
        ann, bob = await guests(http, [server], 2)
        assert (await doctor_on_skew(url)).startswith("ok")

        clock.set(MONTH)
        await until_logged(server, SKEW)
        (cleo,) = await guests(http, [server], 1)
        assert await days_ahead(ann) == 0
        clock.set(0)

        await until_logged(server, "right again")
        await assert_still_known(ann, bob, cleo)
        await assert_a_clock_runs_out(ann, bob)
        await until_the_doctor_says(url, f"warn A replica's clock was {MONTH:,} s ahead")


@pytest.mark.lengthy
async def test_a_passing_jump_of_the_whole_machines_clock_leaves_no_wrong_date(
    http, postgres, embedded, clock
):
    urls = {"DATABASE_URL": postgres.url, "REDIS_URL": embedded.redis_url}
    with Server(**urls, **clock.environment) as server:
        ann, bob = await guests(http, [server], 2)
        match = await Match.started(ann, bob)

        clock.set(MONTH)
        await until_logged(server, "Postgres's clock has jumped")
        await match.play(2)
        await assert_still_known(ann, bob)
        clock.set(0)

        await assert_a_clock_runs_out(ann, bob)
        ((latest,),) = await fetch(server, "SELECT max(at) FROM commands")
        assert latest <= datetime.now(UTC)
        assert logged(server, SKEW)


@pytest.mark.lengthy
async def test_a_lasting_jump_ahead_costs_no_guest_turn_or_table(http, server, clock):
    ann, bob = await guests(http, [server], 2)
    running = await start_table(ann, bob, turnSeconds=600)
    waiting = await open_table(ann)

    clock.set(MONTH)

    await until_days_ahead(Client(http, server), 31)
    await assert_still_known(ann, bob)
    assert "TurnTimedOut" not in types_of(await events_until(ann, running, "ClockExtended"))

    async def is_postponed():
        query = "SELECT due_at > now() + '20 min' FROM timers WHERE game_id = $1"
        return (await fetch(server, query, waiting))[0][0]

    await eventually(is_postponed)
    assert await ann.game(waiting, "{ status }") == {"status": "OPEN"}
    await assert_a_clock_runs_out(ann, bob)


@pytest.mark.lengthy
async def test_after_a_lasting_jump_back_clocks_run_out_and_bots_move(http, server, clock):
    clock.set(MONTH)
    await until_days_ahead(Client(http, server), 31)
    ann, bob = await guests(http, [server], 2)
    timed = await start_table(ann, bob, turnSeconds=2)
    with_bots = await start_table(ann, bots=["EASY", "EASY"], sit=False)

    clock.set(0)

    await until_days_ahead(ann, 0)

    async def has_come_since(game_id, event):
        query = "SELECT FROM events WHERE game_id = $1 AND type = $2 AND at < now()"
        return await fetch(server, query, game_id, event)

    await eventually(lambda: has_come_since(timed, "TurnTimedOut"))
    await eventually(lambda: has_come_since(with_bots, "PawnMoved"))
    await assert_still_known(ann, bob)


@pytest.mark.lengthy
async def test_a_machine_that_starts_a_month_ahead_erases_nothing(http, postgres, embedded, clock):
    urls = {"DATABASE_URL": postgres.url, "REDIS_URL": embedded.redis_url}
    with Server(**urls) as server:
        ann, bob, gone = await guests(http, [server], 3)
        game_id = await start_table(ann, bob, visibility="PRIVATE", nickname="Annie")
        await ann.do("endGame", gameId=game_id)
        await gone.data("mutation { signOut { __typename } }")
    clock.set(MONTH)

    with Server(**urls, **clock.environment) as server:

        async def has_swept():
            return not await fetch(server, "SELECT FROM players WHERE id = $1", gone.id)

        await eventually(has_swept)
        await assert_still_known(ann.through(server), bob.through(server))
        seats = (await ann.through(server).game(game_id, "{ seats { nickname } }"))["seats"]
        assert {"nickname": "Annie"} in seats


@pytest.mark.lengthy
async def test_a_replica_that_starts_during_a_jump_brings_the_others_with_it(
    http, server, clock, monkeypatch
):
    monkeypatch.setattr(clocks, "JUMP_PATIENCE_SECONDS", 3600)
    clock.set(MONTH)

    async with serving_in_this_process(server.environment):
        await until_days_ahead(Client(http, server), 31)


@pytest.mark.lengthy
async def test_nothing_is_swept_by_a_time_that_postgres_no_longer_has(postgres, embedded, clock):
    clock.set(MONTH)
    settings = read_settings({"DATABASE_URL": postgres.url, "REDIS_URL": embedded.redis_url})
    async with wiring.replica(settings, serves=False) as stale:
        clock.set(0)
        async with wiring.replica(settings, serves=False) as right:
            guest = await right.accounts.sessions.sign_in_as_guest(Language.EN)

            await stale.accounts.erasure.sweep()

            assert await right.accounts.sessions.identify(f"Bearer {guest.token}")


async def test_a_heartbeat_and_an_outage_in_the_future_do_not_stop_the_clocks(
    http, own_urls, database
):
    """Release 1 left these behind when a replica's clock was ahead."""
    await database.fetch("SELECT beat(now() + '31 days')")

    async with serving_in_this_process(own_urls) as server:
        ann, bob = await guests(http, [server], 2)
        game_id = await start_table(ann, bob, turnSeconds=1)

        assert "ClockExtended" not in types_of(await events_until(ann, game_id, "TurnTimedOut"))
