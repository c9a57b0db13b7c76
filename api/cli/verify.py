"""`tablee verify` and `tablee rebuild`: finding damage, and repairing projections."""

import asyncio
import sys

import click

from api.cli.installation import installation
from infra.errors import StartupError, Unavailable
from infra.settings import Settings


@click.command()
def verify() -> None:
    """Check every game against its rules and seed, and every projection against the log."""
    with installation() as settings:
        faults = asyncio.run(_verify(settings))
    sys.exit(1 if faults else 0)


async def _verify(settings: Settings) -> int:
    from services.analytics.verification import Verification
    from services.runtime.storage import heavy_reads, storage

    faults = 0
    async with storage(settings) as (_, runners), heavy_reads(settings) as log:
        verification = Verification(log, runners.values())
        async for fault in verification.faults():
            click.echo(fault)
            faults += 1
    streams = verification.streams
    counts = {name: count for name, count in streams.checked.items() if count or name == "game"}
    checked = ", ".join(f"{count:,} {name}s" for name, count in counts.items())
    click.echo(f"Checked {checked}, {streams.events:,} events and {len(runners)} projections.")
    click.echo(f"Verdicts that cannot be checked: {streams.on_trust.total():,}")
    for kind, count in sorted(streams.on_trust.items()):
        click.echo(f"  {count:,} {kind}")
    click.echo(f"Faults: {faults:,}")
    return faults


@click.command()
@click.argument("name", required=False)
def rebuild(name: str | None) -> None:
    """Fold the projection NAME, or all of them, afresh from the log."""
    with installation() as settings:
        asyncio.run(_rebuild(settings, name))


async def _rebuild(settings: Settings, name: str | None) -> None:
    from services.runtime.storage import storage

    async with storage(settings) as (_, runners):
        if name is not None and name not in runners:
            raise click.UsageError(f"No projection is named {name!r}. Try {', '.join(runners)}.")
        chosen = [runners[name]] if name else list(runners.values())
        for runner in chosen:
            await runner.require_rebuildable()
        for runner in chosen:
            try:
                position = await runner.rebuild()
            except (StartupError, Unavailable):
                raise
            except Exception as error:
                raise click.ClickException(
                    f"Cannot rebuild {runner.name}: {error!r}. `tablee verify` checks the log."
                ) from error
            click.echo(f"Rebuilt {runner.name} up to position {position}.")
