"""Writes the `analytics` tables of ended games to files, a few games at a time."""

import asyncio
import tempfile
from collections import deque
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import partial
from pathlib import Path

from msgspec import Struct, json

from domain.registry import GAMES
from infra.eventlog.analytics_views import (
    SHARED_VIEWS,
    TOURNAMENT_VIEWS,
    AnalyticsViews,
    Ended,
    ExportFilter,
    Selection,
    all_rows,
    rows_of_games,
    rows_of_tournaments,
)
from services.analytics import positions
from services.analytics.table_files import FILES, TableFile

_KINDS = {view: game.kind for game in GAMES for view in game.analysis.sql_views}
_OF_GAMES = (*SHARED_VIEWS, *_KINDS)
TABLES = (*_OF_GAMES, *TOURNAMENT_VIEWS)
MANIFEST = "manifest.json"
POSITIONS_AT_ONCE = 500
EVENTS_AT_ONCE = 25_000
READS_AT_ONCE = 3
READS_AHEAD = 12

Progress = Callable[[int], None]  # takes the position reached
_Read = tuple[str, Callable[[], Awaitable[bytes]]]  # a table, and what reads some of its rows


class ExportManifest(Struct, kw_only=True):
    """The last file to appear."""

    format: str
    wanted: ExportFilter
    after: int
    cursor: int  # the next export's `after`
    rows: dict[str, int] = {}
    columns: dict[str, dict[str, str]] = {}


async def export(
    views: AnalyticsViews,
    manifest: ExportManifest,
    folder: Path,
    progress: Progress,
    *,
    with_positions: bool = False,
) -> None:
    """Writes what the manifest asks for, and fills in its rows and columns."""
    manifest.columns = {table: await views.columns(table) for table in TABLES}
    if with_positions:
        manifest.columns |= {
            each.name: positions.columns_of(each) for each in positions.TABLES.values()
        }
    manifest.rows = dict.fromkeys(manifest.columns, 0)
    stale = [f"{each.name}.{manifest.format}" for each in positions.TABLES.values()]
    with _staged(folder, stale) as staging:
        with ExitStack() as open_files:
            files = {}
            for table, columns in manifest.columns.items():
                file = FILES[manifest.format](staging / f"{table}.{manifest.format}", columns)
                files[table] = open_files.enter_context(closing(file))
            await _copy(_Reads(views, manifest).all(progress), files, manifest.rows)
        (staging / MANIFEST).write_bytes(json.format(json.encode(manifest)) + b"\n")


class _Reads:
    """The reads that make up an export, in the order in which their rows are written."""

    def __init__(self, views: AnalyticsViews, manifest: ExportManifest) -> None:
        self._views, self._manifest = views, manifest
        self._as_json = FILES[manifest.format].takes_json

    async def all(self, progress: Progress) -> AsyncIterator[_Read]:
        async for games in _groups(self._games(progress)):
            for read in self._of_games(games):
                yield read
        for read in self._of_whole_views():
            yield read
        async for tournaments in _groups(self._tournaments()):
            ids = [tournament.id for tournament in tournaments]
            for table in TOURNAMENT_VIEWS:
                yield table, partial(self._fetch, rows_of_tournaments(table, ids))

    async def _games(self, progress: Progress) -> AsyncIterator[Ended]:
        manifest = self._manifest
        for after in range(manifest.after, manifest.cursor, POSITIONS_AT_ONCE):
            through = min(after + POSITIONS_AT_ONCE, manifest.cursor)
            for game in await self._views.ended(after, through, manifest.wanted):
                yield game
            progress(through)

    async def _tournaments(self) -> AsyncIterator[Ended]:
        for tournament in await self._views.finished_tournaments(self._manifest.wanted):
            yield tournament

    def _of_games(self, games: list[Ended]) -> Iterator[_Read]:
        for table in _OF_GAMES:
            columns = self._manifest.columns[table]
            ids = [game.id for game in games if _KINDS.get(table, game.kind) == game.kind]
            if ids and "game_id" in columns:
                yield table, partial(self._fetch, rows_of_games(table, columns, ids))
        for kind, replayed in positions.TABLES.items():
            if replayed.name in self._manifest.columns:
                of_kind = [game for game in games if game.kind == kind]
                yield (
                    replayed.name,
                    partial(positions.read, self._views, replayed, of_kind, as_json=self._as_json),
                )

    def _of_whole_views(self) -> Iterator[_Read]:
        wanted = self._manifest.wanted
        for table, kind in _KINDS.items():
            columns = self._manifest.columns[table]
            is_another_kinds = wanted.game != kind and wanted.game in _KINDS.values()
            if "game_id" not in columns and not is_another_kinds:
                yield table, partial(self._fetch, all_rows(table, columns, wanted))

    async def _fetch(self, rows: Selection) -> bytes:
        return await (self._views.as_json_lines if self._as_json else self._views.as_csv)(rows)


async def _groups(streams: AsyncIterator[Ended]) -> AsyncIterator[list[Ended]]:
    group: list[Ended] = []
    size = 0
    async for stream in streams:
        group.append(stream)
        size += stream.events
        if size >= EVENTS_AT_ONCE:
            yield group
            group, size = [], 0
    if group:
        yield group


async def _copy(
    reads: AsyncIterator[_Read], files: dict[str, TableFile], rows: dict[str, int]
) -> None:
    """Reads ahead of the writing, so that Postgres does not wait for it."""
    ahead: deque[tuple[str, asyncio.Task[bytes]]] = deque()
    readers = asyncio.Semaphore(READS_AT_ONCE)

    async def in_turn(read: Callable[[], Awaitable[bytes]]) -> bytes:
        async with readers:
            return await read()

    async def write_until(left: int) -> None:
        while len(ahead) > left:
            table, reading = ahead.popleft()
            if fetched := await reading:
                rows[table] += files[table].write(fetched)

    try:
        async for table, read in reads:
            ahead.append((table, asyncio.create_task(in_turn(read))))
            await write_until(READS_AHEAD)
        await write_until(0)
    finally:
        for _, reading in ahead:
            reading.cancel()
        await asyncio.gather(*(reading for _, reading in ahead), return_exceptions=True)


@contextmanager
def _staged(folder: Path, stale: Iterable[str]) -> Iterator[Path]:
    """A hidden folder, whose files move into `folder` if all goes well.

    `stale` names the files of an earlier export that must go even if this one has none of them.
    """
    is_new = not folder.exists()
    folder.mkdir(parents=True, exist_ok=True)
    try:
        with tempfile.TemporaryDirectory(prefix=".exporting-", dir=folder) as staging:
            yield Path(staging)
            files = sorted(Path(staging).iterdir(), key=lambda file: file.name == MANIFEST)
            for target in (folder / file.name for file in files):
                if target.is_dir():
                    raise IsADirectoryError(0, f"{target.name} is a folder")
            if (folder / MANIFEST).exists():
                for name in (MANIFEST, *stale):
                    (folder / name).unlink(missing_ok=True)
            for file in files:
                file.replace(folder / file.name)
    except BaseException:
        if is_new:
            with suppress(OSError):
                folder.rmdir()
        raise
