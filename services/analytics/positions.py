"""The tables of positions, which the rules compute by replaying games."""

import asyncio
import csv
from collections.abc import Iterator, Sequence
from io import StringIO
from typing import get_args, get_origin

from msgspec import json, structs

from domain.actors import Actor
from domain.descriptor import PositionTable
from domain.game import Event
from domain.registry import GAMES
from domain.table.aggregate import TABLE
from domain.table.evolve import fold
from domain.table.state import Table
from infra.eventlog.analytics_views import AnalyticsViews, Ended
from infra.eventlog.event_store import Record
from projections.commits import Commit

TABLES = {game.kind: game.analysis.positions for game in GAMES if game.analysis.positions}

_SQL_TYPES = {bool: "boolean", int: "integer", str: "text", list: "jsonb", dict: "jsonb"}


def columns_of(table: PositionTable) -> dict[str, str]:
    """With their types, by Postgres's names, as a view's are."""
    fields = structs.fields(table.row)
    return {"game_id": "uuid"} | {field.name: _sql_type(field.type) for field in fields}


async def read(
    views: AnalyticsViews, table: PositionTable, games: Sequence[Ended], *, as_json: bool
) -> bytes:
    """In the form in which Postgres gives a view's rows."""
    logs, lines = await views.logs(games), StringIO()
    writer = csv.writer(lines, lineterminator="\n")
    for game_id in sorted(logs):
        for row in table.rows(_replay(logs.pop(game_id))):
            if as_json:
                print(json.encode({"game_id": game_id} | structs.asdict(row)).decode(), file=lines)
            else:
                writer.writerow([game_id, *map(_as_field, structs.astuple(row))])
        await asyncio.sleep(0)  # the other reads have transactions open
    return lines.getvalue().encode()


def _replay(records: Sequence[Record]) -> Iterator[tuple[Table, Actor, Sequence[Event]]]:
    table = None
    for record in records:
        commit = Commit.from_record(record, TABLE)
        if table and table.play:
            yield table, commit.actor, commit.events
        table = fold(table, commit.events)


def _sql_type(annotation: type) -> str:
    """Of a plain type, a container, or `T | None`."""
    candidates = (annotation, get_origin(annotation), *get_args(annotation))
    return next(_SQL_TYPES[each] for each in candidates if each in _SQL_TYPES)


def _as_field(value: object) -> object:
    if isinstance(value, bool):
        return "t" if value else "f"
    return json.encode(value).decode() if isinstance(value, list | dict) else value
