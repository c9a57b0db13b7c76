"""One run: start the cluster, play, do harm, let the games end, check."""

import asyncio
import time
from collections.abc import Callable, Sequence
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from faults.checks import check
from faults.checks.violation import Violation
from faults.clients.conditions import Conditions
from faults.clients.crowd import Crowd
from faults.cluster.servers import running_cluster
from faults.errors import CannotRun
from faults.figures import fewest_running, figures
from faults.injection import Injector
from faults.memory import memory_figures, sample_memory
from faults.organizers.running import Organizers
from faults.plan import CLOCK_FAULTS, Fault, plan
from faults.record import Json
from releases import RELEASES, install

# A run of this length goes on until every fault has struck, however slow the machine is.
FULL_ROUND_SECONDS = 60
BOT_THINK_SECONDS = 1.5  # on average, at a pace of 1
MOST_MOVES = 400

# With short games and a small cache, all that may rightly grow is full within minutes.
SOAK_MOST_MOVES = 12
SOAK_SETTINGS = {"TABLEE_CACHED_COMMANDS": "1000"}


class Options(NamedTuple):
    seed: int
    seconds: float
    games: int
    think_seconds: float
    patience_seconds: float
    faults: Sequence[Fault]  # none for a soak
    rate_limits: str  # on or off
    arena_bots: int | None
    only_games: bool


class Result(NamedTuple):
    figures: Json
    violations: list[Violation]


async def run(options: Options, folder: Path, say: Callable[[str], None]) -> Result:
    say(f"Starting three replicas, Postgres and Redis in {folder}")
    settings = {
        "TABLEE_BOT_PACE": str(options.think_seconds / BOT_THINK_SECONDS),
        "TABLEE_RATE_LIMITS": options.rate_limits,
    }
    most_moves = MOST_MOVES
    if not options.faults:
        settings, most_moves = settings | SOAK_SETTINGS, SOAK_MOST_MOVES
    release = install(RELEASES[-1]) if Fault.ROLLING_UPGRADE in options.faults else None
    sets_clocks = any(fault in CLOCK_FAULTS for fault in options.faults)
    async with running_cluster(
        folder, settings, sets_clocks=sets_clocks, release=release
    ) as cluster:
        conditions = Conditions(
            cluster.replicas,
            options.think_seconds,
            most_moves,
            options.patience_seconds,
            options.arena_bots,
        )
        crowd = Crowd(conditions, options.seed)
        organizers = Organizers(conditions, options.seed, only_feed=options.only_games)
        injector, record = Injector(cluster, conditions), conditions.record
        soak: Json = {}
        async with organizers.running():
            async with crowd.playing(options.games):
                await organizers.under_way()
                say(f"{options.games} games are under way.")
                began = datetime.now(UTC)
                if options.faults:
                    await _inject(injector, options, say)
                else:
                    samples = await sample_memory(cluster.replicas, options.seconds)
                    soak["memory"] = [memory_figures(own) for own in samples]
                ended = datetime.now(UTC)
                say("Letting the games end.")
                await crowd.close(options.patience_seconds)
            await organizers.closed()
            say("Checking.")
            findings = await check(conditions, injector.losses, cluster)
    if (missed := injector.never_landed()) and not findings.violations:
        raise CannotRun(f"These faults found nothing to strike: {', '.join(missed)}.")
    replicas = cluster.replicas
    logs = (replica.log_file.read_text(errors="replace") for replica in replicas)
    about = {
        "lost_in_failovers": {
            "commands": injector.losses.commands,
            "guests": len(injector.losses.players),
        },
        "fewest_games_running": fewest_running(findings.spans, began, ended),
        "longest_start_seconds": round(max(each.longest_start_seconds for each in replicas), 2),
        "longest_stop_seconds": round(max(each.longest_stop_seconds for each in replicas), 2),
        "tracebacks_logged": sum(log.count("Traceback (most recent call") for log in logs),
        "rate_limits": options.rate_limits,
        "seed": options.seed,
        "seconds": round((ended - began).total_seconds(), 1),
    }
    return Result(figures(record, injector.strikes, findings) | soak | about, findings.violations)


async def _inject(injector: Injector, options: Options, say: Callable[[str], None]) -> None:
    began = time.monotonic()
    for number, step in enumerate(plan(options.seed, options.faults)):
        await asyncio.sleep(step.calm_seconds)
        elapsed = time.monotonic() - began
        is_owed = number == 0 or (step.round == 0 and options.seconds >= FULL_ROUND_SECONDS)
        if elapsed >= options.seconds and not is_owed:
            return
        say(f"{elapsed:7.1f} s  {' and '.join(map(str, step.blows))}")
        await injector.strike(step.blows)
