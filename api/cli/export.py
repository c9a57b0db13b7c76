"""`tablee export`."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from api.cli.installation import installation
from infra.settings import Settings

if TYPE_CHECKING:
    from rich.progress import Progress

    from infra.eventlog.analytics_views import ExportFilter
    from services.analytics.export import ExportManifest


def _day(_context: Any, _option: Any, text: str | None) -> date | None:
    try:
        return None if text is None else date.fromisoformat(text)
    except ValueError:
        raise click.BadParameter(f"{text!r} is not a day like 2027-03-31.") from None


def _game(_context: Any, _option: Any, text: str | None) -> str | None:
    from domain.registry import GAMES
    from services.runtime.ids import is_id

    kinds = [game.kind for game in GAMES]
    if text is None or is_id(text):
        return text
    if text.upper() not in kinds:
        raise click.BadParameter(f"{text!r} is not {', '.join(kinds).lower()} or a game's id.")
    return text.upper()


@click.command()
@click.option(
    "--format",
    "file_format",
    type=click.Choice(["parquet", "ndjson", "csv"], case_sensitive=False),
    default="parquet",
    show_default=True,
)
@click.option(
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
    required=True,
    help="The folder to write in. It is created if missing.",
)
@click.option("--include-private", is_flag=True, help="Private games too.")
@click.option("--game", callback=_game, help="Only the games of one kind, or one game by its id.")
@click.option(
    "--since", callback=_day, metavar="DAY", help="Games that ended on it or later (UTC)."
)
@click.option("--until", callback=_day, metavar="DAY", help="Games that ended on it or earlier.")
@click.option(
    "--after",
    type=click.IntRange(0),
    default=0,
    metavar="CURSOR",
    help="Only what has ended since the export that gave this cursor.",
)
@click.option("--positions", is_flag=True, help="Also the board before each move. Slower.")
def export(
    file_format: str,
    out: Path,
    include_private: bool,
    game: str | None,
    since: date | None,
    until: date | None,
    after: int,
    positions: bool,
) -> None:
    """Write the games that have ended as tables, with pseudonyms for players."""
    import uvloop  # receives the rows with less work than asyncio's own loop

    from infra.eventlog.analytics_views import ExportFilter
    from services.analytics.export import MANIFEST

    if since and until and since > until:
        raise click.UsageError(f"--since {since} is after --until {until}.")
    wanted = ExportFilter(private_too=include_private, game=game, since=since, until=until)
    with _blaming(out):
        if after and (out / MANIFEST).exists():
            raise click.UsageError(
                f"{str(out)!r} holds an export, which --after would overwrite. Give another folder."
            )
    with installation() as settings, _blaming(out):
        manifest = uvloop.run(_export(settings, file_format, out, wanted, after, positions))
    games, events = manifest.rows["games"], manifest.rows["events"]
    click.echo(
        f"Exported {games:,} games and {events:,} events to {out}."
        f" To take only what is new: --after {manifest.cursor}"
    )


async def _export(
    settings: Settings,
    file_format: str,
    folder: Path,
    wanted: "ExportFilter",
    after: int,
    with_positions: bool,
) -> "ExportManifest":
    from infra.eventlog.analytics_views import AnalyticsViews
    from infra.eventlog.feed import advance_feed
    from projections.ratings.folding import Ratings
    from services.analytics import export as exporting
    from services.runtime.storage import heavy_reads, storage

    async with storage(settings) as (primary, runners), heavy_reads(settings) as log:
        if after > await advance_feed(primary):
            raise click.UsageError(f"--after {after} is not a cursor that this database has given.")
        views, ratings = AnalyticsViews(log), runners[Ratings.name]
        with _progress_bar() as bar:
            task = bar.add_task("Updating ratings", total=None)
            await ratings.catch_up()  # no server may have run since the last game
            cursor = max(after, await views.head())  # a replica may be behind
            manifest = exporting.ExportManifest(
                format=file_format, wanted=wanted, after=after, cursor=cursor
            )
            bar.reset(task, description="Exporting", total=cursor - after + 1)
            await exporting.export(
                views,
                manifest,
                folder,
                lambda position: bar.update(task, completed=position - after),
                with_positions=with_positions,
            )
        if ratings.has_failed:
            click.echo(
                "The ratings projection has stopped, so later games are left for the next export."
                " Run tablee verify.",
                err=True,
            )
    return manifest


def _progress_bar() -> "Progress":
    from rich.console import Console
    from rich.progress import Progress

    # Rich alone would take a pipe for a terminal wherever FORCE_COLOR is set.
    return Progress(console=Console(stderr=True), transient=True, disable=not sys.stderr.isatty())


@contextmanager
def _blaming(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        cause = error.strerror or error
        raise click.ClickException(f"Cannot write in {str(folder)!r}: {cause}.") from error
