"""Compares what the clients were told with what the log holds."""

import asyncio
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

import asyncpg

from faults.checks import commands, limits, progress, projections, secrets, times, watchers
from faults.checks.log import Postgres, read_stream
from faults.checks.losses import Losses
from faults.checks.violation import Kind, Violation
from faults.cluster.replica import Replica
from faults.cluster.servers import Cluster
from faults.record import Record, Sent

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


async def check(
    record: Record, losses: Losses, cluster: Cluster, patience_seconds: float
) -> Findings:
    """Stops the replicas first, once they have had time to fold the last games."""
    replicas, database_url, redis_url = cluster.replicas, cluster.postgres.url, cluster.redis.url
    postgres = await asyncpg.connect(database_url)
    try:
        behind = await projections.lagging(postgres, patience_seconds)
        crashes = await _stop(replicas)
        findings = await compare(record, losses, postgres)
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


async def _stop(replicas: Sequence[Replica]) -> list[Violation]:
    await asyncio.gather(*(replica.stop() for replica in replicas))
    return [
        Violation(Kind.CRASHED, f"replica {number} {problem}")
        for number, replica in enumerate(replicas)
        for problem in replica.problems
    ]
