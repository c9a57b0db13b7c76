"""Play games on three replicas while harming them, their Postgres and their Redis. Then check what
the clients were told against the log. It all runs on loopback, on servers of its own.

The last line is JSON. The exit status is 1 after a violation, and 2 if the run itself failed.
"""

import asyncio
import json
import resource
import shutil
import signal
import sys
import tempfile
import traceback
from collections import Counter
from collections.abc import Callable, Coroutine
from contextlib import suppress
from pathlib import Path

import click
import uvloop

from faults import trial
from faults.checks.violation import Violation
from faults.cluster.clocks import why_no_clock_can_be_set
from faults.errors import CannotRun, Interrupted
from faults.plan import CLOCK_FAULTS, Fault
from infra.errors import StartupError
from releases import RELEASES, ReleaseError

SHOWN_OF_A_KIND = 10
STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)


@click.command(help=__doc__, context_settings={"show_default": True})
@click.option("--seed", type=int, default=1, help="Fixes the faults and the clients' habits.")
@click.option("--seconds", type=click.IntRange(1, 7200), default=60, help="How long to go on.")
@click.option("--json", "only_json", is_flag=True, help="Print only the last line.")
@click.option("--games", type=click.IntRange(1, 1000), default=120, help="How many run at once.")
@click.option(
    "--think",
    type=click.IntRange(10, 10_000),
    default=3500,
    metavar="MILLISECONDS",
    help="The mean pause before a move. It sets the load.",
)
@click.option(
    "--patience",
    type=click.IntRange(1, 600),
    default=30,
    metavar="SECONDS",
    help="At the end, what has not moved for this long is stuck.",
)
@click.option(
    "--fault",
    "chosen",
    type=click.Choice([fault.value for fault in Fault]),
    multiple=True,
    help="Inject only this one. May be repeated.",
)
@click.option(
    "--rate-limits", type=click.Choice(["on", "off"]), default="on", help="The replicas'."
)
@click.option(
    "--arena",
    type=click.IntRange(3, 100),
    metavar="BOTS",
    help="Each arena has so many bots, and runs to its end.",
)
@click.option("--only-games", is_flag=True, help="No lessons and no tournaments.")
@click.option("--soak", is_flag=True, help="No faults: follow the replicas' memory instead.")
def main(
    seed: int,
    seconds: int,
    only_json: bool,
    games: int,
    think: int,
    patience: int,
    chosen: tuple[str, ...],
    rate_limits: str,
    arena: int | None,
    only_games: bool,
    soak: bool,
) -> None:
    if soak and chosen:
        raise click.UsageError("Give --soak or --fault, not both.")
    if arena and only_games:
        raise click.UsageError("Give --arena or --only-games, not both.")

    def say(line: str) -> None:
        if not only_json:
            click.echo(line)

    faults = [] if soak else _possible([Fault(name) for name in chosen], rate_limits)
    result = _run(
        trial.Options(
            seed, seconds, games, think / 1000, patience, faults, rate_limits, arena, only_games
        ),
        say,
    )
    for name, value in result.figures.items():
        say(f"{name.replace('_', ' ')}: {_in_words(value)}")
    click.echo(json.dumps(result.figures))
    sys.exit(1 if result.violations else 0)


def _possible(chosen: list[Fault], rate_limits: str) -> list[Fault]:
    """A fault that cannot strike here is an error if it was chosen, and is otherwise left out."""
    obstacles = {
        **dict.fromkeys(CLOCK_FAULTS, why_no_clock_can_be_set()),
        Fault.ROLLING_UPGRADE: _why_no_release(),
        Fault.CLIENT_FLOOD: None if rate_limits == "on" else "it needs --rate-limits on",
    }
    wanted = [fault for fault in Fault if fault in chosen or not chosen]
    for fault in wanted:
        if obstacle := obstacles.get(fault):
            if chosen:
                raise click.UsageError(f"{fault} cannot strike: {obstacle}.")
            click.echo(f"{fault} is left out: {obstacle}.", err=True)
    return [fault for fault in wanted if not obstacles.get(fault)]


def _why_no_release() -> str | None:
    try:
        RELEASES[-1].read("pyproject.toml")
    except ReleaseError:
        return "it needs git, and a clone with the whole history"
    return None


def _run(options: trial.Options, say: Callable[[str], None]) -> trial.Result:
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    folder = Path(tempfile.mkdtemp(prefix="tablee-faults-"))
    is_evidence = False
    try:
        result = uvloop.run(_until_signalled(trial.run(options, folder, say)))
        is_evidence = bool(result.violations or result.figures["tracebacks_logged"])
        _show(result.violations)
        (folder / "violations.txt").write_text("".join(f"{each}\n" for each in result.violations))
    except Exception as failure:  # noqa: BLE001 (Python's own status, 1, would mean a violation)
        cause: BaseException = failure
        while isinstance(cause, BaseExceptionGroup):
            cause = cause.exceptions[0]
        if isinstance(cause, CannotRun | ReleaseError | StartupError):
            click.echo(f"Error: {cause}", err=True)
        else:
            traceback.print_exception(failure)
        is_evidence = not isinstance(cause, Interrupted)
        raise SystemExit(2) from None
    finally:
        if is_evidence:
            click.echo(f"The logs and the data are kept in {folder}", err=True)
        else:
            shutil.rmtree(folder)
    return result


async def _until_signalled(work: Coroutine[None, None, trial.Result]) -> trial.Result:
    task = asyncio.create_task(work)
    is_signalled = False

    def stop() -> None:
        """Only once, so that an impatient second signal does not cut the cleaning up short."""
        nonlocal is_signalled
        if not is_signalled:
            is_signalled = True
            task.cancel()

    for number in STOP_SIGNALS:
        if signal.getsignal(number) is not signal.SIG_IGN:  # as under nohup
            asyncio.get_running_loop().add_signal_handler(number, stop)
    await asyncio.wait([task])
    if is_signalled:
        with suppress(asyncio.CancelledError):
            task.exception()  # Ctrl-C reaches our children too, and what follows says nothing
        raise Interrupted("Stopped by a signal.")
    return task.result()


def _show(violations: list[Violation]) -> None:
    shown = Counter[str]()
    for violation in violations:
        shown[violation.kind] += 1
        if shown[violation.kind] <= SHOWN_OF_A_KIND:
            click.echo(violation, err=True)


def _in_words(value: object) -> str:
    match value:
        case dict():
            pairs = (f"{name.replace('_', ' ')} {each}" for name, each in value.items())
            return ", ".join(pairs) or "none"
        case list():
            return "".join(f"\n  {_in_words(each)}" for each in value)
        case _:
            return str(value)


if __name__ == "__main__":
    main(prog_name="scripts/faults")
