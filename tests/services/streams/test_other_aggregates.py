"""What holds for a table holds for a roster, on two whole replicas."""

import asyncio
from datetime import timedelta

import pytest

from domain.actors import Person
from domain.refusals import RefusalCode
from domain.table.aggregate import TABLE
from domain.vocabulary import names_of
from infra.eventlog.event_store import EventStore
from infra.eventlog.timers import Timers
from infra.stores.replicas import Registration
from services.runtime import rollout
from services.streams import relay, timer_loop
from services.streams.committer import Committed, Decision
from services.streams.histories import Histories
from tests.support.clients import PATIENCE, eventually
from tests.support.logs import Script, new_id
from tests.support.rewinding import lost_afterwards
from tests.support.roster.rules import Open, Opened, SignedUp, SignUp
from tests.support.roster.running import accepted, logged, opened, roster_replica, until_closed

ANN, BOB, CLEO = new_id(), new_id(), new_id()


async def beyond(history, version):
    async with asyncio.timeout(PATIENCE):
        await history.wait_beyond(version)


async def test_players_who_race_on_two_replicas_get_one_order_and_no_extra_place(one, other):
    roster_id = await opened(one, places=5)
    senders = {new_id(): replica for replica in (one, other) for _ in range(6)}

    outcomes = await asyncio.gather(
        *(replica.send(roster_id, player, SignUp()) for player, replica in senders.items())
    )

    commits = [each.commit for each in outcomes if isinstance(each, Committed)]
    refusals = [each.code for each in outcomes if not isinstance(each, Committed)]
    assert refusals == [RefusalCode.NOT_ALLOWED] * 7
    in_order = [commit.actor.player for commit in sorted(commits, key=lambda each: each.version)]
    for replica in (one, other):
        assert list((await replica.histories.read(roster_id)).state.players) == in_order


async def test_a_command_id_is_applied_once_on_whichever_replica(one, other, database):
    roster_id = await opened(one)

    first, second = await asyncio.gather(
        *(accepted(replica.send(roster_id, ANN, SignUp(), "mine")) for replica in (one, other))
    )
    reused = await other.send(roster_id, ANN, Open(1, 1), "mine")

    assert first.commit == second.commit
    assert {first.is_repeat, second.is_repeat} == {False, True}
    assert reused.code is RefusalCode.COMMAND_ID_REUSED
    assert await logged(database, roster_id) == ["Opened", "SignedUp"]


async def test_redis_carries_a_command_to_a_watcher_on_the_other_replica(own_urls, monkeypatch):
    monkeypatch.setattr(relay, "POLL_SECONDS", 3600)
    async with roster_replica(own_urls) as one, roster_replica(own_urls) as other:
        roster_id = await opened(one)
        watched = other.histories.get(roster_id)
        with other.relay.following(roster_id):
            await beyond(watched, 0)  # read once it has subscribed

            committed = await accepted(one.send(roster_id, ANN, SignUp()))

            await beyond(watched, 1)
    assert watched.steps == committed.history.steps


async def test_a_timer_that_both_replicas_are_given_closes_it_once(own_urls, database, monkeypatch):
    monkeypatch.setattr(timer_loop, "LEASE", timedelta())
    async with roster_replica(own_urls) as one, roster_replica(own_urls):
        rosters = [await opened(one, seconds=0.3) for _ in range(10)]
        for roster_id in rosters:
            await until_closed(database, roster_id)

    for roster_id in rosters:
        assert await logged(database, roster_id) == ["Opened", "Closed"]


async def test_an_outage_is_given_back_to_a_timer(own_urls, database):
    async with roster_replica(own_urls, serves=False) as rosters:
        roster_id = await opened(rosters, seconds=1)
    timer = "SELECT due_at FROM timers WHERE game_id = $1"
    due_at = await database.fetch_value(timer, roster_id)
    opened_at, outage = due_at - timedelta(seconds=1), timedelta(hours=1)
    await database.fetch(
        "INSERT INTO outages (began_at, ended_at) VALUES ($1, $2)", opened_at, opened_at + outage
    )

    async def is_postponed():
        return await database.fetch_value(timer, roster_id) >= due_at + outage

    async with roster_replica(own_urls):
        await eventually(is_postponed)
    assert await logged(database, roster_id) == ["Opened"]


async def test_a_timer_waits_for_a_replica_that_knows_its_type(own_urls, database):
    async with roster_replica(own_urls, serves=False) as rosters:
        roster_id = await opened(rosters, seconds=0)
    timers, now = Timers(database), await database.fetch_value("SELECT now()")

    assert await timers.claim(["game"], now, timedelta(), 10) == []
    assert await timers.overdue(now + timedelta(minutes=1), timedelta(seconds=10)) == 1
    assert await timers.claim(["game", "roster"], now, timedelta(), 10) == [("roster", roster_id)]


async def test_nothing_is_appended_to_a_command_that_the_database_has_lost(
    one, other, database_url
):
    roster_id = await opened(one)
    async with lost_afterwards(database_url):
        cached = (await accepted(one.send(roster_id, ANN, SignUp()))).history
    await accepted(other.send(roster_id, BOB, SignUp()))  # at the version of the lost one

    committed = await accepted(one.send(roster_id, CLEO, SignUp()))

    assert cached.is_discarded
    assert committed.history.state.players == (BOB, CLEO)


async def test_an_event_waits_until_every_replica_can_read_it(own_urls, database, monkeypatch):
    monkeypatch.setattr(rollout, "REPORT_SECONDS", 0.05)
    known = [f"roster.{name}" for name in names_of([Opened])]
    older = Registration(database, [*known, *names_of([SignedUp])])  # the last are not a roster's
    await older.report()
    async with roster_replica(own_urls) as rosters:
        roster_id = await opened(rosters)

        async def is_accepted():
            return isinstance(await rosters.send(roster_id, ANN, SignUp()), Committed)

        assert (await rosters.send(roster_id, ANN, SignUp())).code is RefusalCode.UNAVAILABLE
        assert await logged(database, roster_id) == ["Opened"]
        await older.withdraw()
        await eventually(is_accepted)


async def test_the_id_of_another_type_of_stream_finds_nothing(one, database):
    roster_id, game = await opened(one), await Script().store(database)

    assert (await one.histories.read(game.game_id)).steps == []
    assert (await Histories(TABLE, EventStore(database)).read(roster_id)).steps == []
    assert await EventStore(database, "lesson").read({roster_id: 0}) == []


async def test_typed_text_is_refused_rather_than_kept_among_the_games(one, database):
    roster_id = await opened(one)

    async def with_a_nickname(_history):
        return Decision(Person(ANN), [SignedUp(ANN)], typed_text="Annie")

    with pytest.raises(ValueError, match="only a game's"):
        await one._committer.commit(roster_id, with_a_nickname)
    assert await logged(database, roster_id) == ["Opened"]
