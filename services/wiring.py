"""The composition root: builds each capability from those below it, and runs their jobs."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass

import structlog

from infra.settings import Settings
from infra.stores.installation import installation_key
from services.accounts.wiring import AccountServices
from services.analytics.wiring import AnalyticsServices
from services.challenges.wiring import ChallengeServices
from services.classes.wiring import ClassServices
from services.leaderboards.queries import Leaderboards
from services.leaderboards.wiring import build_leaderboards
from services.lessons.wiring import LessonServices
from services.live.wiring import LiveServices
from services.lobby.wiring import LobbyServices
from services.moderation.actions import Moderation
from services.moderation.wiring import build_moderation
from services.packs.library import Packs
from services.packs.wiring import build_packs
from services.play.wiring import PlayServices
from services.runtime.wiring import Job, RuntimeServices, connected
from services.safety.wiring import SafetyServices
from services.site.state import Site
from services.site.wiring import build_site
from services.streams.wiring import StreamServices
from services.tournaments.wiring import TournamentServices

log = structlog.get_logger()

RESTART_SECONDS = 1.0


@dataclass(frozen=True, eq=False)
class Services:
    runtime: RuntimeServices
    site: Site
    play: PlayServices
    leaderboards: Leaderboards
    packs: Packs
    moderation: Moderation
    lobby: LobbyServices
    live: LiveServices
    accounts: AccountServices
    challenges: ChallengeServices
    safety: SafetyServices
    classes: ClassServices
    lessons: LessonServices
    tournaments: TournamentServices
    analytics: AnalyticsServices


@asynccontextmanager
async def replica(settings: Settings, *, serves: bool = True) -> AsyncIterator[Services]:
    """The services, with their jobs running. An operator's command runs only what writing needs."""
    async with connected(settings) as runtime:
        streams = StreamServices(runtime)
        site = await build_site(runtime)
        play = PlayServices(runtime, streams, site)
        leaderboards = build_leaderboards(runtime)
        packs = await build_packs(runtime, play)
        moderation = build_moderation(play)
        key = await installation_key(runtime.database)
        lobby = LobbyServices(runtime, play, leaderboards, key)
        live = LiveServices(runtime, play, lobby)
        accounts = AccountServices(runtime, play, moderation)
        challenges = ChallengeServices(runtime, play, lobby, accounts)
        safety = SafetyServices(runtime, play, moderation, live, accounts, key)
        classes = ClassServices(runtime, play, accounts)
        lessons = LessonServices(runtime, streams, play, lobby, accounts, classes)
        tournaments = TournamentServices(runtime, streams, play, lobby, accounts, moderation)
        analytics = AnalyticsServices(runtime)

        parts = (
            runtime,
            streams,
            play,
            lobby,
            live,
            accounts,
            safety,
            lessons,
            tournaments,
        )
        jobs = [site.run, *(job for part in parts for job in part.jobs)] if serves else []
        async with (
            runtime.rollout.registered(),
            _running([*runtime.write_jobs, *streams.write_jobs]),
        ):
            try:
                async with _running(jobs):
                    yield Services(
                        runtime,
                        site,
                        play,
                        leaderboards,
                        packs,
                        moderation,
                        lobby,
                        live,
                        accounts,
                        challenges,
                        safety,
                        classes,
                        lessons,
                        tournaments,
                        analytics,
                    )
            finally:
                await streams.drain()
                await runtime.presence_counts.flush()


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
