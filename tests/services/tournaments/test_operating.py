"""Tournaments on servers that a test may harm, or whose database it changes."""

import asyncio
from datetime import UTC, datetime, timedelta

import pytest

from infra.settings import read_settings
from infra.stores.players import PlayerStore
from services.tournaments.creation import MAX_UNFINISHED, MAX_WITH_SERVER_BOTS
from services.tournaments.personal_data import TournamentData
from services.wiring import replica
from tests.support.background import open_transaction, until_blocked
from tests.support.commands import attempt, tablee
from tests.support.documents import BRIEF_UPDATE
from tests.support.servers import Server
from tests.support.tournaments import Hosted, create, guests, places, with_login

HOLD_TABLES = "LOCK organized_games IN EXCLUSIVE MODE"
HOLD_TOURNAMENTS = "LOCK stream_commands IN EXCLUSIVE MODE"
DISCONNECT_THE_BLOCKED = """
    SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity
    WHERE datname = current_database() AND wait_event_type = 'Lock'
"""


@pytest.mark.lengthy
async def test_killed_replicas_open_each_table_and_count_each_result_once(own_urls, database, http):
    url = own_urls["DATABASE_URL"]
    with Server(**own_urls) as server:
        hosted = await Hosted.open(await with_login(http, server), *await guests(http, server, 6))

        # It dies with its tables open, before it has recorded that they are.
        async with open_transaction(url) as tables, open_transaction(url) as tournaments:
            await tables.execute(HOLD_TABLES)
            starting = asyncio.create_task(hosted.send("startTournament"))
            await hosted.until(round=1)
            await tournaments.execute(HOLD_TOURNAMENTS)
            await tables.execute("ROLLBACK")
            matches = await hosted.matches()
            await until_blocked(database)
            await asyncio.to_thread(server.kill)
            await database.fetch(DISCONNECT_THE_BLOCKED)
        await asyncio.gather(starting, return_exceptions=True)

        # The next dies as a result is being appended, and never hears that it was.
        await asyncio.to_thread(server.start)
        for match in matches:
            await match.play(4, to_win=False)
        async with open_transaction(url) as tournaments:
            await tournaments.execute(HOLD_TOURNAMENTS)
            for match in matches:
                _, loser = match.players.values()
                await loser.do("leaveGame", BRIEF_UPDATE, gameId=match.id)
            await until_blocked(database)
            await asyncio.to_thread(server.kill)

        await asyncio.to_thread(server.start)
        standings = places(await hosted.until(status="FINISHED")).values()
        assert "Traceback" not in server.log

    assert [(it["points"], it["played"]) for it in standings] == [(12, 1)] * 3 + [(0, 1)] * 3
    assert "Checked 3 games" in await tablee("verify", **own_urls)

    await database.fetch("ALTER TABLE commands DISABLE TRIGGER USER")
    await database.fetch("DELETE FROM commands WHERE game_id = $1", matches[0].id)
    verdict = await attempt("verify", **own_urls)
    assert f"Tournament {hosted.id}" in verdict.stdout + verdict.stderr


@pytest.mark.lengthy
async def test_what_the_operator_and_the_passing_of_time_do(own_urls, database, http):
    """One server does for all of it, as each takes seconds to start."""
    settings = {"TABLEE_PUBLIC_TOURNAMENTS": "moderators", "TABLEE_RATE_LIMITS": "on"}
    with Server(**own_urls, **settings, TABLEE_TABLES_PER_PLAYER="100/1m") as server:
        host, players = await with_login(http, server), await guests(http, server, 3)

        await only_a_moderator_hosts_in_public(database, host)
        await a_banned_entrant_is_not_paired(database, host, *players)
        await an_arena_pairs_only_those_present(database, host, *players[:2])
        async with replica(read_settings(server.environment), serves=False) as services:
            await names_expire_after_the_end(services, host, players[0])
        await a_status_that_was_never_written_is_corrected(database, host)
        await the_servers_bots_enter_only_so_many(host)
        await a_player_has_only_so_many(host)
        assert "Traceback" not in server.log


async def only_a_moderator_hosts_in_public(database, host):
    refused = await create(host, visibility="PUBLIC")
    assert refused["reason"] == "PUBLIC_TOURNAMENT_NEEDS_MODERATOR"

    await database.fetch("INSERT INTO moderators (player_id) VALUES ($1)", host.id)

    await (await Hosted.open(host, visibility="PUBLIC")).send("endTournament")


async def a_banned_entrant_is_not_paired(database, host, ann, bob, cleo):
    hosted = await Hosted.open(host, ann, bob, cleo, tableSize=3)
    await PlayerStore(database).set_banned(cleo.id, banned=True)

    await hosted.send("startTournament")

    (match,) = await hosted.matches()
    assert set(match.players.values()) == {ann, bob}
    await hosted.send("endTournament")


async def an_arena_pairs_only_those_present(database, host, ann, bob):
    hosted = await Hosted.open(host, ann, bob, format="ARENA")
    await database.fetch("UPDATE tournament_entrants SET present_until = now()")

    assert (await hosted.send("startTournament"))["tablesPlaying"] == 0

    async with ann.socket() as socket:
        await socket.start("subscription { myUpdates { kind } }")
        await hosted.game_of(bob)  # whose queries make him present
    await hosted.send("endTournament")


async def names_expire_after_the_end(services, host, ann):
    ended, waiting = [await Hosted.open(host, name="Ours") for _ in range(2)]
    for hosted in ended, waiting:
        await hosted.join(ann, nickname="Annie")
    await ended.send("endTournament")
    database = services.runtime.database
    (data,) = (it for it in services.accounts.data_holders if isinstance(it, TournamentData))
    # As a replica leaves it that dies just after the last command, once the timer is dropped.
    await database.fetch("UPDATE tournaments SET status = 'OPEN', ended_at = NULL")
    await database.fetch("DELETE FROM timers WHERE game_id = $1", ended.id)

    async def are_kept(hosted, days):
        await data.expire(datetime.now(UTC) + timedelta(days))
        seen = await hosted.read(ann)
        return seen["name"] == "Ours", seen["me"]["nickname"] == "Annie"

    assert await are_kept(ended, 29) == (True, True)
    assert await are_kept(ended, 31) == (False, False)
    assert await are_kept(waiting, 31) == (True, True)
    assert not await database.fetch("SELECT FROM stream_commands WHERE events::text ~ 'Ours|Annie'")
    await waiting.send("endTournament")


async def a_status_that_was_never_written_is_corrected(database, host):
    await database.fetch("UPDATE tournaments SET status = 'OPEN', ended_at = NULL")

    found = await host.data("{ publicTournaments { id } myTournaments { id } }")

    assert found["publicTournaments"] == []


async def the_servers_bots_enter_only_so_many(host):
    *allowed, extra = [
        await Hosted.open(host, forBots=True) for _ in range(MAX_WITH_SERVER_BOTS + 1)
    ]
    for hosted in allowed * 2:
        assert "id" in await hosted.send("addTournamentBot")

    assert (await extra.send("addTournamentBot"))["reason"] == "TOO_MANY_BOT_TOURNAMENTS"

    for hosted in allowed:
        await hosted.send("endTournament")
    assert "id" in await extra.send("addTournamentBot")
    await extra.send("endTournament")


async def a_player_has_only_so_many(host):
    answers = [await create(host) for _ in range(MAX_UNFINISHED + 1)]

    assert [answer.get("reason") for answer in answers[-2:]] == [None, "TOO_MANY_TOURNAMENTS"]
