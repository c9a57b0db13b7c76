"""Measure Tablée beside boardgame.io, on loopback and on a temporary Postgres with fsync on.

Prints Markdown tables of medians and ranges. CPU is in percent of one core. Each server's process
id is printed as its measure begins, for a profiler. A run stops by itself within 15 minutes.
"""

import json
import resource
import shlex
import signal
import sys
from collections.abc import Sequence
from dataclasses import asdict, replace

import click

from bench import extras
from bench.failure import Failure
from bench.load import QUICK, Load
from bench.machine import machine
from bench.peer.server import install
from bench.report import Report
from bench.rounds import CONTENDERS, MEASURES, SIDE_BY_SIDE, Rounds
from bench.storage import fetch_value, shared_servers
from bench.tablee.limits import RAISED_FOR_CLOSED_LOOPS
from infra.errors import StartupError

MOST_SECONDS = 850  # which leaves time to stop the servers


@click.command(help=__doc__)
@click.option("--json", "as_json", is_flag=True, help="End with the figures as one line of JSON.")
@click.option("--only", type=click.Choice(MEASURES), multiple=True, help="Run only this measure.")
@click.option(
    "--contender",
    type=click.Choice(list(CONTENDERS)),
    multiple=True,
    help="Run only this server, where there is a choice.",
)
@click.option("--rounds", type=click.IntRange(1, 10), default=2, show_default=True)
@click.option("--games", type=click.IntRange(1, 2000), help=f"At once.  [default: {Load.games}]")
@click.option(
    "--seconds",
    type=click.FloatRange(0.2, 120),
    help=f"Of each measure.  [default: {Load.seconds}]",
)
@click.option(
    "--tables",
    type=click.IntRange(1, Load.most_tables),
    help="Begin the evening with this many and try no more, or open this many idle games.",
)
@click.option(
    "--visitors",
    type=click.IntRange(0, Load.visitors_per_table),
    default=Load.visitors_per_table,
    show_default=True,
    help="On the home page or in the lobby, for each table of the evening.",
)
@click.option(
    "--extra", type=click.Choice(extras.NAMES), multiple=True, help="Measure this instead, once."
)
@click.option("--quick", is_flag=True, help="Tiny sizes, to see that it runs.")
def main(
    as_json: bool,
    only: Sequence[str],
    contender: Sequence[str],
    rounds: int,
    games: int | None,
    seconds: float | None,
    tables: int | None,
    visitors: int,
    extra: Sequence[str],
    quick: bool,
) -> None:
    if extra and (only or contender or games or seconds or tables):
        raise click.UsageError(
            "--extra takes no --only, --contender, --games, --seconds or --tables."
        )
    load = QUICK if quick else Load()
    load = replace(load, games=games or load.games, seconds=seconds or load.seconds)
    load = replace(load, visitors_per_table=visitors)
    if tables:
        load = replace(load, first_tables=tables, most_tables=tables, idle_games=tables)
    report, setting = Report(), [machine()]
    _stop_on_signals(report)
    try:
        for name in extra:
            _allow_sockets(0 if quick else extras.MOST_SOCKETS)
            report.add(name, "tablee", extras.measure(name, quick=quick))
        if not extra:
            contenders = list(dict.fromkeys(contender or CONTENDERS))
            _run(report, setting, load, only or MEASURES, contenders, rounds)
    except* (Failure, StartupError) as failures:
        click.echo(report.markdown(), err=True)
        raise click.ClickException(str(_first(failures))) from None
    except* KeyboardInterrupt:
        if not (report.is_cut_short and report.has_every_target):
            click.echo(report.markdown(), err=True)
            message = "Interrupted, or out of time. Not all was measured."
            raise click.ClickException(message) from None
    click.echo(f"`{shlex.join(['scripts/bench', *sys.argv[1:]])}` on {', '.join(setting)}.\n")
    click.echo(report.markdown())
    if not extra:
        raised = ", ".join(f"`{name}={rate}`" for name, rate in RAISED_FOR_CLOSED_LOOPS.items())
        click.echo(f"\nTablée's limits are on. Raised for closed loops only: {raised}.")
    if as_json:
        sizes = (
            {}
            if extra
            else {
                "load": asdict(load) | {"rounds": rounds},
                "raised_limits": RAISED_FOR_CLOSED_LOOPS,
            }
        )
        click.echo(f"\n{json.dumps(report.summary() | sizes | {'machine': ', '.join(setting)})}")


def _run(
    report: Report,
    setting: list[str],
    load: Load,
    measures: Sequence[str],
    contenders: Sequence[str],
    rounds: int,
) -> None:
    if set(contenders) != {"tablee"} and set(measures) & set(SIDE_BY_SIDE):
        setting.append(f"Node {install()}")
    _allow_sockets(max(map(load.sockets, measures)))
    with shared_servers() as empty:
        version = fetch_value(empty.database_url, "SHOW server_version")
        setting.append(f"Postgres {version} with fsync on")
        Rounds(empty, load, measures, contenders, report).run(rounds)


def _stop_on_signals(report: Report) -> None:
    """As for Ctrl-C, which unwinds through a running event loop, and so stops the servers."""

    def interrupt(number: int, _frame: object) -> None:
        report.is_cut_short = number == signal.SIGALRM
        signal.raise_signal(signal.SIGINT)

    signal.signal(signal.SIGINT, signal.default_int_handler)
    for number in (signal.SIGTERM, signal.SIGHUP, signal.SIGALRM):
        signal.signal(number, interrupt)
    signal.alarm(MOST_SECONDS)


def _allow_sockets(count: int) -> None:
    needed = count + 1000
    allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    if most != resource.RLIM_INFINITY and most < needed:
        raise Failure(f"This needs {needed:,} open files, and `ulimit -Hn` allows {most:,}.")
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(allowed, needed), most))


def _first(error: BaseException) -> BaseException:
    return _first(error.exceptions[0]) if isinstance(error, BaseExceptionGroup) else error


if __name__ == "__main__":
    main(prog_name="scripts/bench")
