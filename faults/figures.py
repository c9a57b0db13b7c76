"""The numbers that a run reports."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import datetime
from statistics import median

from faults.checks import Findings
from faults.checks.progress import Span
from faults.injection import Strike
from faults.organizers.record import Mark, OrganizedRecord
from faults.plan import Fault
from faults.record import READ_AGAIN, Json, Outcome, Record, Sent


def figures(record: Record, strikes: Sequence[Strike], findings: Findings) -> Json:
    commands = record.commands()
    accepted = [sent for sent in commands if sent.outcome is Outcome.ACCEPTED]
    return {
        "commands": len({sent.command_id for sent in accepted}),
        "faults": len(strikes),
        "violations": len(findings.violations),
        "violations_by_kind": _tally(violation.kind for violation in findings.violations),
        "faults_by_kind": _tally(strike.fault for strike in strikes),
        "games": sum(game.id is not None for game in record.games),
        "commands_logged_by_actor": dict(sorted(findings.commands_by_actor.items())),
        "commands_retried": _retried(commands),
        "commands_failed": len(findings.failed_commands),
        "commands_applied_after_refusal": findings.applied_after_refusal,
        "retries_by_cause": dict(sorted(record.retries.items())),
        "events_watched": record.events_watched(),
        "streams_resumed": sum(len(watch.resumptions) for watch in record.watches()),
        "streams_read_again": sum(watch.error == READ_AGAIN for watch in record.watches()),
        "secrets_withheld": sum(game.secrets_withheld for game in record.games),
        "organized": _organized(record.organized, findings),
        **after_kills(record, strikes),
        "rolling_restarts": during_rolling_restarts(commands, findings.failed_commands, strikes),
        "longest_command_seconds": _longest(commands),
        "longest_overdue_seconds": round(findings.longest_overdue_seconds, 2),
    }


def _organized(record: OrganizedRecord, findings: Findings) -> Json:
    return {
        "lessons": len(record.ended) - len(record.standings),
        "orders": record.orders,
        "tries": sum(it.mark is Mark.ANSWERED for each in record.classes for it in each.marks),
        "tournaments": len(record.standings),
        "arenas_run_out": record.arenas_run_out,
        "tables": findings.organized_tables,
        "given_up": len(record.troubles),
        "ends_in_feed": len(record.feed_readings[-1]),
    }


def after_kills(record: Record, strikes: Sequence[Strike]) -> Json:
    """From a kill that came with no other fault, for each client that was on that replica."""
    kills = [each for each in strikes if each.fault is Fault.REPLICA_KILLED and each.was_alone]
    moves = [
        sent.settled_at - kill.began_at
        for sent in record.commands()
        for kill in kills
        if sent.outcome is Outcome.ACCEPTED
        and sent.due_at <= kill.began_at < sent.settled_at
        and sent.first_replica == kill.replica != sent.last_replica
    ]
    streams = [
        resumed.heard_again_at - kill.began_at
        for watch in record.watches()
        for resumed in watch.resumptions
        for kill in kills
        if resumed.left_replica == kill.replica
        and resumed.last_heard_at <= kill.began_at < resumed.heard_again_at
    ]
    return {
        "seconds_to_move_after_kill": _spread(moves),
        "seconds_to_watch_after_kill": _spread(streams),
    }


def fewest_running(spans: Sequence[Span], began: datetime, ended: datetime) -> int:
    starts, ends = (
        sorted(span.started_at for span in spans),
        sorted(span.ended_at for span in spans),
    )
    lows = [began, *(end for end in ends if began < end < ended)]
    return min(bisect_right(starts, moment) - bisect_right(ends, moment) for moment in lows)


def during_rolling_restarts(
    commands: Sequence[Sent], failed: Sequence[Sent], strikes: Sequence[Strike]
) -> Json:
    restarts = [strike for strike in strikes if strike.fault is Fault.ROLLING_RESTART]

    def is_during(sent: Sent) -> bool:
        return any(
            sent.sent_at <= restart.ended_at and restart.began_at <= sent.settled_at
            for restart in restarts
        )

    during = list(filter(is_during, commands))
    return {
        "commands": len({sent.command_id for sent in during}),
        "retried": _retried(during),
        "failed": sum(map(is_during, failed)),
    }


def _retried(commands: Iterable[Sent]) -> int:
    tries = Counter[str]()
    for sent in commands:
        tries[sent.command_id] += sent.tries
    return sum(count > 1 for count in tries.values())


def _longest(commands: Iterable[Sent]) -> float:
    return round(max((sent.settled_at - sent.sent_at for sent in commands), default=0), 2)


def _spread(seconds: Sequence[float]) -> Json:
    if not seconds:
        return {"clients": 0, "median": None, "max": None}
    middle, most = round(median(seconds), 2), round(max(seconds), 2)
    return {"clients": len(seconds), "median": middle, "max": most}


def _tally(names: Iterable[str]) -> dict[str, int]:
    return dict(sorted(Counter(names).items()))
