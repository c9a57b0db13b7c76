"""The composition root: the one place that builds the parts and connects them."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from datetime import timedelta
from typing import NamedTuple

import structlog

from api.context import Services
from api.context.loaders import Loaders
from infra.eventlog.event_store import EventStore
from infra.eventlog.group_commit import GroupCommit
from infra.eventlog.stream_pages import StreamPages
from infra.eventlog.timers import Timers
from infra.eventlog.typed_texts import TypedTexts
from infra.postgres import database
from infra.postgres.clock import DatabaseClock
from infra.postgres.database import Database
from infra.redis import bus, client
from infra.redis.bus import Bus
from infra.redis.client import Scratchpad
from infra.redis.counters import Counters
from infra.redis.presence_counts import Tallies
from infra.settings import Settings
from infra.stores.blocks import BlockStore
from infra.stores.bot_accounts import BotAccountStore
from infra.stores.credentials import CredentialStore
from infra.stores.installation import installation_key
from infra.stores.invites import InviteStore
from infra.stores.materials import MaterialStore
from infra.stores.players import PlayerStore
from infra.stores.tickets import TicketStore
from infra.stores.tokens import TokenStore
from projections.game_list import GameList
from projections.ratings.folding import Ratings
from projections.statistics.folding import Statistics
from services.accounts.blocking import Blocking
from services.accounts.bots import BotAccounts
from services.accounts.erasure import Privacy
from services.accounts.logins import Logins
from services.accounts.personal_data import PersonalData
from services.accounts.sessions import Sessions
from services.accounts.sockets import Sockets
from services.accounts.stores import Holdings
from services.analytics.game_reports import Retrospect
from services.analytics.statistics import StatisticsDesk
from services.leaderboards.queries import Leaderboards
from services.live.notices import Notices
from services.live.presence import Company
from services.live.watching import Watching
from services.lobby.invites import Invites
from services.lobby.matchmaking import Matchmaking
from services.lobby.open_tables import Lobby
from services.lobby.opening import Opening
from services.lobby.qr_codes import QrCodes
from services.lobby.rematches import Rematches
from services.moderation.actions import Moderation
from services.packs.library import Packs
from services.packs.quota import PackQuota
from services.packs.shipped import PACK_NAMES, shipped_pack
from services.play.admission import Admission
from services.play.commands import Commands
from services.play.committer import Committer
from services.play.games import Games
from services.play.histories import Histories
from services.play.materials import Materials
from services.play.relay import Relay
from services.play.schedule import Schedule
from services.play.timekeeper import Timekeeper
from services.runtime.health import Health
from services.runtime.overload import Load
from services.runtime.pacing import Pacer
from services.runtime.rate_limits import Limiter
from services.runtime.rollout import Rollout
from services.runtime.storage import Storage, heavy_reads, storage

log = structlog.get_logger()

RESTART_SECONDS = 1.0

Job = Callable[[], Awaitable[None]]


class _Connections(NamedTuple):
    stored: Storage
    appending: Database  # apart, so that a move never waits behind queries
    standby: Database
    redis: Bus
    pad: Scratchpad


class _Parts(NamedTuple):
    services: Services
    committer: Committer
    tallies: Tallies
    rollout: Rollout
    writing: list[Job]  # what any command needs
    serving: list[Job]


@asynccontextmanager
async def replica(settings: Settings, *, serves: bool = True) -> AsyncIterator[Services]:
    """The services, with their workers running. An operator's command runs no clocks or bots."""
    async with (
        storage(settings) as stored,
        database.connect_apart(
            settings.database_url, 1, stored.database.kept_statements
        ) as appending,
        heavy_reads(settings, is_needed=False) as standby,
        bus.connect(settings.redis_url) as redis,
        client.connect(settings.redis_url) as pad,
    ):
        connections = _Connections(stored, appending, standby, redis, pad)
        clock = await DatabaseClock.synced_with(stored.database)
        parts = _build(settings, connections, clock, await installation_key(stored.database))
        await parts.services.materials.install({name: shipped_pack(name) for name in PACK_NAMES})
        async with parts.rollout.registered(), _running(parts.writing):
            try:
                async with _running(parts.serving if serves else []):
                    yield parts.services
            finally:
                await parts.committer.drain()
                await parts.tallies.flush()


def _build(
    settings: Settings, connections: _Connections, clock: DatabaseClock, key: bytes
) -> _Parts:
    stored, appending, standby, redis, pad = connections
    postgres, runners = stored.database, stored.runners
    held = Holdings(
        players=PlayerStore(postgres),
        tokens=TokenStore(postgres),
        bots=BotAccountStore(postgres),
        blocks=BlockStore(postgres),
        tickets=TicketStore(postgres),
        typed_texts=TypedTexts(postgres),
        materials=MaterialStore(postgres),
        ratings=stored.ratings(),
    )
    limiter = Limiter(Counters(pad), settings)
    pacer = Pacer()
    tallies, timers = Tallies(pad, clock), Timers(postgres)

    writer = GroupCommit(EventStore(appending))
    histories = Histories(EventStore(postgres), settings.cached_commands)
    schedule, rollout, load = Schedule(settings, clock), Rollout(postgres, clock), Load(settings)
    relay = Relay(redis, histories)
    committer = Committer(
        histories, writer, relay, schedule, list(runners.values()), rollout, load, clock
    )

    games = Games(histories, stored.game_list(), runners[GameList.name])
    materials, invites = Materials(held.materials), Invites(InviteStore(postgres), limiter)
    admission = Admission(held.players, held.blocks, games, load, is_capped=limiter.is_on)
    opening = Opening(committer, admission, invites, materials, key)
    commands = Commands(committer, materials, admission)
    rematches = Rematches(histories, opening, commands, held.typed_texts)
    company = Company(histories, relay, games, rematches, held.blocks, tallies, pad, clock)
    leaderboards = Leaderboards(held.ratings, runners[Ratings.name])
    moderation = Moderation(held.players, games, commands, committer)
    sessions = Sessions(held.players, held.tokens, timedelta(seconds=settings.token_seconds), clock)
    timekeeper = Timekeeper(timers, schedule, committer, materials, clock)
    bot_offer_after = timedelta(seconds=settings.bot_offer_seconds)
    logins = Logins(CredentialStore(postgres), held.players, held.tokens, sessions, limiter)
    privacy = Privacy(
        held, moderation, timedelta(seconds=settings.typed_text_seconds), clock, timers, pacer
    )
    pack_quota = PackQuota(settings.max_player_pack_bytes, held.players, limiter, clock)
    matchmaking = Matchmaking(
        held.tickets, held.blocks, opening, histories, leaderboards, bot_offer_after, clock
    )

    services = Services(
        sessions=sessions,
        logins=logins,
        bot_accounts=BotAccounts(held.bots, logins, privacy, clock),
        sockets=Sockets(held.tokens, tallies, clock, are_capped=limiter.is_on),
        blocking=Blocking(held.blocks, held.players, games, commands),
        privacy=privacy,
        personal_data=PersonalData(held, games, StreamPages(postgres), limiter, pacer),
        limiter=limiter,
        opening=opening,
        commands=commands,
        rematches=rematches,
        matchmaking=matchmaking,
        games=games,
        watching=Watching(histories, relay, company),
        notices=Notices(
            histories, relay, stored.game_list(), matchmaking, company, held.blocks, clock
        ),
        lobby=Lobby(games),
        company=company,
        leaderboards=leaderboards,
        statistics=StatisticsDesk(stored.counts(standby), runners[Statistics.name]),
        retrospect=Retrospect(limiter, pacer),
        invites=invites,
        materials=materials,
        packs=Packs(held.materials, pack_quota),
        typed_texts=held.typed_texts,
        moderation=moderation,
        health=Health(postgres, redis, list(runners.values()), clock),
        load=load,
        clock=clock,
        loaders=Loaders(sessions, invites, held.typed_texts),
        qr_codes=QrCodes(limiter, pacer),
        max_answer_bytes=settings.max_answer_bytes,
    )
    serving: list[Job] = [
        relay.run,
        load.run,
        services.health.run,
        tallies.run,
        timekeeper.run_timers,
        timekeeper.run_bots,
        services.matchmaking.run,
        services.sockets.run,
        services.privacy.run,
        *(runner.run for runner in runners.values()),
    ]
    return _Parts(
        services,
        committer,
        tallies,
        rollout,
        [writer.run, redis.run, rollout.run, clock.run],
        serving,
    )


@asynccontextmanager
async def _running(jobs: list[Job]) -> AsyncIterator[None]:
    workers = [asyncio.create_task(_keep_running(job)) for job in jobs]
    try:
        yield
    finally:
        # A cancellation is lost if it meets a failure, as in a task group on Python 3.11.
        while running := [worker for worker in workers if worker.cancel()]:
            await asyncio.wait(running, timeout=RESTART_SECONDS)


async def _keep_running(job: Job) -> None:
    while True:
        try:
            await job()
        except Exception:
            log.exception("A worker failed and will start again", worker=job.__qualname__)
            await asyncio.sleep(RESTART_SECONDS)
