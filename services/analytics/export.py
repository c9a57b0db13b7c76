"""Writes the `analytics` tables of ended games to files, a few games at a time."""

import asyncio
import tempfile
from collections import deque
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

from msgspec import Struct, json

from domain.registry import GAMES
from infra.eventlog.analytics_views import SHARED_VIEWS, AnalyticsViews, ExportFilter
from services.analytics.table_files import FILES, TableFile

TABLES = (*SHARED_VIEWS, *(view for game in GAMES for view in game.analysis.sql_views))
MANIFEST = "manifest.json"
POSITIONS_AT_ONCE = 500
EVENTS_AT_ONCE = 25_000
READS_AT_ONCE = 3

Progress = Callable[[int], None]  # takes the position reached


class ExportManifest(Struct, kw_only=True):
    """The last file to appear."""

    format: str
    wanted: ExportFilter
    after: int
    cursor: int  # the next export's `after`
    rows: dict[str, int] = {}
    columns: dict[str, dict[str, str]] = {}


async def export(
    views: AnalyticsViews, manifest: ExportManifest, folder: Path, progress: Progress
) -> None:
    """Writes what the manifest asks for, and fills in its rows and columns."""
    with _staged(folder) as staging:
        with ExitStack() as open_files:
            files = {}
            for table in TABLES:
                manifest.rows[table] = 0
                columns = manifest.columns[table] = await views.columns(table)
                file = FILES[manifest.format](staging / f"{table}.{manifest.format}", columns)
                files[table] = open_files.enter_context(closing(file))
            await _copy(views, _groups(views, manifest, progress), files, manifest.rows)
        (staging / MANIFEST).write_bytes(json.format(json.encode(manifest)) + b"\n")


async def _copy(
    views: AnalyticsViews,
    groups: AsyncIterator[list[str]],
    files: dict[str, TableFile],
    rows: dict[str, int],
) -> None:
    """Reads ahead of the writing, so that Postgres does not wait for it."""
    ahead: deque[tuple[str, asyncio.Task[bytes]]] = deque()
    readers = asyncio.Semaphore(READS_AT_ONCE)

    async def read(table: str, games: list[str]) -> bytes:
        fetch = views.as_json_lines if files[table].takes_json else views.as_csv
        async with readers:
            return await fetch(table, games)

    async def write_until(left: int) -> None:
        while len(ahead) > left:
            table, reading = ahead.popleft()
            if fetched := await reading:
                rows[table] += files[table].write(fetched)

    try:
        async for games in groups:
            ahead.extend((table, asyncio.create_task(read(table, games))) for table in files)
            await write_until(len(files))
        await write_until(0)
    finally:
        for _, reading in ahead:
            reading.cancel()
        await asyncio.gather(*(reading for _, reading in ahead), return_exceptions=True)


async def _groups(
    views: AnalyticsViews, manifest: ExportManifest, progress: Progress
) -> AsyncIterator[list[str]]:
    group: list[str] = []
    size = 0
    for after in range(manifest.after, manifest.cursor, POSITIONS_AT_ONCE):
        through = min(after + POSITIONS_AT_ONCE, manifest.cursor)
        for game_id, events in (await views.ended(after, through, manifest.wanted)).items():
            group.append(game_id)
            size += events
            if size >= EVENTS_AT_ONCE:
                yield group
                group, size = [], 0
        progress(through)
    if group:
        yield group


@contextmanager
def _staged(folder: Path) -> Iterator[Path]:
    """A hidden folder, whose files move into `folder` if all goes well."""
    is_new = not folder.exists()
    folder.mkdir(parents=True, exist_ok=True)
    try:
        with tempfile.TemporaryDirectory(prefix=".exporting-", dir=folder) as staging:
            yield Path(staging)
            files = sorted(Path(staging).iterdir(), key=lambda file: file.name == MANIFEST)
            for target in (folder / file.name for file in files):
                if target.is_dir():
                    raise IsADirectoryError(0, f"{target.name} is a folder")
            (folder / MANIFEST).unlink(missing_ok=True)
            for file in files:
                file.replace(folder / file.name)
    except BaseException:
        if is_new:
            with suppress(OSError):
                folder.rmdir()
        raise
