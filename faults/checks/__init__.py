"""Compares what the clients were told with what the log holds."""

import asyncio
import time
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

import asyncpg

from faults.checks import (
    commands,
    feed,
    limits,
    organizers,
    progress,
    projections,
    pupils,
    secrets,
    times,
    watchers,
)
from faults.checks.log import Postgres, read_stream
from faults.checks.losses import Losses
from faults.checks.violation import Kind, Violation
from faults.clients.conditions import Conditions
from faults.cluster.replica import Replica
from faults.cluster.servers import Cluster
from faults.record import Record, Sent

POLL_SECONDS = 0.5

_CHECKS_OF_A_GAME = (
    commands.lost,
    commands.unasked,
    commands.failed,
    watchers.misdelivered,
    secrets.leaked,
    progress.stuck,
    times.mistimed,
)


@dataclass
class Findings:
    violations: list[Violation] = field(default_factory=list)
    failed_commands: list[Sent] = field(default_factory=list)
    commands_by_actor: Counter[str] = field(default_factory=Counter)
    spans: list[progress.Span] = field(default_factory=list)
    applied_after_refusal: int = 0
    longest_overdue_seconds: float = 0.0
    organized_tables: int = 0


async def check(conditions: Conditions, losses: Losses, cluster: Cluster) -> Findings:
    """Stops the replicas, once they have folded the last games and been asked what they hold."""
    record, patience_seconds = conditions.record, conditions.patience_seconds
    replicas, database_url, redis_url = cluster.replicas, cluster.postgres.url, cluster.redis.url
    postgres = await asyncpg.connect(database_url)
    try:
        of_organizers, tables = await _check_organizers(conditions, losses, postgres)
        behind = await projections.lagging(postgres, patience_seconds)
        ended = {table.game_id for table in tables if table.has_ended}
        of_organizers += await pupils.compare(conditions, ended, losses)
        of_organizers += await _check_feed(conditions, postgres)
        of_organizers += organizers.reported(record.organized, losses)
        crashes = await _stop(replicas)
        findings = await compare(record, losses, postgres)
        findings.violations += of_organizers
        findings.organized_tables = len(tables)
        logs = [replica.log_file for replica in replicas]
        findings.violations += await secrets.logged(postgres, record.tokens, logs)
    finally:
        await postgres.close()
    findings.violations += behind + crashes + await projections.unverified(database_url, redis_url)
    return findings


async def compare(record: Record, losses: Losses, postgres: Postgres) -> Findings:
    """Holds one game's rows at a time."""
    findings = Findings([*await commands.repeated(postgres), *limits.misjudged(record)])
    players = {player for game in record.games for player in game.players}
    findings.violations += await commands.erased(postgres, players - losses.players)
    for game in record.games:
        stream, loss = await read_stream(postgres, game.id), losses.of(game)
        findings.violations += [
            Violation(kind, f"game {game.id} ({game.setup}): {detail}")
            for check_game in _CHECKS_OF_A_GAME
            for kind, detail in check_game(game, stream, loss)
        ]
        findings.failed_commands += commands.failures(game, stream, loss)
        findings.applied_after_refusal += commands.applied_after_refusal(game, stream)
        findings.spans += progress.spans(stream)
        findings.commands_by_actor.update(row.actor for row in stream)
    findings.longest_overdue_seconds = await progress.longest_overdue_seconds(postgres)
    return findings


async def _check_organizers(
    conditions: Conditions, losses: Losses, postgres: Postgres
) -> tuple[list[Violation], list[organizers.Table]]:
    """Again until all is well, as an organizer's timer may still have to redo what was lost."""
    deadline = time.monotonic() + conditions.patience_seconds
    while True:
        logged = await organizers.read_organizers(postgres)
        violations = organizers.compare(conditions.record.organized, logged, losses)
        if not violations or time.monotonic() > deadline:
            return violations, [table for each in logged.values() for table in each.tables]
        await asyncio.sleep(POLL_SECONDS)


async def _check_feed(conditions: Conditions, postgres: Postgres) -> list[Violation]:
    """The reader is still following, and is given time to catch up."""
    deadline = time.monotonic() + conditions.patience_seconds
    readings, ended = (
        conditions.record.organized.feed_readings,
        await feed.ended_in_public(postgres),
    )
    while not ended.issubset(readings[-1]) and time.monotonic() < deadline:  # noqa: ASYNC110 (it watches a list)
        await asyncio.sleep(POLL_SECONDS)
    so_far = [list(reading) for reading in readings]
    return list(feed.misread(so_far, ended, await feed.ended_in_public(postgres)))


async def _stop(replicas: Sequence[Replica]) -> list[Violation]:
    await asyncio.gather(*(replica.stop() for replica in replicas))
    return [
        Violation(Kind.CRASHED, f"replica {number} {problem}")
        for number, replica in enumerate(replicas)
        for problem in replica.problems
    ]
